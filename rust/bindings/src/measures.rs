//! Bindings for `cliquedb_core::measures`.

use cliquedb_core::graph::{Edge, Node};
use cliquedb_core::measures::distances::{self, Histogram};
use cliquedb_core::measures::links::{self, Stratum};
use cliquedb_core::measures::{attachment, components, expansion, paths, power_law, triangles};
use cliquedb_core::statistics;
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::arrays::{EdgeArray, as_edges};
use crate::run::{Run, interruptible};

type Column<'py, T> = Bound<'py, PyArray1<T>>;

#[pyfunction]
fn component_sizes<'py>(
    py: Python<'py>,
    nodes: usize,
    edges: EdgeArray<'py>,
    strong: bool,
) -> PyResult<Column<'py, u32>> {
    let edges = as_edges(&edges, nodes)?;
    let sizes = interruptible(py, Some(1), None, |control| {
        components::sizes(nodes, edges, strong, control)
    })?;
    Ok(sizes.into_pyarray(py))
}

#[pyfunction]
fn node_triangles<'py>(
    py: Python<'py>,
    nodes: usize,
    edges: EdgeArray<'py>,
    run: Run,
) -> PyResult<Column<'py, u64>> {
    let edges = as_edges(&edges, nodes)?;
    let counts = interruptible(py, run.0, run.1, |control| {
        triangles::per_node(nodes, edges, control)
    })?;
    Ok(counts.into_pyarray(py))
}

#[pyfunction]
fn distance_histograms(
    py: Python<'_>,
    nodes: usize,
    edges: EdgeArray<'_>,
    directed: bool,
    wanted: (Option<bool>, bool),
    seed: u64,
    run: Run,
) -> PyResult<(Histogram, Vec<Histogram>, f64, [usize; 2])> {
    let edges = as_edges(&edges, nodes)?;
    let found = interruptible(py, run.0, run.1, |control| {
        distances::measure(nodes, edges, directed, wanted, seed, control)
    })?;
    Ok((
        found.certain,
        found.groups,
        found.sampled_share,
        found.diameter,
    ))
}

#[pyfunction]
fn shortest_path(
    py: Python<'_>,
    nodes: usize,
    edges: EdgeArray<'_>,
    directed: bool,
    ends: Edge,
) -> PyResult<Option<Vec<Node>>> {
    let edges = as_edges(&edges, nodes)?;
    if ends.iter().any(|&end| end as usize >= nodes) {
        return Err(PyValueError::new_err("an end of the path does not exist"));
    }
    interruptible(py, Some(1), None, |control| {
        paths::shortest(nodes, edges, directed, ends, control)
    })
}

#[pyfunction]
fn expansion_bounds(
    py: Python<'_>,
    nodes: usize,
    edges: EdgeArray<'_>,
    run: Run,
) -> PyResult<Option<(usize, Option<f64>, f64)>> {
    let edges = as_edges(&edges, nodes)?;
    let found = interruptible(py, run.0, run.1, |control| {
        expansion::bounds(nodes, edges, control)
    })?;
    Ok(found.map(|bounds| (bounds.nodes, bounds.low, bounds.high)))
}

#[pyfunction]
fn fit_power_law(py: Python<'_>, bins: Vec<power_law::Bin>) -> Option<(f64, u64, u64, f64)> {
    let fit = py.detach(|| power_law::fit(&bins))?;
    Some((fit.exponent, fit.start, fit.tail, fit.distance))
}

#[pyfunction]
fn attachment_ratios<'py>(
    py: Python<'py>,
    nodes: usize,
    edges: EdgeArray<'py>,
    run: Run,
) -> PyResult<(Column<'py, u32>, Column<'py, f64>)> {
    let edges = as_edges(&edges, nodes)?;
    let found = interruptible(py, run.0, run.1, |control| {
        attachment::ratios(nodes, edges, control)
    })?;
    let (moments, ratios): (Vec<_>, Vec<_>) = found.into_iter().unzip();
    Ok((moments.into_pyarray(py), ratios.into_pyarray(py)))
}

#[pyfunction]
fn closing_edges<'py>(
    py: Python<'py>,
    nodes: usize,
    edges: EdgeArray<'py>,
) -> PyResult<Column<'py, u32>> {
    let edges = as_edges(&edges, nodes)?;
    let closing = interruptible(py, Some(1), None, |control| {
        links::closing(nodes, edges, control)
    })?;
    Ok(closing.into_pyarray(py))
}

#[pyfunction]
fn mean_reach(
    py: Python<'_>,
    nodes: usize,
    edges: EdgeArray<'_>,
    closing: PyReadonlyArray1<'_, u32>,
    run: Run,
) -> PyResult<f64> {
    let (edges, closing) = (as_edges(&edges, nodes)?, closing.as_slice()?);
    interruptible(py, run.0, run.1, |control| {
        links::mean_reach(nodes, edges, closing, control)
    })
}

#[pyfunction]
fn link_distances<'py>(
    py: Python<'py>,
    nodes: usize,
    edges: EdgeArray<'py>,
    closing: PyReadonlyArray1<'py, u32>,
    sizes: Vec<[usize; 3]>,
    seed: u64,
    run: Run,
) -> PyResult<[Column<'py, u32>; 2]> {
    let (edges, mut rest) = (as_edges(&edges, nodes)?, closing.as_slice()?);
    let strata = sizes.into_iter().map(|[size, links, pairs]| {
        let moments = rest.split_off(..size)?;
        Some(Stratum {
            moments,
            links,
            pairs,
        })
    });
    let strata: Vec<_> = (strata.collect::<Option<_>>())
        .ok_or_else(|| PyValueError::new_err("the strata must be within the closing edges"))?;
    let found = interruptible(py, run.0, run.1, |control| {
        links::distances(nodes, edges, &strata, seed, control)
    })?;
    Ok(found.map(|distances| distances.into_pyarray(py)))
}

#[pyfunction]
fn student_t(degrees: usize) -> f64 {
    statistics::student_t(degrees)
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(attachment_ratios, module)?)?;
    module.add_function(wrap_pyfunction!(closing_edges, module)?)?;
    module.add_function(wrap_pyfunction!(component_sizes, module)?)?;
    module.add_function(wrap_pyfunction!(distance_histograms, module)?)?;
    module.add_function(wrap_pyfunction!(expansion_bounds, module)?)?;
    module.add_function(wrap_pyfunction!(fit_power_law, module)?)?;
    module.add_function(wrap_pyfunction!(mean_reach, module)?)?;
    module.add_function(wrap_pyfunction!(link_distances, module)?)?;
    module.add_function(wrap_pyfunction!(node_triangles, module)?)?;
    module.add_function(wrap_pyfunction!(shortest_path, module)?)?;
    module.add_function(wrap_pyfunction!(student_t, module)?)
}
