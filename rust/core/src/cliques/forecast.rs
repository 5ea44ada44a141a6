//! A rough forecast of a set's polynomial from its degrees, to steer sampling.
//!
//! `ln C(S)` at `x` is taken as a sum over nodes: each adds what a node adds in a tree whose nodes
//! all miss as many others (the Bethe approximation). It is worked out at several `x`, since a small
//! `x` weighs small cliques and a large one the largest, and sampling should serve them all.

use std::ops::AddAssign;

use super::set::Set;
use super::solver::Solver;

const POINTS: usize = 8;
const X: [f64; POINTS] = [0.05, 0.15, 0.4, 1.0, 2.5, 6.0, 16.0, 50.0];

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

/// What a set's degrees say of it.
pub struct Outlook<S> {
    pub forecast: Profile,
    /// The nodes that are adjacent to all the others.
    pub pivots: S,
    pub least_node: usize,
}

impl<S: Set> Outlook<S> {
    /// Sparse outskirts hide a dense core from the forecast. No subset has more cliques than the
    /// set, so they are pared away until the forecast falls, and the highest stands.
    #[inline(always)]
    pub fn of(solver: &Solver<S>, forecaster: &Forecaster, set: &S) -> Self {
        let (mut outlook, mut core) = Self::survey(solver, forecaster, set);
        while let Some(set) = core {
            let inner;
            (inner, core) = Self::survey(solver, forecaster, &set);
            let (best, next) = (outlook.forecast.0, inner.forecast.0);
            outlook.forecast = Profile(std::array::from_fn(|at| best[at].max(next[at])));
            if next[POINTS - 1] < best[POINTS - 1] - PAST_THE_CORE {
                break;
            }
        }
        outlook
    }

    /// Also returns the set without its outskirts, if it has any.
    #[inline(always)]
    fn survey(solver: &Solver<S>, forecaster: &Forecaster, set: &S) -> (Self, Option<S>) {
        let (nodes, mut forecast, mut least) = (set.len(), Profile::default(), (0, 0));
        let (mut pivots, mut total, mut squares) = (set.clone().without(set), 0, 0);
        let missing = |node| nodes - 1 - solver.neighbours(node).shared(set);
        set.for_each(
            #[inline(always)]
            |node| {
                let missing = missing(node);
                forecast += forecaster.node(missing);
                least = least.max((missing, node));
                (total, squares) = (total + missing, squares + missing * missing);
                if missing == 0 {
                    pivots.toggle(node);
                }
            },
        );
        let (most, least_node) = least;
        let mean = total as f32 / (nodes - pivots.len()).max(1) as f32;
        let mut core = None;
        if squares as f32 > (mean + UNEVEN) * total as f32 {
            let (core, far) = (
                core.insert(set.clone()),
                mean + OUTSKIRTS * (most as f32 - mean),
            );
            set.for_each(
                #[inline(always)]
                |node| {
                    if missing(node) as f32 > far {
                        core.toggle(node);
                    }
                },
            );
        }
        let outlook = Self {
            forecast,
            pivots,
            least_node,
        };
        (outlook, core)
    }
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
