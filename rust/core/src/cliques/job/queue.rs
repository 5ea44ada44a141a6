//! The tasks that wait, the order in which they go, and a forecast of their work.
//!
//! Ranges of roots go first, and leave their heavy roots as pieces. Pieces go lightest first, so
//! that the steps of the next can be foreseen from those that are done. One that looks too long is
//! split after a short try.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::pieces::{LARGE, Piece};
use crate::cliques::order::Neighbour;
use crate::cliques::{roots, twins};
use crate::graph::{Lists, Node};

/// The most steps that a piece is allowed: 10 to 20 seconds.
pub const MOST_STEPS: u64 = 300_000_000;
/// A piece that is foreseen to take more steps than its worker's share is split. The share lies
/// within these bounds.
const SHARE: Range<f64> = 5e6..1e8;
/// A ticket holds at most about so many steps, and a worker gets at least so many tickets.
const TICKET_STEPS: f64 = 1e7;
const TICKETS: f64 = 8.0;

const RANGE_ROOTS: u32 = 512;
const RANGE_STEPS: u64 = 512;

#[derive(Clone, Serialize, Deserialize)]
pub enum Task {
    /// With a guess at their steps.
    Roots(Range<Node>, u64),
    /// With the steps after which to split it, if fewer than usual.
    Piece(Piece, Option<u64>),
}

#[derive(Default, Serialize, Deserialize)]
pub struct Queue {
    /// The next is last.
    ranges: Vec<(Range<Node>, u64)>,
    range_steps: u64,
    pieces: BinaryHeap<Reverse<Piece>>,
    trend: Trend,
    done: f64,
}

impl Queue {
    pub fn new<T: Neighbour>(later: &Lists<T>) -> Self {
        let (mut ranges, mut start, mut steps) = (Vec::new(), 0, 0);
        for root in 0..later.owners() as Node {
            let (size, end) = (later.of(root).len(), root + 1);
            steps += (size * size).div_ceil(8) as u64;
            // A large root has a range to itself, or with its twins.
            let is_full = end as usize == later.owners()
                || match later.of(end).len() > LARGE {
                    true => !twins::is_nested(later, root, end),
                    false => steps >= RANGE_STEPS || end - start >= RANGE_ROOTS,
                };
            if is_full {
                ranges.push((start..end, std::mem::take(&mut steps)));
                start = end;
            }
        }
        let range_steps = ranges.iter().map(|(_, steps)| steps).sum();
        // The heaviest go first, so that no thread is left with a late giant. The rest go by
        // number, which keeps their lists in the cache.
        let mut sizes = Vec::from_iter(ranges.iter().map(|&(_, steps)| Reverse(steps)));
        let giant = match sizes.len() > roots::GIANTS {
            true => sizes.select_nth_unstable(roots::GIANTS).1.0,
            false => 0,
        };
        ranges.reverse();
        ranges.sort_by_key(|&(_, steps)| steps.max(giant));
        Self {
            ranges,
            range_steps,
            ..Self::default()
        }
    }

    pub fn push(&mut self, task: Task) {
        match task {
            Task::Roots(roots, steps) => {
                self.range_steps += steps;
                self.ranges.push((roots, steps));
            }
            Task::Piece(piece, _) => self.pieces.push(Reverse(piece)),
        }
    }

    /// Returns the tasks of a ticket, which shrinks as the end nears.
    pub fn take(&mut self, workers: usize) -> Vec<Task> {
        let has_ranges = !self.ranges.is_empty();
        let left = if has_ranges {
            self.range_steps as f64
        } else {
            self.piece_steps()
        };
        let each = if workers > 1 {
            left / workers as f64
        } else {
            f64::MAX
        };
        let (mut tasks, mut held) = (Vec::new(), 0.0);
        while tasks.is_empty() || held < TICKET_STEPS.min(each / TICKETS) {
            if let Some((roots, steps)) = self.ranges.pop() {
                (self.range_steps, held) = (self.range_steps - steps, held + steps as f64);
                tasks.push(Task::Roots(roots, steps));
            } else if !has_ranges && let Some(Reverse(piece)) = self.pieces.pop() {
                let steps = self.trend.steps(piece.hardness);
                let share = (each / 4.0).clamp(SHARE.start, SHARE.end);
                held += steps;
                tasks.push(Task::Piece(
                    piece,
                    (steps > share).then_some(share as u64 / 64),
                ));
            } else {
                break;
            }
        }
        tasks
    }

    /// Notes finished work: the steps guessed for ranges, and the hardness and steps of pieces.
    pub fn learn(&mut self, range_steps: u64, piece_steps: &[(u32, u64)]) {
        self.done += range_steps as f64;
        for &(hardness, steps) in piece_steps {
            self.done += steps as f64;
            self.trend.add(hardness, steps);
        }
    }

    pub fn progress<'a>(&self, running: impl Iterator<Item = &'a Task>) -> (u64, u64) {
        let steps = |task: &Task| match task {
            Task::Roots(_, steps) => *steps as f64,
            Task::Piece(piece, _) => self.trend.steps(piece.hardness),
        };
        let left = self.range_steps as f64 + self.piece_steps() + running.map(steps).sum::<f64>();
        (self.done as u64, (self.done + left) as u64)
    }

    /// A long queue is judged by a sample.
    fn piece_steps(&self) -> f64 {
        let stride = self.pieces.len() / 4096 + 1;
        let sample = self.pieces.as_slice().iter().step_by(stride);
        sample
            .map(|piece| self.trend.steps(piece.0.hardness))
            .sum::<f64>()
            * stride as f64
    }
}

/// The least-squares line of the logarithm of steps on hardness. Heavier pieces weigh more, since
/// the next are heavier still.
#[derive(Default, Serialize, Deserialize)]
struct Trend {
    weight: f64,
    mean: [f64; 2],
    /// The weighted sums of squares of the hardness, and of its products.
    moments: [f64; 2],
}

impl Trend {
    /// The guess before any piece is done.
    const FIRST_STEPS: f64 = 1e6;

    fn add(&mut self, hardness: u32, steps: u64) {
        let (point, weight) = (
            [hardness.into(), (steps as f64).ln_1p()],
            (steps as f64 + 1.0).sqrt(),
        );
        let before = point[0] - self.mean[0];
        self.weight += weight;
        for (axis, value) in point.into_iter().enumerate() {
            self.mean[axis] += (value - self.mean[axis]) * weight / self.weight;
            self.moments[axis] += weight * before * (value - self.mean[axis]);
        }
    }

    fn steps(&self, hardness: u32) -> f64 {
        if self.weight == 0.0 {
            return Self::FIRST_STEPS;
        }
        let slope = self.moments[1].max(0.0) / self.moments[0].max(self.weight);
        (self.mean[1] + slope * (f64::from(hardness) - self.mean[0]))
            .min(200.0)
            .exp()
    }
}
