//! The Forest Fire model: a fire spreads from a uniform ambassador, and the new node links to all
//! that burned.
//!
//! Each burning node lights a geometric number of its unburned out-neighbours, then of its
//! in-neighbours. An edge points from its newer end to its older one, in a starting graph too.
//!
//! Reference: Leskovec, Kleinberg and Faloutsos, ACM TKDD 1(1), 2007.

use super::{GrowingGraph, Growth, Links, Proposal, Rng, probability, unpack};
use crate::Result;
use crate::graph::Node;

struct ForestFire {
    forward: f64,
    backward: f64,
}

/// Takes `[forward, backward]`, both probabilities.
pub fn build(values: &[f64]) -> Result<Box<dyn Growth>> {
    let [forward, backward] = unpack(values)?;
    Ok(Box::new(ForestFire {
        forward: probability(forward)?,
        backward: probability(backward)?,
    }))
}

impl Growth for ForestFire {
    fn propose(&mut self, graph: &GrowingGraph, rng: &mut Rng, links: &mut Links) -> Proposal {
        links.insert(graph.uniform_node(rng));
        let mut next = 0;
        while next < links.chosen.len() && links.chosen.len() < graph.nodes() {
            let burning = links.chosen[next];
            spread(graph.older(burning), self.forward, rng, links);
            spread(graph.newer(burning), self.backward, rng, links);
            next += 1;
        }
        Proposal::Node
    }

    fn can_be_projected(&self) -> bool {
        true
    }
}

/// Burns one uniform unburned candidate after another, for as long as a coin shows heads.
#[inline]
fn spread(candidates: &[Node], p: f64, rng: &mut Rng, links: &mut Links) {
    if candidates.is_empty() || !rng.coin(p) {
        return;
    }
    // Guessing spares a scan of a hub's list, until the misses have cost as much as the scan.
    let mut misses = 0;
    while misses <= candidates.len() / 4 {
        if !links.insert(candidates[rng.below(candidates.len())]) {
            misses += 1;
        } else if !rng.coin(p) {
            return;
        }
    }
    let mut unburned = std::mem::take(&mut links.spare);
    unburned.clear();
    unburned.extend(candidates.iter().filter(|&&node| !links.inserted(node)));
    while !unburned.is_empty() {
        links.insert(unburned.swap_remove(rng.below(unburned.len())));
        if !rng.coin(p) {
            break;
        }
    }
    links.spare = unburned;
}
