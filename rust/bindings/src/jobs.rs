//! Bindings for the counts and estimates that can be shared out.

use cliquedb_core::cliques::{self, Estimate};
use num_bigint::BigUint;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arrays::{EdgeArray, as_edges};
use crate::cliques::{Columns, options};
use crate::run::{Run, interruptible, to_python};

#[pyclass(frozen, module = "cliquedb._core")]
struct Job(cliques::Job);

#[pymethods]
impl Job {
    #[new]
    fn new(
        py: Python<'_>,
        nodes: usize,
        edges: EdgeArray<'_>,
        cuts: Vec<usize>,
        max_k: Option<usize>,
        run: Run,
    ) -> PyResult<Self> {
        let (edges, options) = (as_edges(&edges, nodes)?, options(max_k)?);
        if !cuts.is_sorted() || cuts.last().is_some_and(|&cut| cut > edges.len()) {
            return Err(PyValueError::new_err("cuts must rise within the edges"));
        }
        interruptible(py, run.0, run.1, |control| {
            cliques::Job::new(nodes, edges, &cuts, options, control).map(Self)
        })
    }

    fn finish<'py>(&self, py: Python<'py>, run: Run) -> PyResult<Bound<'py, PyDict>> {
        let columns = interruptible(py, run.0, run.1, |control| {
            Columns::of_running_totals(self.0.finish(control)?, control)
        })?;
        columns.into_dict(py)
    }

    fn take(&self, workers: usize) -> Option<(u64, Vec<u8>)> {
        self.0.take(workers.max(1))
    }

    fn work(&self, py: Python<'_>, tasks: &[u8], run: Run) -> PyResult<Vec<u8>> {
        interruptible(py, run.0, run.1, |control| self.0.work(tasks, control))
    }

    fn commit(&self, ticket: u64, outcome: &[u8]) -> PyResult<()> {
        self.0.commit(ticket, outcome).map_err(to_python)
    }

    fn progress(&self) -> (u64, u64) {
        self.0.progress()
    }

    fn save(&self) -> Option<Vec<u8>> {
        self.0.save()
    }

    fn restore(&self, saved: &[u8]) -> PyResult<()> {
        self.0.restore(saved).map_err(to_python)
    }
}

/// The count if it is exact, its value as a double, and its interval if it has one.
type EstimateRow = (Option<BigUint>, f64, Option<[f64; 2]>);

#[pyclass(frozen, module = "cliquedb._core")]
struct Estimator(cliques::Estimator);

#[pymethods]
impl Estimator {
    #[classattr]
    const REPLICATES: usize = cliques::REPLICATES;

    #[new]
    fn new(
        py: Python<'_>,
        nodes: usize,
        edges: EdgeArray<'_>,
        max_k: Option<usize>,
        run: Run,
    ) -> PyResult<Self> {
        let (edges, options) = (as_edges(&edges, nodes)?, options(max_k)?);
        interruptible(py, run.0, run.1, |control| {
            cliques::Estimator::new(nodes, edges, options, control).map(Self)
        })
    }

    #[getter]
    fn samples(&self) -> bool {
        self.0.samples()
    }

    fn sample(
        &self,
        py: Python<'_>,
        replicates: (usize, usize),
        sampling: (usize, u64),
        run: Run,
    ) -> PyResult<Vec<Vec<f64>>> {
        interruptible(py, run.0, run.1, |control| {
            self.0.sample(replicates.0..replicates.1, sampling, control)
        })
    }

    fn summarise(
        &self,
        py: Python<'_>,
        replicates: Vec<Vec<f64>>,
        run: Run,
    ) -> PyResult<Vec<EstimateRow>> {
        let estimates = interruptible(py, run.0, run.1, |control| {
            self.0.summarise(&replicates, control)
        })?;
        let row = |estimate| match estimate {
            Estimate::Exact(count) => (Some(count.clone().into()), count.to_f64(), None),
            Estimate::Sampled(value, interval) => (None, value, interval),
        };
        Ok(estimates.into_iter().map(row).collect())
    }
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<Job>()?;
    module.add_class::<Estimator>()
}
