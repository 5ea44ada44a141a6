//! Bindings for who is in the cliques, and since when.

use cliquedb_core::cliques::{self, Count, Jumps, Wanted};
use num_bigint::BigUint;
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::arrays::{EdgeArray, as_edges};
use crate::cliques::options;
use crate::run::interruptible;

/// Returns each clique's size, its birth, and all the members end to end.
#[pyfunction]
fn maximal_cliques<'py>(
    py: Python<'py>,
    nodes: usize,
    edges: EdgeArray<'py>,
    moments: PyReadonlyArray1<'py, u32>,
    wanted: (usize, usize, Option<u64>),
    progress: Option<Py<PyAny>>,
) -> PyResult<[Bound<'py, PyArray1<u32>>; 3]> {
    let (edges, moments) = (as_edges(&edges, nodes)?, moments.as_slice()?);
    if moments.len() != edges.len() {
        return Err(PyValueError::new_err("each edge needs a moment"));
    }
    let (top, min_k, steps) = (wanted.0, wanted.1, wanted.2.unwrap_or(u64::MAX));
    let (wanted, options) = (Wanted { top, min_k, steps }, options(None)?);
    let columns = interruptible(py, Some(1), progress, |control| {
        let (mut sizes, mut births, mut members) = (Vec::new(), Vec::new(), Vec::new());
        for clique in cliques::maximal_cliques(nodes, edges, moments, wanted, options, control)? {
            sizes.push(clique.members.len() as u32);
            births.push(clique.born);
            members.extend(clique.members);
        }
        Ok([sizes, births, members])
    })?;
    Ok(columns.map(|column| column.into_pyarray(py)))
}

/// The edge that completed the first clique of a size, and those that completed the most.
type JumpsRow = (usize, Vec<(usize, BigUint)>);

#[pyfunction]
fn find_jumps(
    py: Python<'_>,
    nodes: usize,
    edges: EdgeArray<'_>,
    top: usize,
    max_k: Option<usize>,
    threads: Option<usize>,
    progress: Option<Py<PyAny>>,
) -> PyResult<Vec<JumpsRow>> {
    let (edges, options) = (as_edges(&edges, nodes)?, options(max_k)?);
    let sizes = interruptible(py, threads, progress, |control| {
        cliques::find_jumps(nodes, edges, top, options, control)
    })?;
    let exact = |(edge, count): (usize, Count)| (edge, count.into());
    let row = |size: Jumps| (size.first, size.largest.into_iter().map(exact).collect());
    Ok(sizes.into_iter().map(row).collect())
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(maximal_cliques, module)?)?;
    module.add_function(wrap_pyfunction!(find_jumps, module)?)
}
