//! Sets an initiator's communities by the number of triangles.
//!
//! Degrees fix the sums of the rows and columns, but not how much of each sum is on the diagonal.
//! EM alone can stay where the labels say nothing of that, since the initiator then gives them no
//! reason to. Triangles rise with the diagonal, and need no labels.
//!
//! Reference: Gleich and Owen, "Moment-Based Estimation of Stochastic Kronecker Graph Parameters",
//! Internet Mathematics 8, 232 (2012).

use super::Initiator;
use super::likelihood::{LEAST, MOST};

/// Moves weight to or from the diagonal, to come as near as it can to so many `triangles`.
pub fn matched([a, b, c, d]: Initiator, levels: u32, directed: bool, triangles: f64) -> Initiator {
    const HALVINGS: usize = 30;
    let shifted = |by: f64| [a + by, b - by, c - by, d + by];
    let mut low = (LEAST - a.min(d)).max(b.max(c) - MOST);
    let mut high = (MOST - a.max(d)).min(b.min(c) - LEAST);
    for _ in 0..HALVINGS {
        let middle = (low + high) / 2.0;
        if expected(shifted(middle), levels, directed) < triangles {
            low = middle;
        } else {
            high = middle;
        }
    }
    shifted(low).map(|cell| cell.clamp(LEAST, MOST))
}

/// The mean number of triangles. If directed, one with a two-way side counts more than once.
fn expected(initiator: Initiator, levels: u32, directed: bool) -> f64 {
    let [a, b, c, d] = initiator;
    let cycles = closed_walks(initiator, initiator, levels);
    if directed {
        cycles / 3.0 + closed_walks(initiator, [a, c, b, d], levels)
    } else {
        cycles / 6.0
    }
}

/// Sums over three distinct nodes the chance of two steps by `out` and a step home by `back`.
fn closed_walks(out: Initiator, back: Initiator, levels: u32) -> f64 {
    let among = |allowed: fn(usize, usize, usize) -> bool| {
        let one_level = (0..8)
            .map(|bits| (bits >> 2, bits >> 1 & 1, bits & 1))
            .filter(|&(i, j, k)| allowed(i, j, k))
            .map(|(i, j, k)| out[2 * i + j] * out[2 * j + k] * back[2 * k + i]);
        libm::pow(one_level.sum(), f64::from(levels))
    };
    let repeating = among(|i, j, _| i == j) + among(|_, j, k| j == k) + among(|i, _, k| i == k);
    among(|_, _, _| true) - repeating + 2.0 * among(|i, j, k| i == j && j == k)
}
