//! A bit matrix of the nodes of highest degree.
//!
//! Most of a root's later neighbours are such hubs. Reading their edges from here takes an
//! operation per 64 hubs, where scanning their lists takes one per edge.

use super::Options;
use super::order::Order;
use crate::graph::{Edge, Lists, Node};
use crate::{Control, Result};

/// So many hubs that one word says which words of a row are in use.
pub const MOST_HUBS: usize = 64 * 64;

/// The last nodes of an [`Order`], so that every later neighbour of a hub is a hub.
pub struct Hubs {
    /// Each node's number among the hubs, or `u16::MAX`.
    numbers: Vec<u16>,
    nodes: Vec<Node>,
    /// Word `w` of hub `h`'s row is at `w * nodes.len() + h`.
    words: Vec<u64>,
}

impl Hubs {
    fn new(order: &Order, later: &Lists<Node>) -> Self {
        let nodes = order.last_nodes(MOST_HUBS);
        let mut numbers = vec![u16::MAX; later.owners()];
        for (number, &node) in (0..).zip(&nodes) {
            numbers[node as usize] = number;
        }
        let count = nodes.len();
        let mut words = vec![0; count.div_ceil(64) * count];
        for (u, &node) in nodes.iter().enumerate() {
            for &other in later.of(node) {
                let v = usize::from(numbers[other as usize]);
                words[v / 64 * count + u] |= 1 << (v % 64);
                words[u / 64 * count + v] |= 1 << (u % 64);
            }
        }
        Self {
            numbers,
            nodes,
            words,
        }
    }

    #[inline(always)]
    pub fn number(&self, node: Node) -> Option<usize> {
        let number = self.numbers[node as usize];
        (number != u16::MAX).then_some(number.into())
    }

    #[inline(always)]
    pub fn node(&self, number: u16) -> Node {
        self.nodes[usize::from(number)]
    }

    /// One word of every hub's row.
    #[inline(always)]
    pub fn column(&self, word: usize) -> &[u64] {
        &self.words[word * self.nodes.len()..][..self.nodes.len()]
    }
}

/// A graph made ready for counting without regard to time.
pub struct Prepared {
    pub later: Lists<Node>,
    pub hubs: Hubs,
}

impl Prepared {
    pub fn new(nodes: usize, edges: &[Edge], options: Options, control: &Control) -> Result<Self> {
        let order = Order::new(nodes, edges, options);
        let later = order.later_neighbours(edges, |_, node| node, control)?;
        let hubs = Hubs::new(&order, &later);
        Ok(Self { later, hubs })
    }
}
