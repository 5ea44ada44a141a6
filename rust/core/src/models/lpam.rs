//! The Local Preferential Attachment Model: copying that favours the target's high-degree neighbours.
//!
//! A neighbour starts at probability p × degree / mean degree, and whatever passes the cap
//! p + (1 - p) r is spread over the others. The result is `min(cap, slope × degree + offset)`.
//! Solving for the line as if the neighbours now over the cap were the only ones, and repeating, is
//! Newton's method on a concave broken line: it ends exactly, in a few passes and with no sort.
//!
//! Reference: Pi, Burghardt, Percus and Lerman, "Clique Densification in Networks", arXiv 2304.03479.

use super::copying::{self, toss_each};
use super::{GrowingGraph, Growth, Links, Proposal, Rng, probability, unpack};
use crate::Result;

pub struct Lpam {
    p: f64,
    cap: f64,
    /// Whether the excess is shared in proportion to degree, or equally.
    proportional: bool,
}

/// Takes `[p, r, spread]`, where `spread` is 0 for equal and 1 for proportional.
pub fn build(values: &[f64]) -> Result<Box<dyn Growth>> {
    let [p, r, spread] = unpack(values)?;
    let model = Lpam::new(probability(p)?, probability(r)?, spread != 0.0);
    if p == 0.0 || model.cap == p {
        return copying::build(&[p]);
    }
    Ok(Box::new(model))
}

impl Lpam {
    pub fn new(p: f64, r: f64, proportional: bool) -> Self {
        let cap = p + (1.0 - p) * r;
        Self {
            p,
            cap,
            proportional,
        }
    }

    /// The probability of linking to a neighbour, by its degree, given all their degrees.
    #[inline]
    pub fn chance(&self, degrees: &[u32]) -> impl Fn(u32) -> f64 + use<> {
        let cap = self.cap;
        let budget = self.p * degrees.len() as f64;
        let mut free = degrees.len();
        let mut highest_free = u32::MAX;
        let mut slope = budget / up_to(highest_free, degrees).1 as f64;
        let mut offset = 0.0;
        loop {
            highest_free = highest_free.min(((cap - offset) / slope) as u32);
            let (count, sum) = up_to(highest_free, degrees);
            // None is left free only by rounding, when all stand at the cap.
            if count == free || count == 0 {
                return move |degree| cap.min(slope * f64::from(degree) + offset);
            }
            free = count;
            let left = budget - cap * (degrees.len() - free) as f64;
            if self.proportional {
                slope = left / sum as f64;
            } else {
                offset = (left - slope * sum as f64) / free as f64;
            }
        }
    }
}

/// The number and the sum of the degrees that are at most `highest`.
#[inline]
fn up_to(highest: u32, degrees: &[u32]) -> (usize, u64) {
    degrees.iter().fold((0, 0), |(count, sum), &degree| {
        let within = u32::from(degree <= highest);
        (count + within as usize, sum + u64::from(degree * within))
    })
}

impl Growth for Lpam {
    fn propose(&mut self, graph: &GrowingGraph, rng: &mut Rng, links: &mut Links) -> Proposal {
        let target = graph.uniform_node(rng);
        let neighbours = graph.neighbours(target);
        let degrees = &mut links.spare;
        degrees.clear();
        degrees.extend(neighbours.iter().map(|&node| graph.degree(node)));
        let chance = self.chance(degrees);
        links.chosen.push(target);
        toss_each(neighbours, |i| chance(degrees[i]), rng, &mut links.chosen);
        Proposal::Node
    }
}
