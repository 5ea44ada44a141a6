//! Bindings for `cliquedb_core::models`.

use cliquedb_core::graph::Node;
use cliquedb_core::models::{self, GrowingGraph};
use numpy::PyArray2;
use pyo3::prelude::*;

use crate::arrays::{EdgeArray, as_edges, to_array};
use crate::run::{interruptible, to_python};

/// A built-in model's name and parameter values.
type Recipe = (String, Vec<f64>);

#[pyfunction]
#[pyo3(signature = (recipe, nodes, seed, max_edges, start=None, progress=None))]
fn generate_edges<'py>(
    py: Python<'py>,
    recipe: Recipe,
    nodes: Node,
    seed: u64,
    max_edges: usize,
    start: Option<(usize, EdgeArray<'py>)>,
    progress: Option<Py<PyAny>>,
) -> PyResult<Bound<'py, PyArray2<Node>>> {
    let (name, values) = &recipe;
    let start = match &start {
        Some((size, edges)) => Some((*size, as_edges(edges, *size)?)),
        None => None,
    };
    let edges = interruptible(py, Some(1), progress, |control| match start {
        Some((size, edges)) => {
            let model = models::growth_model(name, values)?;
            let start = GrowingGraph::from_edges(size, edges);
            models::grow(model, seed, &start, nodes, max_edges, control)
        }
        None => models::generate(name, values, nodes, seed, max_edges, control),
    })?;
    to_array(py, edges)
}

#[pyfunction]
fn scheduled_edges(recipe: Recipe, nodes: usize) -> PyResult<Option<usize>> {
    let model = models::growth_model(&recipe.0, &recipe.1).map_err(to_python)?;
    Ok(model.scheduled_edges(nodes))
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("REFERENCE_NODES", models::REFERENCE_NODES)?;
    module.add_function(wrap_pyfunction!(scheduled_edges, module)?)?;
    module.add_function(wrap_pyfunction!(generate_edges, module)?)
}
