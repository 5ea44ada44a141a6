//! A rough forecast of a set's polynomial from its degrees, to steer sampling.
//!
//! `ln C(S)` at `x` is taken as a sum over nodes: each adds what a node adds in a tree whose nodes
//! all miss as many others (the Bethe approximation). It is worked out at several `x`, since a small
//! `x` weighs small cliques and a large one the largest, and sampling should serve them all.

use std::ops::AddAssign;

const POINTS: usize = 8;
const X: [f64; POINTS] = [0.05, 0.15, 0.4, 1.0, 2.5, 6.0, 16.0, 50.0];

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

/// The terms of forecasts.
pub struct Forecaster {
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

    /// The term of a node that is not adjacent to `missing` of the others.
    #[inline(always)]
    pub fn node(&self, missing: usize) -> &Profile {
        &self.by_missing[missing]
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
