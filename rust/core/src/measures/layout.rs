//! A graph renumbered for searching: one weak component after another, each in breadth-first
//! order from its best-linked node. Nodes with near numbers are then near in the graph too.

use std::cmp::Reverse;
use std::ops::Range;

use crate::graph::{self, Edge, Lists, Node};
use crate::{Control, Result};

pub struct Layout {
    pub forward: Lists<Node>,
    /// The reversed arcs, if direction counts.
    reversed: Option<Lists<Node>>,
    /// Where each component starts, and then the number of nodes.
    starts: Vec<Node>,
}

impl Layout {
    pub fn new(nodes: usize, edges: &[Edge], directed: bool, control: &Control) -> Result<Self> {
        let (numbers, starts) = renumber(&graph::neighbours(nodes, edges), control)?;
        let renumbered = |edge: &Edge| edge.map(|end| numbers[end as usize]);
        let edges: Vec<Edge> = edges.iter().map(renumbered).collect();
        control.check()?;
        let (forward, reversed) = if directed {
            let forward = Lists::group(nodes, edges.iter().map(|&[u, v]| (u, v)));
            let reversed = Lists::group(nodes, edges.iter().map(|&[u, v]| (v, u)));
            (forward, Some(reversed))
        } else {
            (graph::neighbours(nodes, &edges), None)
        };
        Ok(Self {
            forward,
            reversed,
            starts,
        })
    }

    pub fn nodes(&self) -> usize {
        self.forward.owners()
    }

    pub fn backward(&self) -> &Lists<Node> {
        self.reversed.as_ref().unwrap_or(&self.forward)
    }

    pub fn components(&self) -> impl Iterator<Item = Range<Node>> {
        self.starts.windows(2).map(|ends| ends[0]..ends[1])
    }

    /// The steps from a node to the first of its component, whichever way the arcs point.
    pub fn depth(&self, node: Node) -> u128 {
        let parent = |&node: &Node| {
            let near = self.forward.of(node).iter().chain(self.backward().of(node));
            near.copied().min().filter(|&parent| parent < node)
        };
        std::iter::successors(Some(node), parent).count() as u128 - 1
    }

    /// A run of whole components that holds all these nodes.
    pub fn span(&self, members: &[Node]) -> Range<Node> {
        let after = |node: &Node| self.starts.partition_point(|start| start <= node);
        match (members.iter().min(), members.iter().max()) {
            (Some(low), Some(high)) => self.starts[after(low) - 1]..self.starts[after(high)],
            _ => 0..0,
        }
    }
}

/// Returns each node's new number, and where the components start.
fn renumber(neighbours: &Lists<Node>, control: &Control) -> Result<(Vec<Node>, Vec<Node>)> {
    const UNSEEN: Node = Node::MAX;
    let nodes = neighbours.owners();
    let mut roots: Vec<Node> = (0..nodes as Node).collect();
    roots.sort_by_cached_key(|&node| Reverse(neighbours.of(node).len() as u32));
    let (mut numbers, mut order, mut starts) = (vec![UNSEEN; nodes], Vec::new(), vec![0]);
    for root in roots {
        if numbers[root as usize] != UNSEEN {
            continue;
        }
        let mut head = order.len();
        numbers[root as usize] = head as Node;
        order.push(root);
        while let Some(&node) = order.get(head) {
            control.check()?;
            for &next in neighbours.of(node) {
                if numbers[next as usize] == UNSEEN {
                    numbers[next as usize] = order.len() as Node;
                    order.push(next);
                }
            }
            head += 1;
        }
        starts.push(head as Node);
    }
    Ok((numbers, starts))
}
