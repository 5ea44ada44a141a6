//! Degrees, distances, clustering, components, expansion, and how a network's links form.
//!
//! Every function takes a number of nodes and a list of edges with no repeats or loops. Where it
//! follows direction, an edge is an arc from its first end to its second.

pub mod attachment;
pub mod components;
mod diameter;
pub mod distances;
pub mod expansion;
mod fiedler;
mod layout;
pub mod links;
pub mod paths;
pub mod power_law;
pub mod triangles;
mod wave;
