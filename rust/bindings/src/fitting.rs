//! Bindings for `cliquedb_core::fitting`.

use cliquedb_core::fitting::{self, Outcome, Profile, Rule, Score, Status, Target, Trials, links};
use cliquedb_core::graph::Node;
use cliquedb_core::models::{GrowingGraph, growth_model};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::arrays::{EdgeArray, as_edges};
use crate::cliques::options;
use crate::run::interruptible;

/// Attributes of the Python class of this name.
#[derive(FromPyObject)]
struct Problem<'py> {
    nodes: Vec<usize>,
    edges: Vec<usize>,
    profile: Profile,
    largest: usize,
    distance: String,
    start: Option<(usize, EdgeArray<'py>)>,
    /// The nodes and edges at the end of each batch of the data.
    batches: Option<EdgeArray<'py>>,
}

/// Attributes of the Python class of this name.
#[derive(FromPyObject)]
struct Limits {
    bound: f64,
    max_steps: u64,
    snapshots: usize,
    max_k: Option<usize>,
    with_counts: bool,
    with_summaries: bool,
}

/// A dict with the fields of the Python class `Outcome`, and `links` in place of its summaries.
#[derive(IntoPyObject)]
struct Scored {
    status: &'static str,
    snapshots: usize,
    steps: u64,
    kl: f64,
    count_error: f64,
    count_error_3: f64,
    log_likelihood: f64,
    projected: f64,
    projected_steps: f64,
    counts: Option<Profile>,
    links: Option<Vec<f64>>,
}

fn score_named(name: &str) -> PyResult<Score> {
    match name {
        "kl" => Ok(Score::Kl),
        "counts" => Ok(Score::Counts),
        _ => Err(PyValueError::new_err("the score must be kl or counts")),
    }
}

fn as_batches(array: &EdgeArray<'_>) -> PyResult<Vec<links::Batch>> {
    let rows = as_edges(array, usize::MAX)?;
    if !rows.is_sorted_by(|a, b| a[0] <= b[0] && a[1] <= b[1]) {
        return Err(PyValueError::new_err("batches must be in order"));
    }
    let widen = |&[nodes, edges]: &[Node; 2]| (nodes as usize, edges as usize);
    Ok(rows.iter().map(widen).collect())
}

/// Runs a realization for each job.
fn run_trials<Job: Send>(
    py: Python<'_>,
    problem: Problem<'_>,
    limits: Limits,
    progress: Option<Py<PyAny>>,
    jobs: Vec<Job>,
    run: impl Fn(&mut Trials, Job) -> cliquedb_core::Result<Outcome> + Send,
) -> PyResult<Vec<Scored>> {
    let snapshots = problem.nodes.len();
    if [problem.edges.len(), problem.profile.len()] != [snapshots; 2] || !problem.nodes.is_sorted()
    {
        return Err(PyValueError::new_err(
            "each snapshot needs a size, in order",
        ));
    }
    let (size, edges) = match &problem.start {
        Some((size, edges)) => (*size, as_edges(edges, *size)?),
        None => (1, &[][..]),
    };
    let rule = Rule {
        score: score_named(&problem.distance)?,
        bound: limits.bound,
        max_steps: limits.max_steps,
        snapshots: limits.snapshots.min(snapshots),
    };
    let last = problem.nodes[..rule.snapshots].last().copied().unwrap_or(0);
    let mut batches = (problem.batches.as_ref().filter(|_| limits.with_summaries))
        .map(as_batches)
        .transpose()?;
    if let Some(batches) = &mut batches {
        batches.retain(|&(nodes, _)| nodes <= last);
    }
    let target = Target::new(
        problem.nodes,
        problem.edges,
        &problem.profile,
        problem.largest,
    );
    let options = options(limits.max_k)?;
    interruptible(py, Some(1), progress, move |control| {
        let start = GrowingGraph::from_edges(size, edges);
        let mut trials = Trials::new(&target, &start, rule, options, control)?;
        let score = |job| {
            let outcome = run(&mut trials, job)?;
            let reached = outcome.profile.len() == rule.snapshots;
            let links = batches.as_ref().filter(|_| reached).map(|batches| {
                let (edges, nodes) = (trials.edges(), batches.iter().map(|batch| batch.0));
                links::summarise(edges, &links::batches_like(edges, nodes)).to_vec()
            });
            Ok(Scored {
                status: match outcome.status {
                    Status::Complete => "complete",
                    Status::Dropped => "dropped",
                    Status::OverLimit => "over limit",
                },
                snapshots: outcome.profile.len(),
                steps: outcome.steps,
                kl: outcome.sums.value(Score::Kl, snapshots),
                count_error: outcome.sums.value(Score::Counts, snapshots),
                count_error_3: (outcome.sums.squared_error_3 / snapshots as f64).sqrt(),
                log_likelihood: outcome.sums.log_likelihood / snapshots as f64,
                projected: outcome.projected,
                projected_steps: outcome.projected_steps,
                counts: (limits.with_counts || limits.with_summaries).then_some(outcome.profile),
                links,
            })
        };
        jobs.into_iter().map(score).collect()
    })
}

#[pyfunction]
fn score_models(
    py: Python<'_>,
    problem: Problem<'_>,
    jobs: Vec<((String, Vec<f64>), u64)>,
    limits: Limits,
    progress: Option<Py<PyAny>>,
) -> PyResult<Vec<Scored>> {
    run_trials(py, problem, limits, progress, jobs, |trials, job| {
        let ((name, values), seed) = job;
        trials.grow(growth_model(&name, &values)?, seed)
    })
}

#[pyfunction]
fn score_edges(
    py: Python<'_>,
    problem: Problem<'_>,
    edges: EdgeArray<'_>,
    limits: Limits,
    progress: Option<Py<PyAny>>,
) -> PyResult<Vec<Scored>> {
    let jobs = vec![as_edges(&edges, problem.nodes.last().copied().unwrap_or(0))?.to_vec()];
    run_trials(py, problem, limits, progress, jobs, |trials, edges| {
        trials.replay(edges)
    })
}

#[pyfunction]
fn summarise_links(
    py: Python<'_>,
    edges: EdgeArray<'_>,
    batches: EdgeArray<'_>,
) -> PyResult<Vec<f64>> {
    let batches = as_batches(&batches)?;
    let edges = as_edges(&edges, usize::MAX)?;
    Ok(py.detach(|| links::summarise(edges, &batches).to_vec()))
}

#[pyfunction]
fn scores_among(py: Python<'_>, profiles: Vec<Profile>, score: &str) -> PyResult<Vec<Vec<f64>>> {
    let score = score_named(score)?;
    Ok(py.detach(|| fitting::scores_among(&profiles, score)))
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("LINK_SUMMARIES", links::NAMES)?;
    module.add_function(wrap_pyfunction!(score_models, module)?)?;
    module.add_function(wrap_pyfunction!(score_edges, module)?)?;
    module.add_function(wrap_pyfunction!(summarise_links, module)?)?;
    module.add_function(wrap_pyfunction!(scores_among, module)?)
}
