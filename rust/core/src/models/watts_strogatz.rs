//! The small-world model as igraph defines it: a ring lattice in which each end of each edge moves,
//! with probability p, to a uniform node that makes no loop or repeat (perhaps the same one).
//!
//! The edges take their turns in another order than igraph's, which shows only in a dense ring.
//! Only moved edges are hashed: where a lattice edge stands in the list follows from its ends.
//!
//! Reference: Watts and Strogatz, Nature 393, 440 (1998).

use std::hash::BuildHasher;

use hashbrown::hash_table::Entry;
use hashbrown::{DefaultHashBuilder, HashTable};

use super::random::Coins;
use super::{Rng, erdos_renyi, probability, room_for, unpack, whole};
use crate::graph::{Edge, Node};
use crate::{Control, Error, Result};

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
    /// The positions of the edges that have moved. When one moves again, its old entry matches nothing.
    moved: HashTable<u32>,
    hasher: DefaultHashBuilder,
}

impl Ring {
    fn new(nodes: Node, reach: Node, p: f64) -> Result<Self> {
        let total = f64::from(nodes) * f64::from(reach);
        if total > f64::from(u32::MAX) {
            return Err(Error::Limit(format!("a ring cannot have {total} edges")));
        }
        let mut edges = room_for(total)?;
        for u in 0..nodes {
            let to_wrap = nodes - u;
            edges.extend((1..=reach).map(|d| [u, if d < to_wrap { u + d } else { d - to_wrap }]));
        }
        let moved = HashTable::with_capacity((2.0 * total * p) as usize);
        Ok(Self {
            nodes,
            reach,
            edges,
            moved,
            hasher: DefaultHashBuilder::default(),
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
            let holds_new = |position: usize| key(self.edges[position]) == key(new);
            if new[0] == new[1] || self.lattice_position(new).is_some_and(holds_new) {
                continue;
            }
            let hash = |edge| self.hasher.hash_one(key(edge));
            let rehash = |&position: &u32| hash(self.edges[position as usize]);
            let entry =
                self.moved
                    .entry(hash(new), |&position| holds_new(position as usize), rehash);
            if let Entry::Vacant(vacancy) = entry {
                vacancy.insert(index as u32);
                self.edges[index] = new;
                return;
            }
        }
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
