//! A rough forecast of a set's polynomial from its degrees, to steer sampling.
//!
//! `ln C(S)` at `x` is taken as a sum over nodes: each adds what a node adds in a tree whose nodes
//! all miss as many others (the Bethe approximation). It is worked out at several `x`, since a small
//! `x` weighs small cliques and a large one the largest, and sampling should serve them all.

use std::borrow::Cow;
use std::ops::AddAssign;

use fearless_simd::prelude::*;
use fearless_simd::{mask16x32, u16x32};

use super::isa::Isa;
use super::set::Set;
use super::solver::Solver;

const POINTS: usize = 8;
const X: [f64; POINTS] = [0.01, 0.05, 0.25, 1.0, 2.5, 6.0, 16.0, 50.0];

/// A set has a core if the variance of its nodes' missing edges passes this share of their mean.
const UNEVEN: f32 = 0.5;
/// Its outskirts miss more than the mean, by this share of the way to the most.
const OUTSKIRTS: f32 = 0.4;
/// Paring stops once the forecast of the largest cliques has fallen by so many bits.
const PAST_THE_CORE: f32 = 3.0;

/// A value at each point: a base-2 logarithm, or a share.
#[derive(Debug, Clone, Copy, Default)]
pub struct Profile([f32; POINTS]);

impl AddAssign<&Profile> for Profile {
    #[inline(always)]
    fn add_assign(&mut self, other: &Profile) {
        self.0 = std::array::from_fn(|at| self.0[at] + other.0[at]);
    }
}

impl Profile {
    #[inline(always)]
    pub fn mean(&self) -> f32 {
        self.0.iter().sum::<f32>() / POINTS as f32
    }

    #[inline(always)]
    pub fn times(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] * other.0[at]))
    }

    /// Turns logarithms into positive shares that add up to 1 at each point.
    #[inline(always)]
    pub fn shares(logarithms: &[Self]) -> Vec<Self> {
        let peak = logarithms.iter().fold([f32::MIN; POINTS], |peak, next| {
            std::array::from_fn(|at| peak[at].max(next.0[at]))
        });
        let relative = |each: &Self| Self(std::array::from_fn(|at| exp2(each.0[at] - peak[at])));
        let mut shares: Vec<Self> = logarithms.iter().map(relative).collect();
        let mut total = Self::default();
        shares.iter().for_each(|share| total += share);
        let inverse = Self(total.0.map(f32::recip));
        shares
            .iter_mut()
            .for_each(|share| *share = share.times(&inverse));
        shares
    }
}

/// `2^power` for `power <= 0`, to within 7%: linear between whole powers, and never zero.
#[inline(always)]
fn exp2(power: f32) -> f32 {
    f32::from_bits(((power.max(-40.0) + 127.0) * (1 << 23) as f32) as u32)
}

/// A set, with how many of it each of its nodes misses, itself included. Any other node has 0.
///
/// Keeping those up to date as nodes leave is several times quicker than counting them again.
#[derive(Clone)]
pub struct Misses<S> {
    pub set: S,
    by_node: Vec<[u16; 32]>,
}

impl<S: Set> Misses<S> {
    /// Of a whole matrix, which must have under 2^16 nodes.
    #[inline(always)]
    pub fn new(solver: &Solver<S>) -> Self {
        let set = solver.everyone();
        let (nodes, mut by_node) = (set.len(), vec![[0; 32]; 2 * set.words().len()]);
        for (node, missed) in by_node.as_flattened_mut()[..nodes].iter_mut().enumerate() {
            *missed = (nodes - solver.neighbours(node).len()) as u16;
        }
        Self { set, by_node }
    }

    #[inline(always)]
    pub fn remove<I: Isa>(&mut self, isa: I, solver: &Solver<S>, gone: &S) {
        self.set.subtract(gone);
        gone.for_each(
            #[inline(always)]
            |node| {
                let words = solver.neighbours(node).words().iter();
                for (halves, &word) in self.by_node.as_chunks_mut::<2>().0.iter_mut().zip(words) {
                    for (half, bits) in halves.iter_mut().zip([word, word >> 32]) {
                        let missed = u16x32::load_array(isa, *half);
                        let is_adjacent = mask16x32::from_bitmask(isa, bits);
                        *half = *is_adjacent.select(missed, missed.saturating_sub(1));
                    }
                }
                self.by_node.as_flattened_mut()[node] = 0;
            },
        );
    }

    /// Takes out the nodes that are adjacent to all the others, and returns their number.
    #[inline(always)]
    pub fn strip_pivots<I: Isa>(&mut self, isa: I) -> usize {
        let pivots = self.set.clone().without(&self.above(isa, 1));
        self.set.subtract(&pivots);
        pivots.for_each(|node| self.by_node.as_flattened_mut()[node] = 0);
        pivots.len()
    }

    /// The first node that misses the most, in a set that is not empty.
    #[inline(always)]
    pub fn least_node<I: Isa>(&self, isa: I) -> usize {
        self.above(isa, self.most() - 1).first().unwrap_or(0)
    }

    /// Sparse outskirts hide a dense core from the forecast. No subset has more cliques than the
    /// set, so they are pared away until the forecast falls, and the highest stands.
    #[inline(always)]
    pub fn forecast<I: Isa>(&self, isa: I, solver: &Solver<S>, forecaster: &Forecaster) -> Profile {
        let (mut best, mut core) = (self.sum(forecaster), Cow::Borrowed(self));
        while let Some(outskirts) = core.outskirts(isa) {
            core.to_mut().remove(isa, solver, &outskirts);
            let next = core.sum(forecaster).0;
            best = Profile(std::array::from_fn(|at| best.0[at].max(next[at])));
            if next[POINTS - 1] < best.0[POINTS - 1] - PAST_THE_CORE {
                break;
            }
        }
        best
    }

    #[inline(always)]
    fn sum(&self, forecaster: &Forecaster) -> Profile {
        let (mut sums, by_node) = ([Profile::default(); 2], self.by_node.as_flattened());
        self.set.for_each(
            #[inline(always)]
            |node| {
                // Two sums by turns halve the wait for each addition.
                sums[0] += &forecaster.by_missing[usize::from(by_node[node]) - 1];
                sums.swap(0, 1);
            },
        );
        let [mut total, other] = sums;
        total += &other;
        total
    }

    #[inline(always)]
    fn outskirts<I: Isa>(&self, isa: I) -> Option<S> {
        let (mut nodes, mut total, mut squares) = (0u32, 0u32, 0u64);
        for &missed in self.by_node.as_flattened() {
            let others = u32::from(missed.saturating_sub(1));
            (nodes, total) = (nodes + u32::from(others > 0), total + others);
            squares += u64::from(others * others);
        }
        let mean = total as f32 / nodes.max(1) as f32;
        if squares as f32 <= (mean + UNEVEN) * total as f32 {
            return None;
        }
        let far = mean + OUTSKIRTS * (f32::from(self.most() - 1) - mean);
        Some(self.above(isa, far as u16 + 1))
    }

    #[inline(always)]
    fn most(&self) -> u16 {
        self.by_node
            .as_flattened()
            .iter()
            .fold(0, |most, &missed| most.max(missed))
    }

    /// The nodes that miss more than so many.
    #[inline(always)]
    fn above<I: Isa>(&self, isa: I, bound: u16) -> S {
        let mut found = self.set.clone();
        for (word, &[low, high]) in found.words_mut().iter_mut().zip(self.by_node.as_chunks().0) {
            let low = u16x32::load_array(isa, low).simd_gt(bound).to_bitmask();
            *word = low | u16x32::load_array(isa, high).simd_gt(bound).to_bitmask() << 32;
        }
        found
    }
}

/// The terms of forecasts.
pub struct Forecaster {
    /// The term of a node that is not adjacent to so many of the others.
    by_missing: Vec<Profile>,
    held: Profile,
}

impl Forecaster {
    /// For sets of up to so many nodes.
    pub fn new(nodes: usize) -> Self {
        let profile = |missing| Profile(X.map(|x| tree_node(missing as f64, x) as f32));
        Self {
            by_missing: (0..=nodes).map(profile).collect(),
            held: Profile(X.map(|x| libm::log2(x) as f32)),
        }
    }

    /// The logarithm of `weight x^held (1 + x)^pivots`.
    #[inline(always)]
    pub fn outside(&self, held: usize, pivots: usize, weight: f64) -> Profile {
        let weight = libm::log2(weight) as f32;
        Profile(std::array::from_fn(|at| {
            weight + held as f32 * self.held.0[at] + pivots as f32 * self.by_missing[0].0[at]
        }))
    }
}

/// The base-2 logarithm, per node, of the independence polynomial of the regular tree at `x`.
fn tree_node(degree: f64, x: f64) -> f64 {
    // The odds that a node is in the set, with one neighbour removed, solve r (1 + r)^(d - 1) = x.
    let (mut low, mut high) = (0.0, x);
    for _ in 0..40 {
        let odds: f64 = (low + high) / 2.0;
        if odds * libm::pow(1.0 + odds, degree - 1.0) < x {
            low = odds;
        } else {
            high = odds;
        }
    }
    let (node, edge) = (
        1.0 + x / libm::pow(1.0 + low, degree),
        (1.0 + 2.0 * low) / ((1.0 + low) * (1.0 + low)),
    );
    libm::log2(node) - degree / 2.0 * libm::log2(edge)
}
