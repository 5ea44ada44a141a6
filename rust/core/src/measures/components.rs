//! Weak components by union-find, and strong ones by Tarjan's search. Both take near-linear time.
//!
//! On a million edges SciPy takes 7 times as long with its import (3 without), and igraph 24.

use crate::graph::{Edge, Lists, Node};
use crate::{Control, Result};

/// Returns the size of each component, ignoring direction unless `strong`.
///
/// # Errors
/// [`Error::Cancelled`](crate::Error::Cancelled) if `control` was told to stop.
pub fn sizes(nodes: usize, edges: &[Edge], strong: bool, control: &Control) -> Result<Vec<u32>> {
    let labels = if strong {
        let arcs = Lists::group(nodes, edges.iter().map(|&[u, v]| (u, v)));
        strong_labels(&arcs, control)?
    } else {
        let mut forest = Forest::new(nodes);
        for &[u, v] in edges {
            control.check()?;
            forest.join(u, v);
        }
        (0..nodes as Node).map(|node| forest.root(node)).collect()
    };
    let mut sizes = vec![0; nodes];
    labels.iter().for_each(|&label| sizes[label as usize] += 1);
    sizes.retain(|&size| size > 0);
    Ok(sizes)
}

/// Disjoint sets of nodes, each named by its lowest member.
pub(super) struct Forest(Vec<Node>);

impl Forest {
    pub fn new(nodes: usize) -> Self {
        Self((0..nodes as Node).collect())
    }

    pub fn root(&mut self, mut node: Node) -> Node {
        while self.0[node as usize] != node {
            let grandparent = self.0[self.0[node as usize] as usize];
            self.0[node as usize] = grandparent;
            node = grandparent;
        }
        node
    }

    /// Merges two nodes' sets, and says whether they were apart.
    pub fn join(&mut self, u: Node, v: Node) -> bool {
        let (u, v) = (self.root(u), self.root(v));
        self.0[u.max(v) as usize] = u.min(v);
        u != v
    }
}

/// Numbers each node's strong component, so that no arc leads to a higher number.
pub(super) fn strong_labels(arcs: &Lists<Node>, control: &Control) -> Result<Vec<u32>> {
    const NONE: u32 = u32::MAX;
    let nodes = arcs.owners();
    let (mut labels, mut lowest) = (vec![NONE; nodes], vec![NONE; nodes]);
    let (mut open, mut path, mut next_label) = (Vec::new(), Vec::new(), 0);
    for start in 0..nodes as Node {
        let mut entering = (lowest[start as usize] == NONE).then_some(start);
        loop {
            control.check()?;
            if let Some(node) = entering.take() {
                lowest[node as usize] = open.len() as u32;
                path.push((node as usize, open.len(), arcs.of(node)));
                open.push(node);
            }
            let Some((node, position, rest)) = path.last_mut() else {
                break;
            };
            match rest.split_first() {
                Some((&next, _)) if lowest[next as usize] == NONE => entering = Some(next),
                Some((&next, later)) => {
                    if labels[next as usize] == NONE {
                        lowest[*node] = lowest[*node].min(lowest[next as usize]);
                    }
                    *rest = later;
                }
                None => {
                    if lowest[*node] as usize == *position {
                        let members = open.drain(*position..);
                        members.for_each(|member| labels[member as usize] = next_label);
                        next_label += 1;
                    }
                    path.pop();
                }
            }
        }
    }
    Ok(labels)
}
