//! The small-world model as igraph defines it: a ring lattice in which each end of each edge moves,
//! with probability p, to a uniform node that makes no loop or repeat (perhaps the same one).
//!
//! The edges take their turns in another order than igraph's, which shows only in a dense ring.
//! They are grouped by the end that stays, so two short lists say whether a pair is linked. In a
//! dense ring a bit matrix says it, and finds the few nodes that an end can still move to.
//!
//! Reference: Watts and Strogatz, Nature 393, 440 (1998).

use std::ops::Range;

use super::random::Coins;
use super::{Rng, erdos_renyi, probability, room_for, unpack, whole};
use crate::graph::{Edge, Node};
use crate::{Control, Error, Result};

/// Takes `[neighbours, p]`, where `neighbours` counts those on each side.
pub fn sample(values: &[f64], nodes: Node, rng: &mut Rng, control: &Control) -> Result<Vec<Edge>> {
    /// Up to here the matrix takes at most 32 bytes an edge.
    const NODES_PER_REACH: u64 = 256;
    let [reach, p] = unpack(values)?;
    let (reach, p) = (whole(reach)?, probability(p)?);
    if reach >= u64::from(nodes / 2) {
        // The lattice is complete, so no edge has anywhere to go.
        return erdos_renyi::gnp(&[1.0], nodes, rng, control);
    }
    let total = f64::from(nodes) * reach as f64;
    if total > f64::from(u32::MAX) {
        return Err(Error::Limit(format!("a ring cannot have {total} edges")));
    }
    let mut edges = room_for(total)?;
    let mut ring = Ring::lattice(nodes, reach as Node);
    let mut matrix = (u64::from(nodes) <= NODES_PER_REACH * reach).then(|| Matrix::of(&ring));
    ring.move_far_ends(Coins::new(p), matrix.as_mut(), rng, control)?;
    ring = ring.turned();
    ring.move_far_ends(Coins::new(p), matrix.as_mut(), rng, control)?;
    ring.edges().for_each(|edge| edges.push(edge));
    Ok(edges)
}

/// Edges, listed by their near ends.
struct Ring {
    starts: Vec<u32>,
    far: Vec<Node>,
}

impl Ring {
    fn lattice(nodes: Node, reach: Node) -> Self {
        let mut far = Vec::with_capacity((nodes * reach) as usize);
        for u in 0..nodes {
            let to_wrap = nodes - u;
            far.extend((1..=reach).map(|d| if d < to_wrap { u + d } else { d - to_wrap }));
        }
        let starts = (0..=nodes).map(|u| u * reach).collect();
        Self { starts, far }
    }

    fn nodes(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    fn span(&self, near: Node) -> Range<usize> {
        self.starts[near as usize] as usize..self.starts[near as usize + 1] as usize
    }

    fn edges(&self) -> impl Iterator<Item = Edge> {
        (0..self.nodes() as Node).flat_map(|u| self.far[self.span(u)].iter().map(move |&v| [u, v]))
    }

    /// The same edges, with their near and far ends exchanged.
    fn turned(self) -> Self {
        let mut starts = vec![0; self.starts.len()];
        self.far.iter().for_each(|&v| starts[v as usize] += 1);
        (1..starts.len()).for_each(|v| starts[v] += starts[v - 1]);
        let mut far = vec![0; self.far.len()];
        self.edges().for_each(|[u, v]| {
            starts[v as usize] -= 1;
            far[starts[v as usize] as usize] = u;
        });
        Self { starts, far }
    }

    fn move_far_ends(
        &mut self,
        coins: Coins,
        mut matrix: Option<&mut Matrix>,
        rng: &mut Rng,
        control: &Control,
    ) -> Result<()> {
        let (mut near, mut next) = (0, 0);
        while let Some(head) = coins.next_head(next, self.far.len() as u64, rng) {
            control.check()?;
            while u64::from(self.starts[near as usize + 1]) <= head {
                near += 1;
            }
            let old = self.far[head as usize];
            self.far[head as usize] = match &mut matrix {
                Some(matrix) => matrix.move_end(near, old, rng),
                None => self.free_end(near, old, rng),
            };
            next = head + 1;
        }
        Ok(())
    }

    #[inline]
    fn free_end(&self, near: Node, old: Node, rng: &mut Rng) -> Node {
        let lists = |u, v| self.far[self.span(u)].contains(&v);
        loop {
            let new = rng.below(self.nodes()) as Node;
            if new == old || !(new == near || lists(near, new) || lists(new, near)) {
                return new;
            }
        }
    }
}

/// A bit for each pair, set if the two could take a new edge.
struct Matrix {
    nodes: usize,
    free: Vec<u64>,
}

impl Matrix {
    fn of(ring: &Ring) -> Self {
        let nodes = ring.nodes();
        let mut row = vec![u64::MAX; nodes.div_ceil(64)];
        row[(nodes - 1) / 64] >>= 63 - (nodes - 1) % 64;
        let free = row.repeat(nodes);
        let mut matrix = Self { nodes, free };
        (0..nodes as Node).for_each(|u| matrix.flip_bit(u, u));
        ring.edges().for_each(|[u, v]| matrix.flip(u, v));
        matrix
    }

    fn flip_bit(&mut self, u: Node, v: Node) {
        self.free[u as usize * self.nodes.div_ceil(64) + v as usize / 64] ^= 1 << (v % 64);
    }

    fn flip(&mut self, u: Node, v: Node) {
        self.flip_bit(u, v);
        self.flip_bit(v, u);
    }

    fn move_end(&mut self, near: Node, old: Node, rng: &mut Rng) -> Node {
        self.flip(near, old);
        let new = self.free_end(near, rng) as Node;
        self.flip(near, new);
        new
    }

    /// Guesses until the misses have cost about as much as reading the row.
    fn free_end(&self, near: Node, rng: &mut Rng) -> usize {
        let words = self.nodes.div_ceil(64);
        let row = &self.free[near as usize * words..][..words];
        let mut guesses = (0..words).map(|_| rng.below(self.nodes));
        if let Some(node) = guesses.find(|node| row[node / 64] >> (node % 64) & 1 == 1) {
            return node;
        }
        let ones = |word: &u64| word.count_ones() as usize;
        let (mut rank, mut at) = (rng.below(row.iter().map(ones).sum()), 0);
        while rank >= ones(&row[at]) {
            rank -= ones(&row[at]);
            at += 1;
        }
        let word = (0..rank).fold(row[at], |word, _| word & (word - 1));
        at * 64 + word.trailing_zeros() as usize
    }
}
