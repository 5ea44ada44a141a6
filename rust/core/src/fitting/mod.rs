//! Grows, counts and scores realizations of a model, in one loop.
//!
//! A step's new cliques lie among the neighbours that it touches, so counts are kept up as the graph
//! grows. Each snapshot adds a term to the score, and no term is negative: a realization whose sum
//! has passed a bound can be dropped at no loss. Work is measured in steps and not in time, so an
//! outcome is the same on every machine.
//!
//! Reference: Pi, Burghardt, Percus and Lerman, "Clique Densification in Networks", arXiv 2304.03479.

mod given;
pub mod links;
mod score;
mod trial;

pub use score::{Profile, Score, Scores, Target, scores_among};
pub use trial::{Outcome, Rule, Status, Trials};
