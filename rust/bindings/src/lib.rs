//! `cliquedb._core`: each function converts its arguments, releases the GIL, calls the core and
//! translates the error.

use pyo3::prelude::*;

mod arrays;
mod cliques;
mod fitting;
mod jobs;
mod kronfit;
mod measures;
mod members;
mod models;
mod readers;
mod rewiring;
mod run;
mod timeline;

#[pymodule]
fn _core(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    cliques::register(module)?;
    fitting::register(module)?;
    jobs::register(module)?;
    kronfit::register(module)?;
    measures::register(module)?;
    members::register(module)?;
    models::register(module)?;
    rewiring::register(module)?;
    timeline::register(module)?;
    readers::register(module)
}
