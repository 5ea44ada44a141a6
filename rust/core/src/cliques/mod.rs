//! Exact k-clique counts, without listing the cliques.
//!
//! A node set `S` is treated as its polynomial `C(S)`, whose coefficient of `x^k` is the number of
//! k-cliques in `S`. Each node in turn is a *root*, which counts the cliques among its later
//! neighbours in [`order`], so every clique is met once and roots can run on any thread.
//!
//! | Module | Handles |
//! |---|---|
//! | [`job`] | the roots as tasks, which can be shared out, split, saved and resumed |
//! | [`light`], [`twins`] | roots with few members, and those that follow from the one before |
//! | [`counter`], [`finder`], [`hubs`] | a root's neighbours, as a bit matrix |
//! | [`local`] | the cliques of each node and edge in that matrix |
//! | [`estimate`], [`beam`], [`forecast`] | sampling, where counting would take too long |
//! | [`births`], [`replay`] | that matrix over time, for all snapshots in one pass |
//! | [`windows`], [`stretches`] | the same where edges also expire |
//! | [`jumps`] | the edges that completed the first cliques, and the most |
//! | [`maximal`] | listing the largest cliques |
//! | [`table`] | refusing, beforehand, more counts than memory holds |
//! | [`solver`], [`degrees`] | sets of any size: peels sparse ones, splits and caches dense ones |
//! | [`pivot`], [`leaves`] | sets of up to 32 nodes, in portable vectors |
//! | [`isa`] | the choice of instructions |
//!
//! The worst case takes time exponential in the largest number of later neighbours.
//!
//! Reference: Jain and Seshadhri, "The Power of Pivoting for Exact Clique Counting", WSDM 2020.

mod beam;
mod births;
mod cache;
mod counter;
mod counts;
mod degrees;
mod estimate;
mod finder;
mod forecast;
mod hubs;
mod isa;
mod job;
mod jumps;
mod leaves;
mod light;
mod local;
mod maximal;
mod meter;
mod order;
mod pivot;
mod polynomial;
mod replay;
mod roots;
mod set;
mod solver;
mod stretches;
mod table;
#[cfg(test)]
mod tests;
mod twins;
mod windows;

pub use beam::REPLICATES;
pub use counter::Counter;
pub use counts::{Count, Counts};
pub use estimate::{Estimate, Estimator};
pub use isa::Instructions;
pub use job::Job;
pub use jumps::{Jumps, find_jumps};
pub use local::{count_per_edge, count_per_node, largest_clique};
pub use maximal::{Clique, Wanted, maximal_cliques};
pub use windows::{Windows, count_windows};

use crate::graph::Edge;
use crate::{Control, Result};

/// What to count, and how.
#[derive(Debug, Clone, Copy, Default)]
pub struct Options {
    /// The largest size to count. By default, every size.
    pub max_k: Option<usize>,
    /// The instructions to count with. By default, the fastest that this processor has.
    pub instructions: Instructions,
}

/// Counts the cliques of two or more nodes. `edges` may hold repeats and loops.
///
/// # Errors
/// [`Error::Cancelled`](crate::Error::Cancelled) if `control` was told to stop.
pub fn count(nodes: usize, edges: &[Edge], options: Options, control: &Control) -> Result<Counts> {
    let job = Job::new(nodes, edges, &[edges.len()], options, control)?;
    Ok(job.finish(control)?.remove(0))
}
