//! A random simple graph with given degrees, by swapping the ends of pairs of edges.
//!
//! Each edge in turn tries to trade an end with a random other. A trade that would make a loop or a
//! repeat is skipped, not tried again, so every graph with these degrees is equally likely in the
//! limit. A round takes time proportional to the edges.
//!
//! If edges trade only within their own stretch of the list, every node keeps its degree at the end
//! of each stretch. The result is then uniform among the lists that such trades can reach.
//!
//! Reference: Fosdick, Larremore, Nishimura and Ugander, "Configuring Random Graph Models with Fixed
//! Degree Sequences", SIAM Review 60, 2018.

use hashbrown::HashSet;

use crate::graph::{Edge, Node};
use crate::models::Rng;
use crate::{Control, Result};

/// Rewires `edges`, which must have no repeats or loops, for so many `rounds`. They are cut into
/// stretches at `ends`, which rise.
///
/// # Errors
/// [`Error::Cancelled`](crate::Error::Cancelled) if `control` was told to stop.
pub fn rewire(
    edges: &[Edge],
    ends: &[usize],
    rounds: usize,
    seed: u64,
    control: &Control,
) -> Result<Vec<Edge>> {
    let (mut edges, mut rng) = (edges.to_vec(), Rng::new(seed));
    // Spare room keeps removals from filling the table with markers.
    let mut present = HashSet::with_capacity(2 * edges.len());
    present.extend(edges.iter().map(|&[u, v]| key(u, v)));
    for _ in 0..rounds {
        for (&start, &end) in [0].iter().chain(ends).zip(ends) {
            trade(&mut edges[start..end], &mut present, &mut rng, control)?;
        }
    }
    Ok(edges)
}

/// Gives each edge one try.
fn trade(
    edges: &mut [Edge],
    present: &mut HashSet<u64>,
    rng: &mut Rng,
    control: &Control,
) -> Result<()> {
    for first in 0..edges.len() {
        control.check()?;
        let end = rng.below(2 * edges.len());
        let (second, side) = (end / 2, end % 2);
        let [a, b] = edges[first];
        let (c, d) = (edges[second][side], edges[second][1 - side]);
        if a == d || c == b || present.contains(&key(a, d)) || !present.insert(key(c, b)) {
            continue;
        }
        present.insert(key(a, d));
        present.remove(&key(a, b));
        present.remove(&key(c, d));
        edges[first][1] = d;
        edges[second][1 - side] = b;
    }
    Ok(())
}

fn key(u: Node, v: Node) -> u64 {
    u64::from(u.min(v)) << 32 | u64::from(u.max(v))
}
