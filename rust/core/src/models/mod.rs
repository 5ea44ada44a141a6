//! Random network models.
//!
//! [`generate`] makes a whole network of any model. A growth model can also be taken a step at a
//! time: build it with [`growth_model`] and drive it with a [`Realization`].
//!
//! A seed gives the same network everywhere, because the models use only [`Rng`], IEEE arithmetic
//! and `libm`, and none walks a hash table.

mod active_core;
mod barabasi_albert;
mod copying;
mod erdos_renyi;
mod forest_fire;
mod graph;
mod growth;
mod kronecker;
mod lpam;
mod lpam_links;
mod random;
mod schedule;
#[cfg(test)]
mod tests;
mod watts_strogatz;

pub use graph::GrowingGraph;
pub use growth::{Growth, Links, Proposal, Realization, Step, grow};
pub use random::Rng;
pub use schedule::REFERENCE_NODES;

use crate::graph::{Edge, Node};
use crate::{Control, Error, Result};

type Sampler = fn(&[f64], Node, &mut Rng, &Control) -> Result<Vec<Edge>>;

/// How a model is made from its parameter values.
enum Recipe {
    Growth(fn(&[f64]) -> Result<Box<dyn Growth>>),
    Static(Sampler),
}

/// The registry. Each function named here documents the values that it takes.
fn recipe(name: &str) -> Result<Recipe> {
    Ok(match name {
        "copying" => Recipe::Growth(copying::build),
        "lpam" => Recipe::Growth(lpam::build),
        "lpam-links" => Recipe::Growth(lpam_links::build),
        "forest-fire" => Recipe::Growth(forest_fire::build),
        "active-core" => Recipe::Growth(active_core::build),
        "barabasi-albert" => Recipe::Growth(barabasi_albert::build),
        "gnp" => Recipe::Static(erdos_renyi::gnp),
        "gnm" => Recipe::Static(erdos_renyi::gnm),
        "watts-strogatz" => Recipe::Static(watts_strogatz::sample),
        "kronecker" => Recipe::Static(kronecker::sample),
        _ => return Err(Error::Parameter(format!("no model is named {name:?}"))),
    })
}

/// Builds a growth model from its name and its parameter values.
///
/// # Errors
/// [`Error::Parameter`] for an unknown or static model, or values that it does not take.
pub fn growth_model(name: &str, values: &[f64]) -> Result<Box<dyn Growth>> {
    match recipe(name)? {
        Recipe::Growth(build) => build(values),
        Recipe::Static(_) => Err(Error::Parameter(format!("{name} is not a growth model"))),
    }
}

/// Returns the edges of one network: in order of arrival, if the model grows.
///
/// `max_edges` stops a growth model. A static model's size is known beforehand, so its caller checks.
///
/// # Errors
/// As for [`growth_model`] and [`grow`].
pub fn generate(
    name: &str,
    values: &[f64],
    nodes: Node,
    seed: u64,
    max_edges: usize,
    control: &Control,
) -> Result<Vec<Edge>> {
    match recipe(name)? {
        Recipe::Growth(build) => {
            let start = GrowingGraph::default();
            grow(build(values)?, seed, &start, nodes, max_edges, control)
        }
        Recipe::Static(sample) => sample(values, nodes, &mut Rng::new(seed), control),
    }
}

fn unpack<const N: usize>(values: &[f64]) -> Result<[f64; N]> {
    values.try_into().map_err(|_| {
        let found = values.len();
        Error::Parameter(format!("expected {N} parameter values, found {found}"))
    })
}

fn probability(value: f64) -> Result<f64> {
    if (0.0..=1.0).contains(&value) {
        return Ok(value);
    }
    Err(Error::Parameter(format!("{value} is not a probability")))
}

fn whole(value: f64) -> Result<u64> {
    if value >= 0.0 && value.fract() == 0.0 {
        return Ok(value as u64);
    }
    Err(Error::Parameter(format!("{value} is not a whole number")))
}

/// An empty list with room for a number of edges that has this mean and at most Poisson's spread.
fn room_for(expected: f64) -> Result<Vec<Edge>> {
    let mut edges = Vec::new();
    edges
        .try_reserve_exact((expected + 6.0 * expected.sqrt()) as usize)
        .map_err(|_| Error::Limit(format!("there is no memory for {expected:.0} edges")))?;
    Ok(edges)
}
