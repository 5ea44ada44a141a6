//! The cliques that each snapshot of a growing graph adds, in one pass.

use super::counts::Ledger;
use super::order::{Link, Order};
use super::{Counter, Counts, Options};
use crate::graph::{Edge, Lists, Node};
use crate::{Control, Result};

impl Counter<'_> {
    /// Does as a [`Job`](super::Job) on this thread alone, and within the steps allowed.
    ///
    /// # Errors
    /// [`Error::Cancelled`](crate::Error::Cancelled) or
    /// [`Error::OutOfSteps`](crate::Error::OutOfSteps).
    pub fn count_births(
        &mut self,
        nodes: usize,
        edges: &[Edge],
        cuts: &[usize],
        control: &Control,
    ) -> Result<Vec<Counts>> {
        let edges = &edges[..cuts.last().copied().unwrap_or(0)];
        let later = by_snapshot(nodes, edges, cuts, self.options, control)?;
        let mut births = vec![Counts::default(); cuts.len()];
        let mut enter = |snapshot, born: &Counts| births[snapshot as usize].absorb(born);
        let mut ledger = Ledger::new(&mut enter);
        for root in 0..nodes as Node {
            let members = later.of(root).len() as u64;
            if members > 0 {
                // The bit matrix is paid for before it is made.
                self.meter.charge(members * members / 8)?;
                self.replay(&later, root, &mut ledger)?;
            }
        }
        ledger.close();
        Ok(births)
    }
}

/// Each node's later neighbours, tagged with the first snapshot that has the edge.
pub fn by_snapshot(
    nodes: usize,
    edges: &[Edge],
    cuts: &[usize],
    options: Options,
    control: &Control,
) -> Result<Lists<Link>> {
    let mut first_snapshot = Vec::new();
    for (snapshot, &cut) in cuts.iter().enumerate() {
        first_snapshot.resize(cut, snapshot as u32);
    }
    let link = |edge: usize, node: Node| Link {
        node,
        tag: first_snapshot[edge],
    };
    Order::new(nodes, edges, options).later_neighbours(edges, link, control)
}
