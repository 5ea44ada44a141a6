//! Bindings for `cliquedb_core::kronfit`.

use cliquedb_core::kronfit::{self, Initiator};
use pyo3::prelude::*;

use crate::arrays::{EdgeArray, as_edges};
use crate::run::interruptible;

/// Returns the initiator row by row, the number of levels and the log-likelihood.
#[pyfunction]
#[pyo3(signature = (nodes, edges, directed, steps, seed, progress=None))]
fn fit_initiator(
    py: Python<'_>,
    nodes: usize,
    edges: EdgeArray<'_>,
    directed: bool,
    steps: usize,
    seed: u64,
    progress: Option<Py<PyAny>>,
) -> PyResult<(Initiator, u32, f64)> {
    let edges = as_edges(&edges, nodes)?;
    let found = interruptible(py, Some(1), progress, |control| {
        kronfit::fit(nodes, edges, directed, steps, seed, control)
    })?;
    Ok((found.initiator, found.levels, found.log_likelihood))
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(fit_initiator, module)?)
}
