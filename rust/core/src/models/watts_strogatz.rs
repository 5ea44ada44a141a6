//! The small-world model as igraph defines it: a ring lattice in which each end of each edge moves,
//! with probability p, to a uniform node that makes no loop or repeat (perhaps the same one).
//!
//! Only moved edges are hashed: where a lattice edge stands in the list follows from its ends.
//!
//! Reference: Watts and Strogatz, Nature 393, 440 (1998).

use hashbrown::HashSet;

use super::random::Coins;
use super::{Rng, erdos_renyi, probability, room_for, unpack, whole};
use crate::graph::{Edge, Node};
use crate::{Control, Result};

/// Takes `[neighbours, p]`, where `neighbours` counts those on each side.
pub fn sample(values: &[f64], nodes: Node, rng: &mut Rng, control: &Control) -> Result<Vec<Edge>> {
    let [reach, p] = unpack(values)?;
    let (reach, p) = (whole(reach)?, probability(p)?);
    if reach >= u64::from(nodes / 2) {
        // The lattice is complete, so no edge has anywhere to go.
        return erdos_renyi::gnp(&[1.0], nodes, rng, control);
    }
    let mut ring = Ring::new(nodes, reach as Node, p)?;
    let (coins, total) = (Coins::new(p), ring.edges.len() as u64);
    for end in [1, 0] {
        let mut next = 0;
        while let Some(index) = coins.next_head(next, total, rng) {
            control.check()?;
            ring.rewire(index as usize, end, rng);
            next = index + 1;
        }
    }
    Ok(ring.edges)
}

struct Ring {
    nodes: Node,
    reach: Node,
    /// Begins with the edge from u to u + d at position u × reach + d - 1.
    edges: Vec<Edge>,
    /// The edges that have moved.
    moved: HashSet<u64>,
}

impl Ring {
    fn new(nodes: Node, reach: Node, p: f64) -> Result<Self> {
        let total = f64::from(nodes) * f64::from(reach);
        let mut edges = room_for(total)?;
        for u in 0..nodes {
            let to_wrap = nodes - u;
            edges.extend((1..=reach).map(|d| [u, if d < to_wrap { u + d } else { d - to_wrap }]));
        }
        let moved = HashSet::with_capacity((total * p * (2.0 - p)) as usize);
        Ok(Self {
            nodes,
            reach,
            edges,
            moved,
        })
    }

    fn rewire(&mut self, index: usize, end: usize, rng: &mut Rng) {
        let old = self.edges[index];
        let mut new = old;
        loop {
            new[end] = rng.below(self.nodes as usize) as Node;
            if new == old {
                return;
            }
            let home = self.lattice_position(new);
            let in_place = home.is_some_and(|home| key(self.edges[home]) == key(new));
            if new[0] != new[1] && !in_place && self.moved.insert(key(new)) {
                break;
            }
        }
        // An edge that has moved once cannot be back at its own position.
        if self.lattice_position(old) != Some(index) {
            self.moved.remove(&key(old));
        }
        self.edges[index] = new;
    }

    /// Where the lattice put the edge between two nodes, if it has one.
    #[inline]
    fn lattice_position(&self, [u, v]: Edge) -> Option<usize> {
        let (low, high) = (u.min(v), u.max(v));
        let gap = high - low;
        let (first, distance) = if gap <= self.reach {
            (low, gap)
        } else {
            (high, self.nodes - gap)
        };
        (1..=self.reach)
            .contains(&distance)
            .then(|| first as usize * self.reach as usize + distance as usize - 1)
    }
}

#[inline]
fn key([u, v]: Edge) -> u64 {
    u64::from(u.min(v)) << 32 | u64::from(u.max(v))
}
