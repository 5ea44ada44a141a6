//! Runs core computations off the GIL, where Ctrl-C can stop them.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use cliquedb_core::{Control, Error};
use pyo3::exceptions::{PyKeyboardInterrupt, PyRuntimeError};
use pyo3::import_exception;
use pyo3::prelude::*;

import_exception!(cliquedb.errors, InputError);
import_exception!(cliquedb.errors, LimitError);
import_exception!(cliquedb.errors, ParameterError);

const POLL: Duration = Duration::from_millis(50);

/// The clique search recurses once per node of a neighbourhood. Untouched stack costs nothing.
const STACK_BYTES: usize = 64 << 20;

/// The threads to use, and the function that takes the progress.
pub type Run = (Option<usize>, Option<Py<PyAny>>);

/// Runs `work` on a pool of `threads` (default: all cores) while this thread watches for signals
/// and calls `progress(done, total)`. An exception from either stops the work.
pub fn interruptible<T: Send>(
    py: Python<'_>,
    threads: Option<usize>,
    progress: Option<Py<PyAny>>,
    work: impl FnOnce(&Control) -> cliquedb_core::Result<T> + Send,
) -> PyResult<T> {
    // A pool per call leaves no threads behind, so a forked process works too.
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(threads.unwrap_or(0))
        .stack_size(STACK_BYTES)
        .build()
        .map_err(|error| LimitError::new_err(format!("cannot start the threads: {error}")))?;
    let control = &Control::default();
    let watch = |py: Python<'_>| {
        py.check_signals()?;
        match &progress {
            Some(report) => report.call1(py, control.progress()).map(drop),
            None => Ok(()),
        }
    };
    py.detach(|| {
        pool.in_place_scope(|scope| {
            let (sender, receiver) = mpsc::channel();
            scope.spawn(move |_| drop(sender.send(work(control))));
            loop {
                match receiver.recv_timeout(POLL) {
                    Ok(result) => return result.map_err(to_python),
                    Err(RecvTimeoutError::Timeout) => {
                        Python::attach(watch).inspect_err(|_| control.cancel())?
                    }
                    // The worker panicked; leaving the scope raises that panic here.
                    Err(RecvTimeoutError::Disconnected) => {
                        return Err(PyRuntimeError::new_err("the computation failed"));
                    }
                }
            }
        })
    })
}

/// The Python exception for a core error.
pub fn to_python(error: Error) -> PyErr {
    match error {
        Error::Cancelled => PyKeyboardInterrupt::new_err(()),
        Error::Parameter(message) => ParameterError::new_err(message),
        Error::Input(message) => InputError::new_err(message),
        Error::Limit(_) | Error::OutOfSteps => LimitError::new_err(error.to_string()),
    }
}
