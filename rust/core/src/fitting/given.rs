//! A list of edges as a growth model, so that it is counted, limited and scored like any other.

use crate::graph::{Edge, Node};
use crate::models::{GrowingGraph, Growth, Links, Proposal, Rng};

/// Plays back distinct edges whose nodes are numbered by arrival, and then adds lone nodes.
pub struct Given(std::iter::Peekable<std::vec::IntoIter<Edge>>);

impl Given {
    pub fn new(edges: Vec<Edge>) -> Self {
        Self(edges.into_iter().peekable())
    }
}

impl Growth for Given {
    fn propose(&mut self, graph: &GrowingGraph, _: &mut Rng, links: &mut Links) -> Proposal {
        let new = graph.nodes() as Node;
        if let Some([u, v]) = self.0.next_if(|&[u, v]| u.max(v) < new) {
            return Proposal::Link(u, v);
        }
        while let Some([u, v]) = self.0.next_if(|&[u, v]| u.max(v) == new) {
            links.chosen.push(u.min(v));
        }
        Proposal::Node
    }
}
