//! Points each edge from its earlier end to its later one.
//!
//! Nodes are ordered by degree, which leaves none with more than `sqrt(2m)` later neighbours.
//! The solver peels each neighbourhood by least degree anyway, so a full degeneracy order costs
//! more to find than it saves.

use crate::graph::{Edge, Lists, Node};
use crate::{Control, Result};

/// An entry of an adjacency list.
pub trait Neighbour: Copy + Default {
    /// The node at the other end.
    fn node(self) -> Node;
}

impl Neighbour for Node {
    #[inline(always)]
    fn node(self) -> Node {
        self
    }
}

/// A neighbour, and the first snapshot that has the edge to it.
#[derive(Debug, Clone, Copy, Default)]
pub struct Link {
    pub node: Node,
    pub snapshot: u32,
}

impl Neighbour for Link {
    #[inline(always)]
    fn node(self) -> Node {
        self.node
    }
}

/// Lists `entry(edge index, later end)` under each edge's earlier end. Loops are left out, and of
/// a repeated edge only the first is kept.
pub fn later_neighbours<T: Neighbour>(
    nodes: usize,
    edges: &[Edge],
    entry: impl Fn(usize, Node) -> T,
    control: &Control,
) -> Result<Lists<T>> {
    let mut degrees = vec![0u32; nodes];
    for &end in edges.as_flattened() {
        degrees[end as usize] = degrees[end as usize].saturating_add(1);
    }
    control.check()?;
    let rank = |node: Node| u64::from(degrees[node as usize]) << 32 | u64::from(node);
    let pointed = edges.iter().enumerate().map(|(index, &[u, v])| {
        let (earlier, later) = (rank(u).min(rank(v)), rank(u).max(rank(v)));
        (earlier as Node, entry(index, later as Node))
    });
    let mut lists = Lists::group(nodes, pointed);
    control.check()?;
    let mut last_listed_by = degrees;
    last_listed_by.fill(Node::MAX);
    lists.retain(|owner, item| {
        let before = std::mem::replace(&mut last_listed_by[item.node() as usize], owner);
        (before != owner) & (item.node() != owner)
    });
    Ok(lists)
}
