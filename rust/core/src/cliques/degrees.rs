//! What the degrees within a set show, and how that changes as the set is peeled.

use super::set::Set;

/// Splitting and caching repay their cost from this share of edges, in per cent.
const DENSE: usize = 80;

/// The degree of a node outside the set.
const ABSENT: u32 = u32::MAX;

/// What one pass over a set's degrees shows.
pub struct Survey {
    pub nodes: usize,
    /// The first node of least degree.
    pub least_node: usize,
    /// How many nodes are adjacent to all the others.
    pub pivots: usize,
    edges: usize,
}

impl Survey {
    #[inline(always)]
    pub fn of<S: Set>(rows: &[S], set: &S) -> Self {
        let (nodes, mut least, mut pivots, mut ends) = (set.len(), u64::MAX, 0, 0);
        let mut enter = |node: usize, row: &S, inside: u64| {
            let degree = row.shared(set) as u64;
            least = least.min(degree << 32 | node as u64 | inside.wrapping_sub(1));
            pivots += u64::from(degree + 1 == nodes as u64) & inside;
            ends += degree & inside.wrapping_neg();
        };
        if let &[word] = set.words() {
            // A plain pass over all the rows, which the compiler puts in vectors.
            for (node, row) in rows.iter().enumerate() {
                enter(node, row, word >> node & 1);
            }
        } else {
            set.for_each(|node| enter(node, &rows[node], 1));
        }
        Self {
            nodes,
            least_node: least as u32 as usize,
            pivots: pivots as usize,
            edges: ends as usize / 2,
        }
    }

    #[inline(always)]
    pub fn calls_for_split(&self) -> bool {
        self.pivots > 0 || 200 * self.edges >= DENSE * self.nodes * (self.nodes - 1)
    }
}

/// A degree for each node of a matrix, which spares a new survey after each node that leaves.
#[derive(Default)]
pub struct Degrees(Vec<u32>);

impl Degrees {
    #[inline(always)]
    pub fn measure<S: Set>(&mut self, rows: &[S], set: &S) {
        self.0.clear();
        self.0.resize(rows.len(), ABSENT);
        set.for_each(|node| self.0[node] = rows[node].shared(set) as u32);
    }

    /// Surveys the set without its least node, whose `neighbours` in it are given.
    #[inline(always)]
    pub fn remove_least<S: Set>(&mut self, before: &Survey, neighbours: &S) -> Survey {
        self.0[before.least_node] = ABSENT;
        neighbours.for_each(|neighbour| self.0[neighbour] -= 1);
        // Two plain passes, which the compiler puts in vectors.
        let least = self
            .0
            .iter()
            .fold(ABSENT, |least, &degree| least.min(degree));
        let (mut least_node, mut pivots) = (ABSENT, 0u32);
        for (node, &degree) in self.0.iter().enumerate() {
            least_node = least_node.min(if degree == least { node as u32 } else { ABSENT });
            pivots += u32::from(degree.wrapping_add(2) == before.nodes as u32);
        }
        Survey {
            nodes: before.nodes - 1,
            least_node: least_node as usize,
            pivots: pivots as usize,
            edges: before.edges - neighbours.len(),
        }
    }
}
