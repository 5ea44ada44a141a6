//! Unbiased estimates of every count, for graphs whose search tree is too large to walk.
//!
//! A root that finishes within a budget is counted exactly. Under each other root, a *beam* of
//! weighted subproblems goes down the tree a level at a time. When it grows too wide it is thinned,
//! and each survivor's weight is divided by its chance of surviving, which keeps the expectation.
//! The chances follow a [`forecast`](super::forecast), which only lowers the variance. Independent
//! replicates give the intervals.
//!
//! Reference: Knuth, "Estimating the Efficiency of Backtrack Programs", Math. Comp. 29, 1975.

use rayon::prelude::*;

use super::counter::{Counter, with_workspace};
use super::counts::{Count, Counts};
use super::forecast::{Forecaster, Profile};
use super::hubs::Prepared;
use super::isa::Isa;
use super::meter::Meter;
use super::set::Set;
use super::solver::Solver;
use super::{Options, pivot, roots};
use crate::graph::{Edge, Node};
use crate::models::Rng;
use crate::{Control, Error, Result};
use num_traits::ToPrimitive;

const REPLICATES: usize = 32;
/// Student's t for a 95% interval from that many.
const T_95: f64 = 2.04;
/// With a wider spread among replicates, relative to their mean, a few rare draws carry the
/// estimate and its interval would not hold.
const WIDEST_SPREAD: f64 = 0.8;
/// A root that takes more steps than this is sampled.
const EXACT_STEPS: u64 = 20_000;
/// Sizes up to this are cheap to count exactly, however hard the graph.
const EXACT_UP_TO: usize = 4;

/// What is known of one count.
#[derive(Debug, Clone, PartialEq)]
pub enum Estimate {
    /// The count itself.
    Exact(Count),
    /// An unbiased estimate, with a 95% interval if the samples can support one.
    Sampled(f64, Option<[f64; 2]>),
}

/// Estimates the count of each size from 2 up to the largest that was met. `samples` is about how
/// many paths down the search tree to follow. The result depends on `seed`, and not on threads.
///
/// # Errors
/// [`Error::Cancelled`] if `control` was told to stop; [`Error::Limit`] past the range of a double.
pub fn estimate(
    nodes: usize,
    edges: &[Edge],
    options: Options,
    (samples, seed): (usize, u64),
    control: &Control,
) -> Result<Vec<Estimate>> {
    let graph = Prepared::new(nodes, edges, control)?;
    let (known, hard) = count_easy_roots(&graph, options, control)?;
    let exact = |counts: &Counts| Vec::from_iter((2..=counts.largest()).map(|k| counts.get(k)));
    if hard.is_empty() {
        return Ok(exact(&known).into_iter().map(Estimate::Exact).collect());
    }
    let max_k = Some(options.max_k.map_or(EXACT_UP_TO, |k| k.min(EXACT_UP_TO)));
    let small = super::count_prepared(&graph, Options { max_k, ..options }, control)?;
    let mut estimates = Vec::from_iter(exact(&small).into_iter().map(Estimate::Exact));
    if small.largest() < EXACT_UP_TO {
        return Ok(estimates);
    }

    let width = samples.div_ceil(REPLICATES) as f32;
    let replicates = sample_hard_roots(&graph, &hard, options, (width, seed), control)?;
    let sizes = replicates.iter().map(Vec::len).max().unwrap_or(0);
    for k in EXACT_UP_TO + 1..sizes.max(known.largest() + 1) {
        let drawn = replicates.iter().map(|sums| sums.get(k).copied().unwrap_or(0.0));
        estimates.push(summarise(known.get(k).to_f64(), &Vec::from_iter(drawn))?);
    }
    Ok(estimates)
}

/// Returns the counts under the easy roots, and the other roots in order.
fn count_easy_roots(
    graph: &Prepared,
    options: Options,
    control: &Control,
) -> Result<(Counts, Vec<Node>)> {
    let shares = roots::share_out(&graph.later, control, |roots| {
        let mut counter = Counter::new(options, control);
        let (mut counts, mut hard) = (Counts::default(), Vec::new());
        for root in roots {
            let root = root?;
            counter.allow_steps(EXACT_STEPS);
            match counter.count_root(graph, root, &mut counts) {
                Err(Error::OutOfSteps) => hard.push(root),
                outcome => outcome?,
            }
        }
        Ok((counts, hard))
    })?;
    let (mut known, mut hard) = (Counts::default(), Vec::new());
    for (counts, roots) in shares {
        known.absorb(&counts);
        hard.extend(roots);
    }
    hard.sort_unstable();
    Ok((known, hard))
}

/// Returns each replicate's estimates, by size, of the cliques under the hard roots.
fn sample_hard_roots(
    graph: &Prepared,
    hard: &[Node],
    options: Options,
    (width, seed): (f32, u64),
    control: &Control,
) -> Result<Vec<Vec<f64>>> {
    let widest = hard.iter().map(|&root| graph.later.of(root).len()).max();
    let forecaster = Forecaster::new(widest.unwrap_or(0));
    let new_counter = || Counter::new(options, control);
    let forecast = |counter: &mut Counter, &root: &Node| {
        control.check()?;
        Ok(counter.forecast_root(graph, root, &forecaster))
    };
    let forecasts: Vec<Profile> = hard.par_iter().map_init(new_counter, forecast).collect::<Result<_>>()?;
    let shares = Profile::shares(&forecasts);

    control.begin(hard.len() as u64);
    let sample = |counter: &mut Counter, (&root, share): (&Node, &Profile)| {
        let mut plan = Plan {
            forecaster: &forecaster,
            interest: share,
            width: width * share.mean(),
            rng: Rng::new(seed ^ u64::from(root).wrapping_mul(0x9E37_79B9_7F4A_7C15)),
        };
        let sums = counter.sample_root(graph, root, &mut plan);
        control.advance(1);
        sums
    };
    // Sums of doubles depend on their order, so the roots are added up in a fixed one.
    let mut replicates = vec![Vec::new(); REPLICATES];
    for (roots, shares) in hard.chunks(1024).zip(shares.chunks(1024)) {
        let found = roots.par_iter().zip(shares).with_max_len(1).map_init(new_counter, sample);
        for sums in found.collect::<Result<Vec<_>>>()? {
            for (total, sum) in replicates.iter_mut().zip(&sums) {
                add_shifted(total, 0, sum.iter().copied());
            }
        }
    }
    Ok(replicates)
}

fn summarise(known: f64, drawn: &[f64]) -> Result<Estimate> {
    let count = drawn.len() as f64;
    let mean = drawn.iter().map(|value| value / count).sum::<f64>();
    if !(known + mean).is_finite() {
        let message = "an estimate passes 1e308. Limit the size with --max-k.";
        return Err(Error::Limit(message.into()));
    }
    let squares: f64 = drawn.iter().map(|value| (value / mean - 1.0) * (value / mean - 1.0)).sum();
    let spread = (squares / (count - 1.0)).sqrt();
    // The draws lean to the right, so the interval is symmetric in the logarithm.
    let factor = libm::exp(T_95 * spread / count.sqrt() + 1e-12);
    let interval = [known + mean / factor, known + mean * factor];
    Ok(Estimate::Sampled(known + mean, (spread <= WIDEST_SPREAD).then_some(interval)))
}

fn add_shifted(total: &mut Vec<f64>, shift: usize, terms: impl Iterator<Item = f64>) {
    for (k, term) in (shift..).zip(terms) {
        if total.len() <= k {
            total.resize(k + 1, 0.0);
        }
        total[k] += term;
    }
}

/// How one root is sampled.
struct Plan<'a> {
    forecaster: &'a Forecaster,
    /// The root's share of the whole graph's cliques, at each range of sizes.
    interest: &'a Profile,
    /// The width of the beam. Below 1, it is the chance that a replicate visits this root at all.
    width: f32,
    rng: Rng,
}

/// A subproblem, which stands for `weight x^held (1 + x)^pivots C(set)`.
struct Branch<S> {
    set: S,
    held: usize,
    pivots: usize,
    weight: f64,
    least_node: usize,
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
    fn forecast_root(&mut self, graph: &Prepared, root: Node, forecaster: &Forecaster) -> Profile {
        let members = graph.later.of(root);
        with_workspace!(self, members.len(), |isa, space| {
            let rows = space.solver.reset(members.len());
            self.finder.fill(isa, members, graph, rows);
            let mut forecast = Profile::default();
            for row in rows.iter() {
                forecast += forecaster.node(members.len() - 1 - Set::len(row));
            }
            forecast
        })
    }

    fn sample_root(&mut self, graph: &Prepared, root: Node, plan: &mut Plan) -> Result<Vec<Vec<f64>>> {
        let members = graph.later.of(root);
        let terms = self.terms(members.len(), 1) + 1;
        let mut replicates = vec![Vec::new(); REPLICATES];
        with_workspace!(self, members.len(), |isa, space| {
            let (solver, meter) = (&mut space.solver, &mut self.meter);
            self.finder.fill(isa, members, graph, solver.reset(members.len()));
            for sums in &mut replicates {
                let chance = f64::from(plan.width).clamp(0.05, 1.0);
                if plan.rng.unit() < chance {
                    let mut beam = Beam::new(terms);
                    beam.run(isa, meter, solver, plan, 1.0 / chance)?;
                    *sums = beam.total();
                }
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
        self.push(solver, plan.forecaster, solver.everyone(), (1, 0, weight));
        while !self.branches.is_empty() {
            meter.charge(0)?;
            self.thin(plan);
            for mut branch in std::mem::take(&mut self.branches) {
                let Branch { held, pivots, weight, least_node, .. } = branch;
                if branch.set.len() <= pivot::CAPACITY || held + 3 >= self.terms {
                    let found = solver.count(isa, meter, &branch.set, self.terms - held)?;
                    let found = found.iter().map(|term| weight * term.to_f64().unwrap_or(f64::INFINITY));
                    if self.finished.len() <= pivots {
                        self.finished.resize(pivots + 1, Vec::new());
                    }
                    add_shifted(&mut self.finished[pivots], held, found.take_while(|&term| term > 0.0));
                    continue;
                }
                branch.set.toggle(least_node);
                let inside = branch.set.and(solver.neighbours(least_node));
                self.push(solver, plan.forecaster, inside, (held + 1, pivots, weight));
                self.push(solver, plan.forecaster, branch.set, (held, pivots, weight));
            }
        }
        Ok(())
    }

    /// Adds a subproblem, with its pivots stripped and its forecast made.
    #[inline(always)]
    fn push(
        &mut self,
        solver: &Solver<S>,
        forecaster: &Forecaster,
        whole: S,
        (held, mut pivots, weight): (usize, usize, f64),
    ) {
        let (nodes, mut set, mut least) = (whole.len(), whole.clone(), (0, 0));
        let mut forecast = forecaster.outside(held, pivots, weight);
        whole.for_each(
            #[inline(always)]
            |node| {
                let missing = nodes - 1 - solver.neighbours(node).shared(&whole);
                forecast += forecaster.node(missing);
                least = least.max((missing, node));
                if missing == 0 {
                    set.toggle(node);
                    pivots += 1;
                }
            },
        );
        let least_node = least.1;
        self.branches.push(Branch { set, held, pivots, weight, least_node, forecast });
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
            let share = shares.next().map_or(0.0, |share| share.times(plan.interest).mean());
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
