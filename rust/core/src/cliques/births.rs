//! The cliques that each snapshot of a growing graph adds, in one pass.

use super::counts::{Ledger, SharedLedger};
use super::order::{Link, Order};
use super::{Counter, Counts, Options, count, roots, table};
use crate::graph::{Edge, Lists, Node};
use crate::{Control, Result};

/// Counts, for each snapshot, the cliques of two or more nodes that it adds to the one before.
///
/// Snapshot `i` is the first `cuts[i]` of `edges`. The cuts must not decrease or pass the end.
///
/// # Errors
/// [`Error::Cancelled`](crate::Error::Cancelled) if `control` was told to stop;
/// [`Error::Limit`](crate::Error::Limit) if the counts would take too much memory.
pub fn count_births(
    nodes: usize,
    edges: &[Edge],
    cuts: &[usize],
    options: Options,
    control: &Control,
) -> Result<Vec<Counts>> {
    if let &[only] = cuts {
        return Ok(vec![count(nodes, &edges[..only], options, control)?]);
    }
    let edges = &edges[..cuts.last().copied().unwrap_or(0)];
    let later = by_snapshot(nodes, edges, cuts, options, control)?;
    table::check_snapshots(&later, edges, cuts, options, control)?;
    roots::fill_ledger(
        cuts.len(),
        &later,
        options,
        control,
        |counter, root, ledger| counter.replay(&later, root, ledger),
    )
}

impl Counter<'_> {
    /// Does as [`count_births`] on this thread alone, and within the steps allowed.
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
        let shared = SharedLedger::new(cuts.len());
        let mut ledger = Ledger::new(&shared);
        for root in 0..nodes as Node {
            let members = later.of(root).len() as u64;
            if members > 0 {
                // The bit matrix is paid for before it is made.
                self.meter.charge(members * members / 8)?;
                self.replay(&later, root, &mut ledger)?;
            }
        }
        ledger.close();
        Ok(shared.into_counts())
    }
}

/// Each node's later neighbours, tagged with the first snapshot that has the edge.
fn by_snapshot(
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
