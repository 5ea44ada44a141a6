//! G(n,p) and G(n,m), in time linear in nodes plus edges.
//!
//! Reference: Batagelj and Brandes, Phys. Rev. E 71, 036113 (2005).

use super::random::Coins;
use super::{Rng, probability, room_for, unpack, whole};
use crate::graph::{Edge, Node};
use crate::{Control, Error, Result};

/// Takes `[p]`.
pub fn gnp(values: &[f64], nodes: Node, rng: &mut Rng, control: &Control) -> Result<Vec<Edge>> {
    let [p] = unpack(values)?;
    toss_pairs(probability(p)?, nodes, rng, control)
}

/// Takes `[m]`. Given its size, G(n,p) is uniform, and so is a uniform subset of it: draw slightly
/// too many edges and drop the excess. Repeats never arise, at any density.
pub fn gnm(values: &[f64], nodes: Node, rng: &mut Rng, control: &Control) -> Result<Vec<Edge>> {
    let [m] = unpack(values)?;
    let (wanted, pairs) = (whole(m)?, pairs(nodes));
    if wanted > pairs {
        let message = format!("{nodes} nodes have room for {pairs} edges, but m is {wanted}");
        return Err(Error::Parameter(message));
    }
    let p = ((m + 3.0 * m.sqrt() + 3.0) / pairs as f64).min(1.0);
    loop {
        let mut edges = toss_pairs(p, nodes, rng, control)?;
        while edges.len() as u64 > wanted {
            edges.swap_remove(rng.below(edges.len()));
        }
        if edges.len() as u64 == wanted {
            return Ok(edges);
        }
    }
}

fn pairs(nodes: Node) -> u64 {
    u64::from(nodes) * u64::from(nodes.saturating_sub(1)) / 2
}

/// Walks the pairs (1, 0), (2, 0), (2, 1), (3, 0) and so on, from one edge to the next.
fn toss_pairs(p: f64, nodes: Node, rng: &mut Rng, control: &Control) -> Result<Vec<Edge>> {
    let (coins, pairs) = (Coins::new(p), pairs(nodes));
    let mut edges = room_for(p * pairs as f64)?;
    let (mut row, mut row_start, mut next) = (1, 0, 0);
    while let Some(pair) = coins.next_head(next, pairs, rng) {
        while pair - row_start >= row {
            control.check()?;
            row_start += row;
            row += 1;
        }
        edges.push([(pair - row_start) as Node, row as Node]);
        next = pair + 1;
    }
    Ok(edges)
}
