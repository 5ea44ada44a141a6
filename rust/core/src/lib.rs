//! The computational core of cliquedb. It knows nothing of Python or of the database.
//!
//! Parallel work runs on the caller's rayon pool, and no result depends on the pool's size.

pub mod cliques;
mod control;
mod error;
pub mod fitting;
pub mod graph;
pub mod kronfit;
pub mod measures;
pub mod models;
mod places;
pub mod readers;
pub mod rewiring;
pub mod statistics;
pub mod timeline;

pub use control::Control;
pub use error::{Error, Result};
