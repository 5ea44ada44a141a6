//! LPAM with links between old nodes, which its authors propose and leave open.
//!
//! After each arrival come q × mean degree introductions, rounded at random. In one, each end of a
//! uniform edge picks a uniform neighbour, and those two are linked unless they are the same or are
//! linked already. So a link closes a path of three edges, and its ends were 2 or 3 apart.

use super::{GrowingGraph, Growth, Links, Proposal, Rng, lpam, probability, unpack};
use crate::Result;

struct LpamLinks {
    arrival: Box<dyn Growth>,
    q: f64,
    /// The introductions still to come before the next node.
    due: u64,
}

/// Takes `[p, r, q, spread]`, where all but `q` are LPAM's.
pub fn build(values: &[f64]) -> Result<Box<dyn Growth>> {
    let [p, r, q, spread] = unpack(values)?;
    let arrival = lpam::build(&[p, r, spread])?;
    if probability(q)? == 0.0 {
        return Ok(arrival);
    }
    Ok(Box::new(LpamLinks { arrival, q, due: 0 }))
}

impl Growth for LpamLinks {
    fn propose(&mut self, graph: &GrowingGraph, rng: &mut Rng, links: &mut Links) -> Proposal {
        let edges = graph.edges();
        while self.due > 0 {
            self.due -= 1;
            let [u, v] = edges[rng.below(edges.len())].map(|end| {
                let neighbours = graph.neighbours(end);
                neighbours[rng.below(neighbours.len())]
            });
            if u != v && !graph.has_edge(u, v) {
                return Proposal::Link(u, v);
            }
        }
        let mean_degree = 2.0 * edges.len() as f64 / graph.nodes() as f64;
        self.due = (self.q * mean_degree + rng.unit()) as u64;
        self.arrival.propose(graph, rng, links)
    }

    fn can_be_projected(&self) -> bool {
        true
    }
}
