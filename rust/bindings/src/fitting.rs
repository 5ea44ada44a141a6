//! Bindings for `cliquedb_core::fitting`.

use cliquedb_core::fitting::{self, Outcome, Profile, Rule, Score, Target, Trials};
use cliquedb_core::models::{GrowingGraph, growth_model};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::arrays::{EdgeArray, as_edges};
use crate::cliques::options;
use crate::run::interruptible;

/// The attributes of the Python class of this name.
#[derive(FromPyObject)]
struct Problem<'py> {
    nodes: Vec<usize>,
    profile: Profile,
    largest: usize,
    score: String,
    start: Option<(usize, EdgeArray<'py>)>,
}

/// A bound, a limit on steps, and whether to return the counts.
type Limits = (f64, u64, bool);

/// The fields of the Python class `Outcome`.
type Row = (u8, usize, u64, f64, f64, f64, f64, f64, Option<Profile>);

fn score_named(name: &str) -> PyResult<Score> {
    match name {
        "kl" => Ok(Score::Kl),
        "counts" => Ok(Score::Counts),
        _ => Err(PyValueError::new_err("the score must be kl or counts")),
    }
}

/// Lets `work` run realizations, which it passes to its second argument as they end.
fn run_trials(
    py: Python<'_>,
    problem: Problem<'_>,
    (bound, max_steps, with_counts): Limits,
    progress: Option<Py<PyAny>>,
    work: impl FnOnce(&mut Trials, &mut dyn FnMut(Outcome)) -> cliquedb_core::Result<()> + Send,
) -> PyResult<Vec<Row>> {
    if problem.nodes.len() != problem.profile.len() || !problem.nodes.is_sorted() {
        return Err(PyValueError::new_err(
            "each snapshot needs a size, in order",
        ));
    }
    let (size, edges) = match &problem.start {
        Some((size, edges)) => (*size, as_edges(edges, *size)?),
        None => (1, &[][..]),
    };
    let rule = Rule {
        score: score_named(&problem.score)?,
        bound,
        max_steps,
    };
    let target = Target::new(problem.nodes, &problem.profile, problem.largest);
    let (options, snapshots) = (options(None)?, target.snapshots());
    interruptible(py, Some(1), progress, |control| {
        let start = GrowingGraph::from_edges(size, edges);
        let mut trials = Trials::new(&target, &start, rule, options, control)?;
        let mut rows = Vec::new();
        work(&mut trials, &mut |outcome| {
            rows.push((
                outcome.status as u8,
                outcome.profile.len(),
                outcome.steps,
                outcome.sums.value(Score::Kl, snapshots),
                outcome.sums.value(Score::Counts, snapshots),
                outcome.sums.log_likelihood / snapshots as f64,
                outcome.projected,
                outcome.projected_steps,
                with_counts.then_some(outcome.profile),
            ));
        })?;
        Ok(rows)
    })
}

#[pyfunction]
fn score_models(
    py: Python<'_>,
    problem: Problem<'_>,
    jobs: Vec<((String, Vec<f64>), u64)>,
    limits: Limits,
    progress: Option<Py<PyAny>>,
) -> PyResult<Vec<Row>> {
    run_trials(py, problem, limits, progress, |trials, record| {
        jobs.iter().try_for_each(|((name, values), seed)| {
            let outcome = trials.grow(growth_model(name, values)?, *seed);
            outcome.map(&mut *record)
        })
    })
}

#[pyfunction]
fn score_edges(
    py: Python<'_>,
    problem: Problem<'_>,
    edges: EdgeArray<'_>,
    limits: Limits,
    progress: Option<Py<PyAny>>,
) -> PyResult<Vec<Row>> {
    let edges = as_edges(&edges, problem.nodes.last().copied().unwrap_or(0))?.to_vec();
    run_trials(py, problem, limits, progress, |trials, record| {
        trials.replay(edges).map(record)
    })
}

#[pyfunction]
fn scores_among(py: Python<'_>, profiles: Vec<Profile>, score: &str) -> PyResult<Vec<Vec<f64>>> {
    let score = score_named(score)?;
    Ok(py.detach(|| fitting::scores_among(&profiles, score)))
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(score_models, module)?)?;
    module.add_function(wrap_pyfunction!(score_edges, module)?)?;
    module.add_function(wrap_pyfunction!(scores_among, module)?)
}
