//! Preferential attachment as igraph defines it: a new node links to m distinct nodes, drawn in
//! proportion to degree + 1, or to all while there are no more than m.
//!
//! A node stands in the edge list once per neighbour, so a draw is one look-up.
//!
//! Reference: Barabási and Albert, Science 286, 509 (1999).

use super::{GrowingGraph, Growth, Links, Proposal, Rng, unpack, whole};
use crate::Result;
use crate::graph::Node;

struct BarabasiAlbert {
    m: u64,
}

/// Takes `[m]`.
pub fn build(values: &[f64]) -> Result<Box<dyn Growth>> {
    let [m] = unpack(values)?;
    Ok(Box::new(BarabasiAlbert { m: whole(m)? }))
}

impl Growth for BarabasiAlbert {
    fn propose(&mut self, graph: &GrowingGraph, rng: &mut Rng, links: &mut Links) -> Proposal {
        let (nodes, ends) = (graph.nodes(), graph.edges().as_flattened());
        if nodes as u64 <= self.m {
            links.chosen.extend(0..nodes as Node);
        } else {
            while (links.chosen.len() as u64) < self.m {
                let ticket = rng.below(nodes + ends.len());
                links.insert(
                    ticket
                        .checked_sub(nodes)
                        .map_or(ticket as Node, |end| ends[end]),
                );
            }
        }
        Proposal::Node
    }

    fn reads_neighbours(&self) -> bool {
        false
    }
}
