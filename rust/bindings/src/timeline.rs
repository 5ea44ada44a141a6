//! Bindings for `cliquedb_core::timeline`.

use cliquedb_core::graph::Node;
use cliquedb_core::timeline;
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::arrays::{EdgeArray, as_edges};
use crate::run::interruptible;

type Column<'py, T> = Bound<'py, PyArray1<T>>;

#[pyfunction]
fn arrange<'py>(
    py: Python<'py>,
    nodes: usize,
    pairs: EdgeArray<'py>,
    times: PyReadonlyArray1<'py, i64>,
    listed_nodes: PyReadonlyArray1<'py, Node>,
    listed_times: PyReadonlyArray1<'py, i64>,
    threads: Option<usize>,
) -> PyResult<(Column<'py, u32>, Column<'py, Node>, Column<'py, i64>)> {
    let (pairs, times) = (as_edges(&pairs, nodes)?, times.as_slice()?);
    if pairs.len() != times.len() || u32::try_from(pairs.len()).is_err() {
        return Err(PyValueError::new_err(
            "each row needs a time and a 32-bit number",
        ));
    }
    let listed_times = listed_times.as_slice()?.iter().copied();
    let listed: Vec<_> = listed_times
        .zip(listed_nodes.as_slice()?.iter().copied())
        .collect();
    let found = interruptible(py, threads, None, |control| {
        timeline::arrange(nodes, pairs, times, &listed, control)
    })?;
    Ok((
        found.first_contacts.into_pyarray(py),
        found.arrivals.into_pyarray(py),
        found.arrival_times.into_pyarray(py),
    ))
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(arrange, module)?)
}
