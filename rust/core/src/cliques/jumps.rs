//! The edges that completed the first clique of each size, and those that completed the most.

use super::counts::Count;
use super::order::{Link, Order};
use super::table::{self, Rows};
use super::{Options, roots};
use crate::graph::Edge;
use crate::{Control, Result};

/// The births of the cliques of one size.
#[derive(Debug)]
pub struct Jumps {
    /// The edge that completed the first.
    pub first: usize,
    /// The edges that completed the most, with how many: most and then earliest first.
    pub largest: Vec<(usize, Count)>,
}

/// Returns the `top` jumps of each size from 2 up, as `edges` form one by one.
///
/// # Errors
/// [`Error::Cancelled`](crate::Error::Cancelled) if `control` was told to stop;
/// [`Error::Limit`](crate::Error::Limit) if the counts would take too much memory.
pub fn find_jumps(
    nodes: usize,
    edges: &[Edge],
    top: usize,
    options: Options,
    control: &Control,
) -> Result<Vec<Jumps>> {
    let link = |edge: usize, node| Link {
        node,
        tag: edge as u32,
    };
    let later = Order::new(nodes, edges, options).later_neighbours(edges, link, control)?;
    table::check_local(Rows::Edges, &later, edges, options, control)?;
    let births = roots::fill_ledger(
        edges.len(),
        &later,
        options,
        control,
        |counter, root, ledger| counter.replay(&later, root, ledger),
    )?;
    let mut sizes: Vec<Jumps> = Vec::new();
    for (edge, born) in control.until_cancelled(&births) {
        for k in 2..=born.largest() {
            if sizes.len() < k - 1 {
                let (first, largest) = (edge, Vec::new());
                sizes.push(Jumps { first, largest });
            }
            let (largest, count) = (&mut sizes[k - 2].largest, born.get(k));
            let place = largest.partition_point(|(_, other)| *other >= count);
            if place < top {
                largest.insert(place, (edge, count));
                largest.truncate(top);
            }
        }
    }
    control.check()?;
    Ok(sizes)
}
