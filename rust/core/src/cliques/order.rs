//! Points each edge from its earlier end to its later one.
//!
//! Nodes are ordered by degree, which leaves none with more than `sqrt(2m)` later neighbours.
//! Only the last few are put in degeneracy order: the dense parts lie among them, and for the rest
//! that order costs more to find than it saves.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::Options;
use super::degrees::{Degrees, Survey};
use super::set::{Set, Wide};
use crate::graph::{Edge, Lists, Node};
use crate::{Control, Result};

/// How many nodes, at the end of the order, are put in degeneracy order.
const CORE: usize = 512;

/// An entry of an adjacency list.
pub trait Neighbour: Copy + Default {
    /// The node at the other end.
    fn node(self) -> Node;

    /// The same with its tag, or with 0.
    fn link(self) -> Link;
}

impl Neighbour for Node {
    #[inline(always)]
    fn node(self) -> Node {
        self
    }

    #[inline(always)]
    fn link(self) -> Link {
        Link { node: self, tag: 0 }
    }
}

/// A neighbour, and a number that goes with the edge to it: its index, or its first snapshot.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Link {
    pub node: Node,
    pub tag: u32,
}

impl Neighbour for Link {
    #[inline(always)]
    fn node(self) -> Node {
        self.node
    }

    #[inline(always)]
    fn link(self) -> Link {
        self
    }
}

/// The nodes by key, and then by number. Outside the core, a key is a degree.
pub struct Order {
    keys: Vec<u32>,
}

impl Order {
    pub fn new(nodes: usize, edges: &[Edge], options: Options) -> Self {
        let mut keys = vec![0u32; nodes];
        let mut count = |ends: &Edge| {
            for &end in ends {
                keys[end as usize] = keys[end as usize].wrapping_add(1);
            }
        };
        // Sorted edges repeat a node, and each count would wait for the last. Halves go by turns.
        let (first, second) = edges.split_at(edges.len() / 2);
        for (a, b) in first.iter().zip(second) {
            count(a);
            count(b);
        }
        second[first.len()..].iter().for_each(count);
        let mut order = Self { keys };
        if options.max_k.is_none_or(|k| k > 5) {
            order.peel_core(edges);
        }
        order
    }

    /// Reorders the last nodes, so that each has the least degree among those that follow it.
    fn peel_core(&mut self, edges: &[Edge]) {
        let mut core = self.last_nodes(CORE);
        core.reverse(); // Ties then stay in order of number, which keeps twins in a row.
        let mut places = vec![u16::MAX; self.keys.len()];
        (0..)
            .zip(&core)
            .for_each(|(place, &node)| places[node as usize] = place);
        let mut rows = vec![Wide::empty(core.len()); core.len()];
        for edge in edges {
            let [u, v] = edge.map(|end| usize::from(places[end as usize]));
            if u.max(v) < CORE && u != v {
                rows[u].insert_word(v, 1);
                rows[v].insert_word(u, 1);
            }
        }
        let mut rest = Wide::first_nodes(core.len(), core.len());
        let (mut survey, mut degrees) = (Survey::of(&rows, &rest), Degrees::default());
        degrees.measure(&rows, &rest);
        for left in (0..core.len() as u32).rev() {
            self.keys[core[survey.least_node] as usize] = u32::MAX - left;
            rest.toggle(survey.least_node);
            survey = degrees.remove_least(&survey, &rest.and(&rows[survey.least_node]));
        }
    }

    /// A key that sorts nodes into this order. Its low half is the node.
    #[inline(always)]
    fn rank(&self, node: Node) -> u64 {
        u64::from(self.keys[node as usize]) << 32 | u64::from(node)
    }

    /// Up to `most` nodes from the end of the order, last first.
    pub fn last_nodes(&self, most: usize) -> Vec<Node> {
        // A node of low degree has a list too short to be worth a row of bits.
        let nodes = (0..self.keys.len() as Node).filter(|&n| self.keys[n as usize] >= 16);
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
        let linking = control.until_cancelled(edges).filter(|(_, [u, v])| u != v);
        let pointed = linking.map(|(index, &[u, v])| {
            let (u, v) = (self.rank(u), self.rank(v));
            (u.min(v) as Node, entry(index, u.max(v) as Node))
        });
        let mut lists = Lists::group(self.keys.len(), pointed);
        control.check()?;
        if has_repeats(&lists) {
            let mut last_listed_by = vec![Node::MAX; self.keys.len()];
            lists.retain(|owner, item| {
                std::mem::replace(&mut last_listed_by[item.node() as usize], owner) != owner
            });
        }
        Ok(lists)
    }
}

/// One flat pass, since a loop over each short list would end unpredictably.
fn has_repeats<T: Neighbour>(lists: &Lists<T>) -> bool {
    let mut opens = vec![false; lists.items().len() + 1];
    (0..lists.owners() as Node).for_each(|owner| opens[*lists.start(owner)] = true);
    let (mut last_list, mut list) = (vec![0u32; lists.owners()], 0);
    lists.items().iter().zip(opens).any(|(item, opens)| {
        list += u32::from(opens);
        std::mem::replace(&mut last_list[item.node() as usize], list) == list
    })
}
