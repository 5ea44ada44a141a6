//! Bindings for `cliquedb_core::timeline`.

use cliquedb_core::graph::Node;
use cliquedb_core::timeline::{self, Event};
use numpy::{IntoPyArray, PyArray1, PyArray2, PyReadonlyArray1};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::arrays::{EdgeArray, as_edges, to_array};
use crate::run::interruptible;

type Column<'py, T> = Bound<'py, PyArray1<T>>;

type Contacts<'py> = (
    Bound<'py, PyArray2<Node>>,
    Column<'py, i64>,
    Column<'py, u32>,
);

#[pyclass]
struct Arranger {
    nodes: usize,
    period: Vec<Event>,
    inner: Option<timeline::Arranger>,
}

#[pymethods]
impl Arranger {
    #[new]
    fn new(
        nodes: usize,
        listed_nodes: PyReadonlyArray1<'_, Node>,
        listed_times: PyReadonlyArray1<'_, i64>,
    ) -> PyResult<Self> {
        let times = listed_times.as_slice()?.iter().copied();
        let listed = times.zip(listed_nodes.as_slice()?.iter().copied());
        Ok(Self {
            nodes,
            period: Vec::new(),
            inner: Some(timeline::Arranger::new(nodes, listed.collect())),
        })
    }

    /// Adds to the period those of these rows, numbered from `first`, whose times are in `span`.
    fn gather(
        &mut self,
        first: u32,
        pairs: EdgeArray<'_>,
        times: PyReadonlyArray1<'_, i64>,
        span: (i64, i64),
    ) -> PyResult<()> {
        let rows = times.as_slice()?.iter().zip(as_edges(&pairs, self.nodes)?);
        let events = rows
            .zip(first..)
            .map(|((&time, &ends), row)| Event { time, row, ends });
        let within = events.filter(|event| (span.0..=span.1).contains(&event.time));
        self.period.extend(within);
        Ok(())
    }

    /// Ends the period, and returns the pairs, times and rows of its first contacts.
    fn first_contacts<'py>(
        &mut self,
        py: Python<'py>,
        threads: Option<usize>,
    ) -> PyResult<Contacts<'py>> {
        let inner = self.inner.as_mut().ok_or_else(finished)?;
        let period = std::mem::take(&mut self.period);
        let found = interruptible(py, threads, None, |control| inner.feed(period, control))?;
        Ok((
            to_array(py, found.iter().map(|event| event.ends).collect())?,
            PyArray1::from_iter(py, found.iter().map(|event| event.time)),
            PyArray1::from_iter(py, found.iter().map(|event| event.row)),
        ))
    }

    fn finish<'py>(&mut self, py: Python<'py>) -> PyResult<(Column<'py, Node>, Column<'py, i64>)> {
        let (numbers, times) = self.inner.take().ok_or_else(finished)?.finish();
        Ok((numbers.into_pyarray(py), times.into_pyarray(py)))
    }
}

fn finished() -> PyErr {
    PyValueError::new_err("it has finished")
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<Arranger>()
}
