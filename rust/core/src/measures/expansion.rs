//! The edge expansion of the giant component: the least, over sets of at most half its nodes, of
//! the edges that leave the set per node in it.
//!
//! A small component has every set tried. A larger one is bounded below by half its algebraic
//! connectivity (Mohar, 1989), and above by the best cut along its Fiedler vector.

use std::cmp::Reverse;
use std::ops::Range;

use super::fiedler;
use super::layout::Layout;
use crate::graph::{Edge, Lists, Node};
use crate::{Control, Result};

const MOST_EXACT_NODES: usize = 22;

/// The visits to nodes and arcs that the eigenvalue may take.
const WORK: u64 = 8_000_000_000;

/// Bounds on the expansion, which are equal where it is exact.
#[derive(Debug, Clone, Copy)]
pub struct Bounds {
    /// The nodes of the giant component.
    pub nodes: usize,
    /// `None` if the eigenvalue did not converge: it would then err high.
    pub low: Option<f64>,
    /// The expansion of the best set found.
    pub high: f64,
}

/// Bounds the expansion, which a graph with no edge does not have.
///
/// # Errors
/// [`Error::Cancelled`](crate::Error::Cancelled) if `control` was told to stop.
pub fn bounds(nodes: usize, edges: &[Edge], control: &Control) -> Result<Option<Bounds>> {
    let layout = Layout::new(nodes, edges, false, control)?;
    let giant = layout
        .components()
        .min_by_key(|members| Reverse(members.len()));
    let Some(giant) = giant.filter(|members| members.len() > 1) else {
        return Ok(None);
    };
    let (nodes, neighbours) = (giant.len(), &layout.forward);
    let (low, high) = if nodes <= MOST_EXACT_NODES {
        let least = try_every_set(neighbours, giant);
        (Some(least), least)
    } else {
        let found = fiedler::solve(neighbours, giant.clone(), WORK, control)?;
        let high = sweep(neighbours, giant, &found.vector, control)?;
        (found.value.map(|value| value / 2.0), high)
    };
    Ok(Some(Bounds { nodes, low, high }))
}

fn ratio(cut: usize, inside: usize, nodes: usize) -> f64 {
    cut as f64 / inside.min(nodes - inside) as f64
}

/// Walks the sets without the last node in Gray-code order, which moves one node at a time.
fn try_every_set(neighbours: &Lists<Node>, members: Range<Node>) -> f64 {
    let (first, nodes) = (members.start, members.len());
    let as_bits = |node| {
        neighbours
            .of(node)
            .iter()
            .map(|end| 1 << (end - first))
            .sum()
    };
    let rows: Vec<u32> = members.map(as_bits).collect();
    let (mut set, mut cut, mut least_cuts) = (0u32, 0, [u32::MAX; MOST_EXACT_NODES]);
    for step in 1u32..1 << (nodes - 1) {
        let moved = step.trailing_zeros();
        set ^= 1 << moved;
        let across = if set >> moved & 1 == 1 { !set } else { set };
        let row = rows[moved as usize];
        cut = cut + 2 * (row & across).count_ones() - row.count_ones();
        let least = &mut least_cuts[set.count_ones() as usize];
        *least = cut.min(*least);
    }
    let ratios = (1..nodes).map(|inside| ratio(least_cuts[inside] as usize, inside, nodes));
    ratios.fold(f64::INFINITY, f64::min)
}

/// The best of the single nodes and of the sets that are a prefix in the order of `vector`.
fn sweep(
    neighbours: &Lists<Node>,
    members: Range<Node>,
    vector: &[f64],
    control: &Control,
) -> Result<f64> {
    let (first, nodes) = (members.start, members.len());
    let mut order: Vec<(f64, Node)> = vector.iter().copied().zip(members).collect();
    order.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (mut taken, mut cut, mut least) = (vec![false; nodes], 0, f64::INFINITY);
    for (&(_, node), inside) in order.iter().zip(1..) {
        control.check()?;
        let list = neighbours.of(node);
        let within = list.iter().filter(|&&end| taken[(end - first) as usize]);
        cut = cut + list.len() - 2 * within.count();
        taken[(node - first) as usize] = true;
        least = least.min(list.len() as f64);
        if inside < nodes {
            least = least.min(ratio(cut, inside, nodes));
        }
    }
    Ok(least)
}
