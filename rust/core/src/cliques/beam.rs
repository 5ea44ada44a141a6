//! Samples the search tree under one root.
//!
//! A *beam* of weighted subproblems goes down the tree a level at a time. When it grows too wide it
//! is thinned, and each survivor's weight is divided by its chance of surviving, which keeps the
//! expectation. The chances follow a [`forecast`](super::forecast), which only lowers the variance.
//!
//! Reference: Knuth, "Estimating the Efficiency of Backtrack Programs", Math. Comp. 29, 1975.

use num_traits::ToPrimitive;

use super::counter::{Counter, with_workspace};
use super::forecast::{Forecaster, Misses, Profile};
use super::hubs::Prepared;
use super::isa::Isa;
use super::meter::Meter;
use super::pivot;
use super::set::Set;
use super::solver::Solver;
use crate::Result;
use crate::graph::Node;
use crate::models::Rng;

/// The number of independent walks.
pub const REPLICATES: usize = 32;

/// `total += x^shift terms`.
pub fn add_shifted(total: &mut Vec<f64>, shift: usize, terms: impl Iterator<Item = f64>) {
    for (k, term) in (shift..).zip(terms) {
        if total.len() <= k {
            total.resize(k + 1, 0.0);
        }
        total[k] += term;
    }
}

/// How one root is sampled.
pub struct Plan<'a> {
    pub forecaster: &'a Forecaster,
    /// The root's share of the whole graph's cliques, at each range of sizes.
    pub interest: &'a Profile,
    /// The width of the beam. Below 1, it is the chance that a replicate visits this root at all.
    pub width: f32,
    pub rng: Rng,
}

/// A subproblem, which stands for `weight x^held (1 + x)^pivots C(set)`.
struct Branch<S> {
    misses: Misses<S>,
    held: usize,
    pivots: usize,
    weight: f64,
    forecast: Profile,
}

/// One replicate's walk under one root.
struct Beam<S> {
    branches: Vec<Branch<S>>,
    /// The finished subproblems' polynomials, by their number of pivots.
    finished: Vec<Vec<f64>>,
    /// The most coefficients wanted.
    terms: usize,
}

impl Counter<'_> {
    pub(super) fn forecast_root(
        &mut self,
        graph: &Prepared,
        root: Node,
        forecaster: &Forecaster,
    ) -> Profile {
        let members = graph.later.of(root);
        with_workspace!(self, members.len(), |isa, space| {
            let solver = &mut space.solver;
            self.finder
                .fill(isa, members, graph, solver.reset(members.len()));
            Misses::new(solver).forecast(isa, solver, forecaster)
        })
    }

    /// Returns each plan's estimates, by size, of the cliques whose first node is `root`.
    pub(super) fn sample_root<'p>(
        &mut self,
        graph: &Prepared,
        root: Node,
        plans: impl Iterator<Item = Plan<'p>>,
    ) -> Result<Vec<Vec<f64>>> {
        let members = graph.later.of(root);
        let terms = self.terms(members.len(), 1) + 1;
        let mut replicates = Vec::new();
        with_workspace!(self, members.len(), |isa, space| {
            let (solver, meter) = (&mut space.solver, &mut self.meter);
            self.finder
                .fill(isa, members, graph, solver.reset(members.len()));
            for mut plan in plans {
                let (mut beam, chance) = (Beam::new(terms), f64::from(plan.width).clamp(0.05, 1.0));
                if plan.rng.unit() < chance {
                    beam.run(isa, meter, solver, &mut plan, 1.0 / chance)?;
                }
                replicates.push(beam.total());
            }
            Ok(replicates)
        })
    }
}

impl<S: Set> Beam<S> {
    fn new(terms: usize) -> Self {
        Self {
            branches: Vec::new(),
            finished: Vec::new(),
            terms,
        }
    }

    #[inline(always)]
    fn run<I: Isa>(
        &mut self,
        isa: I,
        meter: &mut Meter,
        solver: &mut Solver<S>,
        plan: &mut Plan,
        weight: f64,
    ) -> Result<()> {
        self.push(
            isa,
            solver,
            plan.forecaster,
            Misses::new(solver),
            (1, 0, weight),
        );
        while !self.branches.is_empty() {
            meter.charge(0)?;
            self.thin(plan);
            for branch in std::mem::take(&mut self.branches) {
                let Branch {
                    held,
                    pivots,
                    weight,
                    mut misses,
                    ..
                } = branch;
                if misses.set.len() <= pivot::CAPACITY || held + 3 >= self.terms {
                    let found = solver.count(isa, meter, &misses.set, self.terms - held)?;
                    let found = found
                        .iter()
                        .map(|term| weight * term.to_f64().unwrap_or(f64::INFINITY));
                    if self.finished.len() <= pivots {
                        self.finished.resize(pivots + 1, Vec::new());
                    }
                    add_shifted(
                        &mut self.finished[pivots],
                        held,
                        found.take_while(|&term| term > 0.0),
                    );
                    continue;
                }
                let (least_node, mut inside) = (misses.least_node(isa), misses.clone());
                let mut gone = misses.set.clone().without(solver.neighbours(least_node));
                inside.remove(isa, solver, &gone);
                self.push(
                    isa,
                    solver,
                    plan.forecaster,
                    inside,
                    (held + 1, pivots, weight),
                );
                gone.words_mut().fill(0);
                gone.toggle(least_node);
                misses.remove(isa, solver, &gone);
                self.push(isa, solver, plan.forecaster, misses, (held, pivots, weight));
            }
        }
        Ok(())
    }

    /// Adds a subproblem, with its pivots stripped and its forecast made.
    #[inline(always)]
    fn push<I: Isa>(
        &mut self,
        isa: I,
        solver: &Solver<S>,
        forecaster: &Forecaster,
        mut misses: Misses<S>,
        (held, pivots, weight): (usize, usize, f64),
    ) {
        let pivots = pivots + misses.strip_pivots(isa);
        let mut forecast = forecaster.outside(held, pivots, weight);
        forecast += &misses.forecast(isa, solver, forecaster);
        self.branches.push(Branch {
            misses,
            held,
            pivots,
            weight,
            forecast,
        });
    }

    /// Keeps about `plan.width` branches, each with a chance in proportion to its share.
    #[inline(always)]
    fn thin(&mut self, plan: &mut Plan) {
        let width = plan.width.max(1.0);
        if self.branches.len() as f32 <= width {
            return;
        }
        let forecasts = Vec::from_iter(self.branches.iter().map(|branch| branch.forecast));
        let shares = Profile::shares(&forecasts);
        let scale = width / plan.interest.mean();
        // One random start for all the draws keeps their number steady.
        let (mut position, mut shares) = (plan.rng.unit(), shares.iter());
        self.branches.retain_mut(|branch| {
            let share = shares
                .next()
                .map_or(0.0, |share| share.times(plan.interest).mean());
            // The floor keeps every branch possible, whatever the forecast says.
            let chance = f64::from(scale * share).clamp(0.01, 1.0);
            branch.weight /= chance;
            position += chance;
            let kept = position >= 1.0;
            position -= f64::from(u8::from(kept));
            kept
        });
    }

    /// Multiplies out the pivots, by Horner's rule.
    fn total(self) -> Vec<f64> {
        let mut total = Vec::new();
        for row in self.finished.into_iter().rev() {
            let before = total.clone();
            add_shifted(&mut total, 1, before.into_iter());
            add_shifted(&mut total, 0, row.into_iter());
        }
        total.truncate(self.terms);
        total
    }
}
