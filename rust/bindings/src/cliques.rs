//! Bindings for `cliquedb_core::cliques`.

use cliquedb_core::cliques::{self, Count, Counts, Instructions, Options};
use cliquedb_core::graph::{self, Node};
use cliquedb_core::{Control, Error};
use num_bigint::BigUint;
use numpy::{IntoPyArray, PyArray2, PyArrayMethods, PyReadonlyArray1};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arrays::{EdgeArray, as_edges};
use crate::run::{interruptible, to_python};

const OVERRIDE: &str = "CLIQUEDB_INSTRUCTIONS";

/// Counting options, with the fastest instructions unless the environment names others.
pub fn options(max_k: Option<usize>) -> PyResult<Options> {
    let wanted = std::env::var(OVERRIDE).unwrap_or_default();
    let mut available = Instructions::available().into_iter();
    let Some(instructions) = available.find(|found| wanted.is_empty() || found.name() == wanted)
    else {
        let names = instruction_sets().join(", ");
        let message = format!("{OVERRIDE} is {wanted:?}, but this processor has only {names}.");
        return Err(to_python(Error::Parameter(message)));
    };
    Ok(Options {
        max_k,
        instructions,
    })
}

#[pyfunction]
fn instruction_sets() -> Vec<&'static str> {
    let available = Instructions::available();
    available.into_iter().map(Instructions::name).collect()
}

#[pyfunction]
fn count_nodes(
    nodes: usize,
    edges: EdgeArray<'_>,
    listed: PyReadonlyArray1<'_, Node>,
) -> PyResult<usize> {
    Ok(graph::count_present(
        nodes,
        as_edges(&edges, nodes)?,
        listed.as_slice()?,
    ))
}

/// Counts as columns, with a row for each snapshot and size.
#[derive(Default)]
pub struct Columns {
    snapshot: Vec<u32>,
    k: Vec<u32>,
    nearest: Vec<f64>,
    log10: Vec<f64>,
    /// The count itself, or 0 if it is in `large`.
    small: Vec<u64>,
    large: Vec<String>,
}

impl Columns {
    pub fn of_running_totals(
        births: Vec<Counts>,
        control: &Control,
    ) -> cliquedb_core::Result<Self> {
        let (mut columns, mut total) = (Self::default(), Counts::default());
        for (snapshot, born) in (0..).zip(births) {
            control.check()?;
            total.absorb(&born);
            columns.push_all(snapshot, &total);
        }
        Ok(columns)
    }

    fn push_all(&mut self, snapshot: u32, counts: &Counts) {
        (2..=counts.largest()).for_each(|k| self.push(snapshot, k, counts.get(k)));
    }

    fn push(&mut self, snapshot: u32, k: usize, count: Count) {
        self.snapshot.push(snapshot);
        self.k.push(k as u32);
        self.nearest.push(count.to_f64());
        self.log10.push(count.log10());
        let small = count.to_u64();
        self.small.push(small.unwrap_or(0));
        if small.is_none() {
            self.large.push(BigUint::from(count).to_string());
        }
    }

    pub fn into_dict(self, py: Python<'_>) -> PyResult<Bound<'_, PyDict>> {
        let table = PyDict::new(py);
        table.set_item("snapshot", self.snapshot.into_pyarray(py))?;
        table.set_item("k", self.k.into_pyarray(py))?;
        table.set_item("nearest", self.nearest.into_pyarray(py))?;
        table.set_item("log10", self.log10.into_pyarray(py))?;
        table.set_item("small", self.small.into_pyarray(py))?;
        table.set_item("large", self.large)?;
        Ok(table)
    }
}

#[pyfunction]
#[expect(clippy::too_many_arguments, reason = "they are Python's")]
fn count_windows<'py>(
    py: Python<'py>,
    nodes: usize,
    pairs: EdgeArray<'py>,
    first: PyReadonlyArray1<'py, u32>,
    last: PyReadonlyArray1<'py, u32>,
    windows: usize,
    max_k: Option<usize>,
    threads: Option<usize>,
    progress: Option<Py<PyAny>>,
) -> PyResult<Bound<'py, PyDict>> {
    let (pairs, options) = (as_edges(&pairs, nodes)?, options(max_k)?);
    let (first, last) = (first.as_slice()?, last.as_slice()?);
    if first.len() != pairs.len() || last.len() != pairs.len() {
        return Err(PyValueError::new_err("each pair needs a first and a last"));
    }
    let (columns, nodes, edges) = interruptible(py, threads, progress, |control| {
        let rows = (0..pairs.len()).map(|row| (pairs[row], first[row], last[row]));
        let found = cliques::count_windows(nodes, rows, windows, options, control)?;
        let mut columns = Columns::default();
        for (window, counts) in (0..).zip(found.counts) {
            control.check()?;
            columns.push_all(window, &counts);
        }
        Ok((columns, found.nodes, found.edges))
    })?;
    let table = columns.into_dict(py)?;
    table.set_item("nodes", nodes.into_pyarray(py))?;
    table.set_item("edges", edges.into_pyarray(py))?;
    Ok(table)
}

/// A count too large for its cell: row, column and value.
type Overflow = (usize, usize, BigUint);

#[pyfunction]
fn count_per<'py>(
    py: Python<'py>,
    per_edge: bool,
    nodes: usize,
    edges: EdgeArray<'py>,
    max_k: Option<usize>,
    threads: Option<usize>,
    progress: Option<Py<PyAny>>,
) -> PyResult<(Bound<'py, PyArray2<i64>>, Vec<Overflow>)> {
    let (edges, options) = (as_edges(&edges, nodes)?, options(max_k)?);
    let (cells, shape, overflows) = interruptible(py, threads, progress, |control| {
        let rows = match per_edge {
            true => cliques::count_per_edge(nodes, edges, options, control)?,
            false => cliques::count_per_node(nodes, edges, options, control)?,
        };
        // Column k - 1 is for size k.
        let sizes = rows.iter().map(Counts::largest).max().unwrap_or(0).max(1);
        let (mut cells, mut overflows) = (vec![0; rows.len() * sizes], Vec::new());
        for (row, counts) in rows.iter().enumerate() {
            control.check()?;
            for k in 2..=counts.largest() {
                let count = counts.get(k);
                match count.to_u64().and_then(|count| i64::try_from(count).ok()) {
                    Some(count) => cells[row * sizes + k - 1] = count,
                    None => overflows.push((row, k - 1, count.into())),
                }
            }
        }
        Ok((cells, [rows.len(), sizes], overflows))
    })?;
    Ok((cells.into_pyarray(py).reshape(shape)?, overflows))
}

#[pyfunction]
fn largest_clique(
    py: Python<'_>,
    nodes: usize,
    edges: EdgeArray<'_>,
    threads: Option<usize>,
    progress: Option<Py<PyAny>>,
) -> PyResult<Vec<Node>> {
    let (edges, options) = (as_edges(&edges, nodes)?, options(None)?);
    interruptible(py, threads, progress, |control| {
        cliques::largest_clique(nodes, edges, options, control)
    })
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(count_nodes, module)?)?;
    module.add_function(wrap_pyfunction!(count_per, module)?)?;
    module.add_function(wrap_pyfunction!(largest_clique, module)?)?;
    module.add_function(wrap_pyfunction!(count_windows, module)?)?;
    module.add_function(wrap_pyfunction!(instruction_sets, module)?)
}
