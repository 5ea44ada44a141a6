//! The triangles at each node, in O(m^1.5) time: each is found once, from its least-linked corner.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;

use crate::graph::{Edge, Lists, Node};
use crate::places::{Places, touch};
use crate::{Control, Result};

/// Threads take turns at this many nodes.
const BLOCK: usize = 64;

/// Returns how many triangles each node is in.
///
/// # Errors
/// [`Error::Cancelled`](crate::Error::Cancelled) if `control` was told to stop.
pub fn per_node(nodes: usize, edges: &[Edge], control: &Control) -> Result<Vec<u64>> {
    let mut degrees = vec![0u32; nodes];
    (edges.as_flattened().iter()).for_each(|&end| degrees[end as usize] += 1);
    let rank = |node: Node| (degrees[node as usize], node);
    let upward = |&[u, v]: &Edge| if rank(u) < rank(v) { (u, v) } else { (v, u) };
    let higher = Lists::group(nodes, edges.iter().map(upward));
    let totals: Vec<AtomicU64> = (0..nodes).map(|_| AtomicU64::new(0)).collect();
    control.begin(nodes as u64);

    let turns = rayon::current_num_threads();
    (0..turns).into_par_iter().try_for_each(|turn| {
        // A neighbour of the corner has its place in `found`.
        let (mut places, mut found) = (Places::default(), Vec::new());
        for block in (turn * BLOCK..nodes).step_by(turns * BLOCK) {
            let corners = block as Node..(block + BLOCK).min(nodes) as Node;
            control.advance(corners.len() as u64);
            for corner in corners {
                control.check()?;
                let around = higher.of(corner);
                places.enter(around.iter().copied());
                touch(around.iter().map(|&second| higher.of(second)));
                found.clear();
                found.resize(around.len() + 1, 0u64);
                for (&second, place) in around.iter().zip(1..) {
                    places.look_up(higher.of(second).iter().copied(), |_, third| {
                        if third != 0 {
                            found[third as usize] += 1;
                            found[place] += 1;
                        }
                    });
                }
                places.clear(around.iter().copied());
                for (&node, &count) in around.iter().zip(&found[1..]) {
                    if count > 0 {
                        totals[node as usize].fetch_add(count, Relaxed);
                    }
                }
                totals[corner as usize].fetch_add(found.iter().sum::<u64>() / 2, Relaxed);
            }
        }
        Ok(())
    })?;
    Ok(totals.into_iter().map(AtomicU64::into_inner).collect())
}
