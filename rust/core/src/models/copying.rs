//! The copying model: link to a uniform target, and to each of its neighbours with probability p.
//!
//! Reference: Lambiotte, Krapivsky, Bhat and Redner, Phys. Rev. Lett. 117, 218301 (2016).

use super::random::Coins;
use super::{GrowingGraph, Growth, Links, Proposal, Rng, probability, unpack};
use crate::Result;
use crate::graph::Node;

/// Under this many neighbours, tossing every coin costs less than one logarithm.
const SKIP_FROM_DEGREE: usize = 16;

struct Copying {
    p: f64,
    coins: Coins,
}

/// Takes `[p]`.
pub fn build(values: &[f64]) -> Result<Box<dyn Growth>> {
    let [p] = unpack(values)?;
    let coins = Coins::new(probability(p)?);
    Ok(Box::new(Copying { p, coins }))
}

impl Growth for Copying {
    fn propose(&mut self, graph: &GrowingGraph, rng: &mut Rng, links: &mut Links) -> Proposal {
        let target = graph.uniform_node(rng);
        let neighbours = graph.neighbours(target);
        links.chosen.push(target);
        if self.p < Coins::SKIP_BELOW && neighbours.len() >= SKIP_FROM_DEGREE {
            let mut next = 0;
            while let Some(head) = self.coins.next_head(next, neighbours.len() as u64, rng) {
                links.chosen.push(neighbours[head as usize]);
                next = head + 1;
            }
        } else {
            toss_each(neighbours, |_| self.p, rng, &mut links.chosen);
        }
        Proposal::Node
    }
}

/// Appends each candidate with the probability given for its position.
#[inline]
pub fn toss_each(
    candidates: &[Node],
    chance: impl Fn(usize) -> f64,
    rng: &mut Rng,
    chosen: &mut Vec<Node>,
) {
    // Writing every candidate and advancing only on heads leaves no branch to mispredict.
    let mut kept = chosen.len();
    chosen.resize(kept + candidates.len(), 0);
    for (position, &candidate) in candidates.iter().enumerate() {
        chosen[kept] = candidate;
        kept += usize::from(rng.coin(chance(position)));
    }
    chosen.truncate(kept);
}
