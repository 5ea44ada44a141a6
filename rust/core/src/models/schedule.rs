//! How many edges a network has at each number of nodes.

use super::whole;
use crate::{Error, Result};

/// The number of nodes at which a size-dependent parameter has its stated value.
pub const REFERENCE_NODES: f64 = 1000.0;

#[derive(Debug, Clone, Copy)]
struct Size {
    nodes: usize,
    edges: usize,
}

/// Straight lines from the start through some given sizes, and from there a power law.
#[derive(Debug, Clone)]
pub struct Schedule {
    /// The start comes first. Neither nodes nor edges decrease.
    sizes: Vec<Size>,
    density: f64,
    exponent: f64,
}

impl Schedule {
    /// `sizes` holds the nodes and edges of each snapshot in turn. The law has `density` edges a
    /// node at [`REFERENCE_NODES`].
    pub fn new(density: f64, exponent: f64, sizes: &[f64]) -> Result<Self> {
        let mut known = vec![Size { nodes: 1, edges: 0 }];
        let (pairs, rest) = sizes.as_chunks();
        for &[nodes, edges] in pairs {
            let (nodes, edges) = (whole(nodes)? as usize, whole(edges)? as usize);
            known.push(Size { nodes, edges });
        }
        let rising = known.is_sorted_by(|a, b| a.nodes <= b.nodes && a.edges <= b.edges);
        if !(rest.is_empty() && rising && density >= 0.0 && exponent >= 0.0) {
            return Err(Error::Parameter("a network cannot shrink".into()));
        }
        Ok(Self {
            sizes: known,
            density,
            exponent,
        })
    }

    /// Goes on from a graph of this size, and forgets the sizes that it has passed.
    pub fn begin(&mut self, nodes: usize, edges: usize) {
        (self.sizes).retain(|size| size.nodes >= nodes && size.edges >= edges);
        self.sizes.insert(0, Size { nodes, edges });
    }

    /// The edges that there are when the next node arrives. It never decreases.
    pub fn edges(&self, nodes: usize) -> usize {
        let next = self.sizes.partition_point(|size| size.nodes <= nodes);
        let from = self.sizes[next.saturating_sub(1)];
        let more = match self.sizes.get(next) {
            _ if nodes <= from.nodes => 0,
            Some(to) => {
                let rise = (to.edges - from.edges) as u128 * (nodes - from.nodes) as u128;
                (rise / (to.nodes - from.nodes) as u128) as usize
            }
            None => self.law(nodes).saturating_sub(self.law(from.nodes)),
        };
        from.edges.saturating_add(more).min(pairs(nodes))
    }

    fn law(&self, nodes: usize) -> usize {
        let scale = libm::pow(nodes as f64 / REFERENCE_NODES, self.exponent);
        ((self.density * REFERENCE_NODES * scale).round() as usize).min(pairs(nodes))
    }
}

fn pairs(nodes: usize) -> usize {
    nodes * nodes.saturating_sub(1) / 2
}
