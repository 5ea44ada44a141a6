//! KronFit: the 2 × 2 Kronecker initiator of greatest likelihood, over all labellings of the nodes.
//!
//! The graph is padded with isolated nodes to a power of two. Each step samples the labelling by
//! Metropolis swaps, as in the paper, and then maximises the likelihood of that labelling exactly
//! (stochastic EM), where the paper takes one gradient step on a Taylor series. For the first half
//! of the steps, [`triangles`] guides the sampling. The estimate is the mean over the last quarter.
//! A step takes time linear in nodes and edges.
//!
//! Loops are left out of the likelihood. A seed gives the same result on every platform.
//!
//! Reference: Leskovec, Chakrabarti, Kleinberg, Faloutsos and Ghahramani, JMLR 11, 985 (2010).

mod labelling;
mod likelihood;
mod triangles;

use crate::cliques::{self, Options};
use crate::graph::Edge;
use crate::models::Rng;
use crate::{Control, Error, Result};
use labelling::Labelling;
use likelihood::Classes;

/// An initiator's cells, row by row.
pub type Initiator = [f64; 4];

const SWEEPS_PER_STEP: usize = 4;

/// What [`fit`] found.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Estimate {
    /// The first cell is at least the last. Exchanging them, and the other two, is the same model.
    pub initiator: Initiator,
    /// The fitted graph has 2^levels nodes.
    pub levels: u32,
    /// The mean, over the sampled labellings, of the log-probability of the labelled graph.
    pub log_likelihood: f64,
}

/// Fits an initiator to `edges`, which are arcs if `directed`, and have no repeats or loops.
///
/// # Errors
/// [`Error::Parameter`] without edges or steps; [`Error::Cancelled`] if `control` was told to stop.
pub fn fit(
    nodes: usize,
    edges: &[Edge],
    directed: bool,
    steps: usize,
    seed: u64,
    control: &Control,
) -> Result<Estimate> {
    if edges.is_empty() || steps == 0 {
        return Err(Error::Parameter("a fit needs an edge and a step".into()));
    }
    let levels = nodes.next_power_of_two().ilog2();
    let mut rng = Rng::new(seed);
    let mut labelling = Labelling::by_degree(levels, edges, directed, &mut rng);
    let mut classes = Classes::new(levels, directed);
    let mut initiator = [0.5; 4];
    let kept = steps.div_ceil(4);
    let (mut mean, mut log_likelihood) = ([0.0; 4], 0.0);
    let options = Options {
        max_k: Some(3),
        ..Options::default()
    };
    let observed = cliques::count(nodes, edges, options, control)?
        .get(3)
        .to_f64();
    control.begin(steps as u64);
    classes.count(labelling.relabel(edges));
    classes.maximise(&mut initiator);
    for step in 0..steps {
        if step < steps / 2 {
            initiator = triangles::matched(initiator, levels, directed, observed);
        }
        let odds = classes.log_odds(&initiator);
        for _ in 0..SWEEPS_PER_STEP {
            labelling.sweep(&odds, &mut rng, control)?;
        }
        classes.count(labelling.relabel(edges));
        classes.maximise(&mut initiator);
        if step >= steps - kept {
            (0..4).for_each(|cell| mean[cell] += initiator[cell] / kept as f64);
            log_likelihood += classes.log_likelihood(&initiator) / kept as f64;
        }
        control.advance(1);
    }
    if mean[0] < mean[3] {
        mean.reverse();
    }
    Ok(Estimate {
        initiator: mean,
        levels,
        log_likelihood,
    })
}
