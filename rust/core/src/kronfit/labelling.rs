//! Samples which row of the Kronecker power each node stands for.
//!
//! A sweep pairs every label with the one that differs from it by a mask, and offers each pair a
//! swap. Most masks have one bit or two: such swaps are taken far more often than those of two
//! random nodes, which are nearly always refused where either has many neighbours.

use std::cmp::Reverse;

use super::likelihood::{ByClass, slot};
use crate::graph::{Edge, Lists, Node, neighbours};
use crate::models::Rng;
use crate::{Control, Result};

pub struct Labelling {
    levels: u32,
    /// Each node's neighbours; or if directed, the ends of its arcs out, and of its arcs in.
    sides: Vec<Lists<Node>>,
    label_of: Vec<Node>,
    node_at: Vec<Node>,
}

impl Labelling {
    /// Gives the nodes of highest degree the labels with the fewest ones.
    pub fn by_degree(levels: u32, edges: &[Edge], directed: bool, rng: &mut Rng) -> Self {
        let size = 1usize << levels;
        let sides = if directed {
            let from = |end: usize| edges.iter().map(move |arc| (arc[end], arc[1 - end]));
            vec![Lists::group(size, from(0)), Lists::group(size, from(1))]
        } else {
            vec![neighbours(size, edges)]
        };
        let mut nodes: Vec<Node> = (0..size).map(|node| node as Node).collect();
        let mut labels = nodes.clone();
        (1..size).for_each(|last| labels.swap(last, rng.below(last + 1)));
        labels.sort_by_key(|label| label.count_ones());
        nodes.sort_by_cached_key(|&node| {
            Reverse(sides.iter().map(|side| side.of(node).len()).sum::<usize>())
        });
        let (mut label_of, mut node_at) = (vec![0; size], vec![0; size]);
        for (node, label) in nodes.into_iter().zip(labels) {
            (label_of[node as usize], node_at[label as usize]) = (label, node);
        }
        Self {
            levels,
            sides,
            label_of,
            node_at,
        }
    }

    /// The edges, as pairs of labels.
    pub fn relabel(&self, edges: &[Edge]) -> impl Iterator<Item = Edge> {
        edges
            .iter()
            .map(|edge| edge.map(|end| self.label_of[end as usize]))
    }

    /// Offers every node one swap.
    pub fn sweep(
        &mut self,
        odds: &[ByClass<f32>; 2],
        rng: &mut Rng,
        control: &Control,
    ) -> Result<()> {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("popcnt") {
            #[target_feature(enable = "popcnt")]
            fn sweep(
                this: &mut Labelling,
                odds: &[ByClass<f32>; 2],
                rng: &mut Rng,
                control: &Control,
            ) -> Result<()> {
                this.offer_swaps(odds, rng, control)
            }
            // SAFETY: the processor has the instruction.
            return unsafe { sweep(self, odds, rng, control) };
        }
        self.offer_swaps(odds, rng, control)
    }

    #[inline(always)]
    fn offer_swaps(
        &mut self,
        odds: &[ByClass<f32>; 2],
        rng: &mut Rng,
        control: &Control,
    ) -> Result<()> {
        let mask = self.mask(rng);
        let lowest = mask.isolate_lowest_one();
        for half in 0..(self.node_at.len() / 2) as Node {
            control.check()?;
            let first = (half & !(lowest - 1)) << 1 | half & (lowest - 1);
            let second = first ^ mask;
            let (u, v) = (self.node_at[first as usize], self.node_at[second as usize]);
            let gain = self.gain(u, first, second, odds) + self.gain(v, second, first, odds);
            if gain >= 0.0 || rng.coin(f64::from(libm::expf(gain))) {
                self.node_at.swap(first as usize, second as usize);
                self.label_of.swap(u as usize, v as usize);
            }
        }
        Ok(())
    }

    fn mask(&self, rng: &mut Rng) -> Node {
        let mut bit = || 1 << rng.below(self.levels as usize);
        let (first, second) = (bit(), bit());
        match rng.below(8) {
            0 => 1 + rng.below(self.node_at.len() - 1) as Node,
            1..4 => first | second,
            _ => first,
        }
    }

    /// What a node's edges add to the log-likelihood as it trades label `old` for `new`.
    #[inline(always)]
    fn gain(&self, node: Node, old: Node, new: Node, odds: &[ByClass<f32>; 2]) -> f32 {
        let mut gain = 0.0;
        for (side, odds) in self.sides.iter().zip(odds) {
            for &neighbour in side.of(node) {
                let label = self.label_of[neighbour as usize];
                gain += if label == new {
                    // The edge between the two turns round, and each end counts half of that.
                    (odds[slot(new, old)] - odds[slot(old, new)]) / 2.0
                } else {
                    odds[slot(new, label)] - odds[slot(old, label)]
                };
            }
        }
        gain
    }
}
