//! The second-smallest eigenvalue of a connected graph's Laplacian, and its vector.
//!
//! Each step takes the best vector in the span of the last one, its preconditioned residual and
//! the last step. The preconditioner keeps the degrees and the edges of a breadth-first tree, so
//! it is solved in linear time and is exact on the dangling trees that hold real networks' lowest
//! modes. Sums run in a fixed order, whatever the number of threads.
//!
//! SciPy's LOBPCG takes 1.4 to 6 times as long on real networks, and 190 times on a tree.
//!
//! Reference: Knyazev, "Toward the Optimal Preconditioned Eigensolver" (LOBPCG), 2001.

use std::array;
use std::ops::Range;

use rayon::prelude::*;

use crate::graph::{Lists, Node};
use crate::models::Rng;
use crate::{Control, Result};

/// The residual, as a share of the eigenvalue, at which it has converged.
const TOLERANCE: f64 = 1e-6;

/// The fewest and the most steps that are allowed, whatever the size.
const STEPS: Range<u64> = 200..20_000;

/// The rows of a product that are worth a thread.
const ROWS: usize = 4096;

pub struct Fiedler {
    /// The eigenvalue less its residual, or `None` if it did not converge.
    pub value: Option<f64>,
    pub vector: Vec<f64>,
}

/// Solves the component `members`, of at least four nodes, which is in breadth-first order. It
/// gives up after about `work` visits to nodes and arcs.
pub fn solve(
    neighbours: &Lists<Node>,
    members: Range<Node>,
    work: u64,
    control: &Control,
) -> Result<Fiedler> {
    let arcs: usize = members.clone().map(|node| neighbours.of(node).len()).sum();
    let (nodes, laplacian) = (members.len(), Laplacian::new(neighbours, members));
    let steps = (work / (arcs + 10 * nodes) as u64).clamp(STEPS.start, STEPS.end);
    control.begin(steps);

    // The estimate, the correction and the last step stay orthonormal. Each has its product.
    let [mut x, mut w, mut p, mut lx, mut lw, mut lp] = array::from_fn(|_| vec![0.0; nodes]);
    let mut rng = Rng::new(0);
    x.fill_with(|| rng.unit() - 0.5);
    orthonormalise(&mut x, &[]);
    laplacian.multiply(&x, &mut lx);
    for step in 0..steps {
        control.check()?;
        control.advance(1);
        let (value, error) = residual(&x, &lx, &mut w);
        if error <= TOLERANCE * value {
            // The product was updated step by step, so it is checked against a fresh one.
            orthonormalise(&mut x, &[]);
            laplacian.multiply(&x, &mut lx);
            let (value, error) = residual(&x, &lx, &mut w);
            if error <= TOLERANCE * value {
                let value = Some(value - error.max(value * 1e-12));
                return Ok(Fiedler { value, vector: x });
            }
        }
        laplacian.precondition(&mut w);
        orthonormalise(&mut w, &[&x, &p]);
        laplacian.multiply(&w, &mut lw);
        let (xw, xp, wp) = (dot(&x, &lw), dot(&x, &lp), dot(&w, &lp));
        let pp = if step == 0 { f64::MAX } else { dot(&p, &lp) };
        let [a, b, c] = lowest_mode([[value, xw, xp], [xw, dot(&w, &lw), wp], [xp, wp, pp]]);
        let moved = libm::hypot(b, c);
        if moved.is_nan() || moved == 0.0 {
            break;
        }
        let (b, c) = (b / moved, c / moved);
        for (x, w, p) in [(&mut x, &w, &mut p), (&mut lx, &lw, &mut lp)] {
            for ((x, w), p) in x.iter_mut().zip(w).zip(p) {
                let toward = b * w + c * *p;
                (*x, *p) = (a * *x + moved * toward, a * toward - moved * *x);
            }
        }
    }
    Ok(Fiedler {
        value: None,
        vector: x,
    })
}

struct Laplacian<'a> {
    neighbours: &'a Lists<Node>,
    first: Node,
    /// Each node's parent in the tree, which comes before it.
    parents: Vec<u32>,
    /// The reciprocals of the pivots, when the tree is eliminated from its leaves.
    scales: Vec<f64>,
}

impl<'a> Laplacian<'a> {
    fn new(neighbours: &'a Lists<Node>, members: Range<Node>) -> Self {
        let first = members.start;
        let lists = members.map(|node| neighbours.of(node));
        let parent = |list: &[Node]| list.iter().min().map_or(0, |lowest| lowest - first);
        let parents: Vec<u32> = lists.clone().map(parent).collect();
        let mut scales: Vec<f64> = lists.map(|list| list.len() as f64).collect();
        for node in (1..scales.len()).rev() {
            scales[node] = scales[node].recip();
            scales[parents[node] as usize] -= scales[node];
        }
        // Grounding the root keeps the matrix regular when the graph is itself a tree.
        scales[0] = (scales[0] + 1.0).recip();
        Self {
            neighbours,
            first,
            parents,
            scales,
        }
    }

    fn multiply(&self, vector: &[f64], product: &mut [f64]) {
        let rows = product.par_iter_mut().with_min_len(ROWS).enumerate();
        rows.for_each(|(row, entry)| {
            let list = self.neighbours.of(self.first + row as Node).iter();
            let gaps = list.map(|&node| vector[row] - vector[(node - self.first) as usize]);
            *entry = gaps.sum();
        });
    }

    fn precondition(&self, vector: &mut [f64]) {
        for node in (1..vector.len()).rev() {
            vector[self.parents[node] as usize] += vector[node] * self.scales[node];
        }
        vector[0] *= self.scales[0];
        for node in 1..vector.len() {
            vector[node] = (vector[node] + vector[self.parents[node] as usize]) * self.scales[node];
        }
    }
}

/// Sums a term of each pair of entries, in several running totals so that it can be vectorised.
fn total(a: &[f64], b: &[f64], term: impl Fn(f64, f64) -> f64) -> f64 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<8>(), b.as_chunks::<8>());
    let mut sums = [0.0; 8];
    for (a, b) in a.iter().zip(b) {
        sums = array::from_fn(|lane| sums[lane] + term(a[lane], b[lane]));
    }
    let rest = a_rest.iter().zip(b_rest).map(|(&a, &b)| term(a, b));
    rest.chain(sums).sum()
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    total(a, b, |a, b| a * b)
}

/// Fills in a unit vector's residual. Returns its Rayleigh quotient and the residual's length.
fn residual(vector: &[f64], product: &[f64], residual: &mut [f64]) -> (f64, f64) {
    let value = dot(vector, product);
    for ((residual, vector), product) in residual.iter_mut().zip(vector).zip(product) {
        *residual = product - value * vector;
    }
    (value, dot(residual, residual).sqrt())
}

/// Makes a unit vector at right angles to the `others` and to the constant vector.
fn orthonormalise(vector: &mut [f64], others: &[&[f64]]) {
    for other in others {
        let overlap = dot(vector, other);
        (vector.iter_mut().zip(*other)).for_each(|(entry, other)| *entry -= overlap * other);
    }
    let mean = total(vector, vector, |entry, _| entry) / vector.len() as f64;
    let scale = total(vector, vector, |a, b| (a - mean) * (b - mean))
        .sqrt()
        .recip();
    (vector.iter_mut()).for_each(|entry| *entry = (*entry - mean) * scale);
}

/// The eigenvector of a symmetric matrix's least eigenvalue, by Jacobi's rotations.
fn lowest_mode(mut matrix: [[f64; 3]; 3]) -> [f64; 3] {
    let mut modes = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];
    for (i, j) in [(0, 1), (0, 2), (1, 2)].into_iter().cycle().take(18) {
        if matrix[i][j] == 0.0 {
            continue;
        }
        let angle = libm::atan(2.0 * matrix[i][j] / (matrix[j][j] - matrix[i][i])) / 2.0;
        let (sin, cos) = libm::sincos(angle);
        let turn = |a: f64, b: f64| (cos * a - sin * b, sin * a + cos * b);
        for k in 0..3 {
            (matrix[i][k], matrix[j][k]) = turn(matrix[i][k], matrix[j][k]);
            (modes[i][k], modes[j][k]) = turn(modes[i][k], modes[j][k]);
        }
        for row in &mut matrix {
            (row[i], row[j]) = turn(row[i], row[j]);
        }
    }
    let lower = |best: usize, k: usize| {
        if matrix[k][k] < matrix[best][best] {
            k
        } else {
            best
        }
    };
    modes[(1..3).fold(0, lower)]
}

#[cfg(test)]
mod tests {
    use super::super::layout::Layout;
    use super::*;

    #[test]
    fn an_unconverged_eigenvalue_is_withheld() -> Result<()> {
        let (nodes, control) = (3000, &Control::default());
        let near = |node| [1, 2, 3].map(|step| [node, (node + step) % nodes]);
        let ring: Vec<_> = (0..nodes).flat_map(near).collect();
        let lists = Layout::new(nodes as usize, &ring, false, control)?.forward;
        assert_eq!(solve(&lists, 0..nodes, 0, control)?.value, None);

        let angle = std::f64::consts::TAU / f64::from(nodes);
        let exact: f64 = [1.0, 2.0, 3.0]
            .map(|step| 2.0 - 2.0 * libm::cos(step * angle))
            .iter()
            .sum();
        let found = solve(&lists, 0..nodes, u64::MAX, control)?.value;
        assert!(found.is_some_and(|value| exact * 0.9999 < value && value <= exact));
        Ok(())
    }
}
