//! Unbiased estimates of every count, for graphs whose search tree is too large to walk.
//!
//! A root that finishes within a budget is counted exactly. The others share the samples by their
//! forecasts, and each is walked by a [`beam`](super::beam). Independent replicates of all the
//! walks give the intervals.

use std::ops::Range;
use std::sync::OnceLock;

use rayon::prelude::*;

use super::beam::{Plan, REPLICATES, add_shifted};
use super::counts::{Count, Counts};
use super::forecast::{Forecaster, Profile};
use super::hubs::Prepared;
use super::{Counter, Options, roots};
use crate::graph::{Edge, Node};
use crate::models::Rng;
use crate::statistics::student_t;
use crate::{Control, Error, Result};

/// With a wider spread among replicates, relative to their mean, a few rare draws carry the
/// estimate and its interval would not hold.
const WIDEST_SPREAD: f64 = 0.8;
/// Rare large draws are often missed, which lowers the mean and the spread together. So the upper
/// end of an interval reaches further, by this many times the spread.
const SKEW_ALLOWANCE: f64 = 3.0;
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

/// A graph whose easy roots are counted, and whose hard ones can be sampled.
pub struct Estimator {
    graph: Prepared,
    options: Options,
    known: Counts,
    /// Each hard root, with its share of their cliques.
    hard: Vec<(Node, Profile)>,
    forecaster: Forecaster,
    /// The exact counts of the small sizes, once they are needed.
    small: OnceLock<Counts>,
}

impl Estimator {
    /// `edges` may hold repeats and loops.
    ///
    /// # Errors
    /// [`Error::Cancelled`] if `control` was told to stop; [`Error::Limit`] past the range of a
    /// double.
    pub fn new(nodes: usize, edges: &[Edge], options: Options, control: &Control) -> Result<Self> {
        let graph = Prepared::new(nodes, edges, options, control)?;
        let (known, hard) = count_easy_roots(&graph, options, control)?;
        if !hard.is_empty() {
            (2..=known.largest()).try_for_each(|k| within_range(known.get(k).to_f64()))?;
        }
        let widest = hard.iter().map(|&root| graph.later.of(root).len()).max();
        if widest > Some(u16::MAX.into()) {
            return Err(Error::Limit(
                "a dense part has over 65,535 nodes, which is the limit for estimates.".into(),
            ));
        }
        let forecaster = Forecaster::new(widest.unwrap_or(0));
        let forecast = |counter: &mut Counter, &root: &Node| {
            control.check()?;
            Ok(counter.forecast_root(&graph, root, &forecaster))
        };
        let forecasts = hard
            .par_iter()
            .map_init(|| Counter::new(options, control), forecast);
        let shares = Profile::shares(&forecasts.collect::<Result<Vec<_>>>()?);
        Ok(Self {
            graph,
            options,
            known,
            hard: hard.into_iter().zip(shares).collect(),
            forecaster,
            small: OnceLock::new(),
        })
    }

    /// Whether there is anything to sample.
    pub fn samples(&self) -> bool {
        !self.hard.is_empty() && self.options.max_k.is_none_or(|k| k > EXACT_UP_TO)
    }

    /// Returns these replicates' estimates, by size, of the cliques under the hard roots. All the
    /// [`REPLICATES`] together follow about `samples` paths down the search tree. A replicate
    /// depends on its number and on `seed`, and not on threads or on the others.
    ///
    /// # Errors
    /// [`Error::Cancelled`] if `control` was told to stop.
    pub fn sample(
        &self,
        replicates: Range<usize>,
        (samples, seed): (usize, u64),
        control: &Control,
    ) -> Result<Vec<Vec<f64>>> {
        let mut totals = vec![Vec::new(); replicates.len()];
        let width = samples.div_ceil(REPLICATES) as f32;
        control.begin(self.hard.len() as u64);
        let sample = |counter: &mut Counter, (root, share): &(Node, Profile)| {
            let plans = replicates.clone().map(|replicate| {
                let stream = u64::from(*root) * REPLICATES as u64 + replicate as u64;
                Plan {
                    forecaster: &self.forecaster,
                    interest: share,
                    width: width * share.mean(),
                    rng: Rng::new(seed ^ stream.wrapping_mul(0x9E37_79B9_7F4A_7C15)),
                }
            });
            let sums = counter.sample_root(&self.graph, *root, plans);
            control.advance(1);
            sums
        };
        // Sums of doubles depend on their order, so the roots are added up in a fixed one.
        for roots in self.hard.chunks(1024).filter(|_| self.samples()) {
            let found = roots
                .par_iter()
                .with_max_len(1)
                .map_init(|| Counter::new(self.options, control), sample);
            for sums in found.collect::<Result<Vec<_>>>()? {
                for (total, sum) in totals.iter_mut().zip(&sums) {
                    add_shifted(total, 0, sum.iter().copied());
                }
            }
        }
        Ok(totals)
    }

    /// Returns what the replicates say of each size, from 2 up to the largest that was met.
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn summarise(&self, replicates: &[Vec<f64>], control: &Control) -> Result<Vec<Estimate>> {
        let exact = |counts: &Counts| {
            Vec::from_iter((2..=counts.largest()).map(|k| Estimate::Exact(counts.get(k))))
        };
        if self.hard.is_empty() {
            return Ok(exact(&self.known));
        }
        let mut estimates = exact(self.small(control)?);
        if estimates.len() + 1 < EXACT_UP_TO || !self.samples() {
            return Ok(estimates);
        }
        let sizes = replicates.iter().map(Vec::len).max().unwrap_or(0);
        // One size at least is listed as sampled, to show that larger cliques may have been missed.
        for k in EXACT_UP_TO + 1..sizes.max(self.known.largest() + 1).max(EXACT_UP_TO + 2) {
            let drawn = replicates
                .iter()
                .map(|sums| sums.get(k).copied().unwrap_or(0.0));
            estimates.push(summarise(
                self.known.get(k).to_f64(),
                &Vec::from_iter(drawn),
            )?);
        }
        Ok(estimates)
    }

    fn small(&self, control: &Control) -> Result<&Counts> {
        if let Some(small) = self.small.get() {
            return Ok(small);
        }
        let most = self
            .options
            .max_k
            .map_or(EXACT_UP_TO, |k| k.min(EXACT_UP_TO));
        let options = Options {
            max_k: Some(most),
            ..self.options
        };
        let count = |&(root, _): &(Node, Profile), counter: &mut Counter| {
            let mut counts = Counts::default();
            counter
                .count_root(&self.graph, root, &mut counts)
                .map(|()| counts)
        };
        let found = self.hard.par_iter().map_init(
            || Counter::new(options, control),
            |counter, root| count(root, counter),
        );
        let mut small = self.known.up_to(most);
        found
            .collect::<Result<Vec<_>>>()?
            .iter()
            .for_each(|counts| small.absorb(counts));
        Ok(self.small.get_or_init(|| small))
    }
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

fn within_range(estimate: f64) -> Result<()> {
    let message = "an estimate passes 1e308. Limit the size with --max-k.";
    let refusal = || Error::Limit(message.into());
    estimate.is_finite().then_some(()).ok_or_else(refusal)
}

fn summarise(known: f64, drawn: &[f64]) -> Result<Estimate> {
    let count = drawn.len() as f64;
    let mean = drawn.iter().map(|value| value / count).sum::<f64>();
    within_range(known + mean)?;
    let squares: f64 = drawn
        .iter()
        .map(|value| (value / mean - 1.0) * (value / mean - 1.0))
        .sum();
    let spread = (squares / (count - 1.0)).sqrt();
    let below = student_t(drawn.len() - 1) * spread / count.sqrt() + 1e-12;
    let above = below * (1.0 + SKEW_ALLOWANCE * spread);
    let interval = [-below, above].map(|reach| known + mean * libm::exp(reach));
    Ok(Estimate::Sampled(
        known + mean,
        (spread <= WIDEST_SPREAD).then_some(interval),
    ))
}
