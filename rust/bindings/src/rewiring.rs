//! Bindings for `cliquedb_core::rewiring`.

use cliquedb_core::graph::Node;
use cliquedb_core::rewiring;
use numpy::PyArray2;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::arrays::{EdgeArray, as_edges, to_array};
use crate::run::interruptible;

#[pyfunction]
fn rewire<'py>(
    py: Python<'py>,
    nodes: usize,
    edges: EdgeArray<'py>,
    ends: Vec<usize>,
    rounds: usize,
    seed: u64,
    progress: Option<Py<PyAny>>,
) -> PyResult<Bound<'py, PyArray2<Node>>> {
    let edges = as_edges(&edges, nodes)?;
    if !ends.is_sorted() || ends.last().is_some_and(|&end| end > edges.len()) {
        return Err(PyValueError::new_err("ends must rise within the edges"));
    }
    let rewired = interruptible(py, Some(1), progress, |control| {
        rewiring::rewire(edges, &ends, rounds, seed, control)
    })?;
    to_array(py, rewired)
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(rewire, module)?)
}
