//! Points each edge from its earlier end to its later one.
//!
//! Nodes are ordered by degree, which leaves none with more than `sqrt(2m)` later neighbours.
//! The solver peels each neighbourhood by least degree anyway, so a full degeneracy order costs
//! more to find than it saves.

use std::cmp::Reverse;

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

/// A neighbour, and a number that goes with the edge to it: its index, or its first snapshot.
#[derive(Debug, Clone, Copy, Default)]
pub struct Link {
    pub node: Node,
    pub tag: u32,
}

impl Neighbour for Link {
    #[inline(always)]
    fn node(self) -> Node {
        self.node
    }
}

/// The nodes by degree, and then by number.
pub struct Order {
    degrees: Vec<u32>,
}

impl Order {
    pub fn new(nodes: usize, edges: &[Edge]) -> Self {
        let mut degrees = vec![0u32; nodes];
        for &end in edges.as_flattened() {
            degrees[end as usize] = degrees[end as usize].saturating_add(1);
        }
        Self { degrees }
    }

    /// A key that sorts nodes into this order. Its low half is the node.
    #[inline(always)]
    fn rank(&self, node: Node) -> u64 {
        u64::from(self.degrees[node as usize]) << 32 | u64::from(node)
    }

    /// Up to `most` nodes from the end of the order, last first.
    pub fn last_nodes(&self, most: usize) -> Vec<Node> {
        // A node of low degree has a list too short to be worth a row of bits.
        let nodes = (0..self.degrees.len() as Node).filter(|&n| self.degrees[n as usize] >= 16);
        let mut ranks: Vec<_> = nodes.map(|node| Reverse(self.rank(node))).collect();
        if ranks.len() > most {
            ranks.select_nth_unstable(most);
            ranks.truncate(most);
        }
        ranks.sort_unstable();
        ranks.iter().map(|rank| rank.0 as Node).collect()
    }

    /// Lists `entry(edge index, later end)` under each edge's earlier end. Loops are left out, and
    /// of a repeated edge only the first is kept.
    pub fn later_neighbours<T: Neighbour>(
        &self,
        edges: &[Edge],
        entry: impl Fn(usize, Node) -> T,
        control: &Control,
    ) -> Result<Lists<T>> {
        let pointed = control.until_cancelled(edges).map(|(index, &[u, v])| {
            let (u, v) = (self.rank(u), self.rank(v));
            (u.min(v) as Node, entry(index, u.max(v) as Node))
        });
        let mut lists = Lists::group(self.degrees.len(), pointed);
        control.check()?;
        let mut last_listed_by = vec![Node::MAX; self.degrees.len()];
        lists.retain(|owner, item| {
            let before = std::mem::replace(&mut last_listed_by[item.node() as usize], owner);
            (before != owner) & (item.node() != owner)
        });
        Ok(lists)
    }
}
