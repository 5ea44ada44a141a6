//! Many breadth-first searches at once, each a bit of every node's mask.
//!
//! A level either pushes masks out of the nodes that just changed or, when those are many, has
//! every unfinished node pull from its neighbours. A wave never visits more arcs than its searches
//! would alone, up to a small factor, and on a small world visits each only a few times.
//!
//! Reference: Then et al., "The More the Merrier: Efficient Multi-Source Graph Traversal", 2014.

use std::array;
use std::ops::BitOr;

use rayon::prelude::*;

use super::layout::Layout;
use crate::graph::{Lists, Node};
use crate::{Control, Result};

pub const LANES: usize = 16;

/// The most searches in a wave.
pub const SEARCHES: usize = 32 * LANES;

/// Search `i` of a wave is bit `i / LANES` of lane `i % LANES`.
pub type Mask = [u32; LANES];

/// From this many nodes up, threads share one wave instead of each holding its own.
pub const SHARED_FROM: usize = 1 << 17;

const CHUNK: usize = 2048;

/// What pushing along an arc costs, in pulls.
const PUSH_COST: usize = 4;

/// A mask that fills one cache line.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Line(Mask);

impl BitOr for Line {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(array::from_fn(|lane| self.0[lane] | other.0[lane]))
    }
}

impl PartialEq for Line {
    /// Stays in registers, where comparing the arrays would call `memcmp`.
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        (0..LANES).fold(0, |apart, lane| apart | (self.0[lane] ^ other.0[lane])) == 0
    }
}

/// The memory of a wave, which the next one can use again.
#[derive(Default)]
pub struct Wave {
    seen: Vec<Line>,
    next: Vec<Line>,
}

impl Wave {
    /// Searches from distinct `sources`, calling `reached(distance, node, searches)` for each node
    /// and each distance at which some searches first reach it.
    pub fn run(
        &mut self,
        layout: &Layout,
        sources: &[Node],
        control: &Control,
        mut reached: impl FnMut(usize, Node, Mask),
    ) -> Result<()> {
        let span = layout.span(sources);
        for masks in [&mut self.seen, &mut self.next] {
            masks.clear();
            masks.resize(span.len(), Line::default());
        }
        let mut all = Line::default();
        for (search, &source) in sources.iter().enumerate() {
            let at = (source - span.start) as usize;
            self.seen[at].0[search % LANES] = 1 << (search / LANES);
            self.next[at] = self.seen[at];
            all = all | self.seen[at];
        }
        let (forward, backward) = (&layout.forward, layout.backward());
        let unfinished = span.clone().map(|node| backward.of(node).len());
        let mut pull_cost = span.len() + unfinished.sum::<usize>();
        let mut changed = sources.to_vec();
        for distance in 1.. {
            let pushes: usize = changed.iter().map(|&node| forward.of(node).len()).sum();
            changed = if pushes * PUSH_COST < pull_cost {
                self.push(forward, span.start, &changed, control)?
            } else {
                self.pull(backward, span.start, all, control)?
            };
            if changed.is_empty() {
                break;
            }
            for &node in &changed {
                let at = (node - span.start) as usize;
                let (before, after) = (self.seen[at], self.next[at]);
                reached(distance, node, array::from_fn(|i| after.0[i] ^ before.0[i]));
                self.seen[at] = after;
                if after == all {
                    pull_cost -= backward.of(node).len();
                }
            }
        }
        Ok(())
    }

    fn push(
        &mut self,
        forward: &Lists<Node>,
        first: Node,
        active: &[Node],
        control: &Control,
    ) -> Result<Vec<Node>> {
        let mut changed = Vec::with_capacity(active.len());
        for &node in active {
            control.check()?;
            let offered = self.seen[(node - first) as usize];
            for &neighbour in forward.of(node) {
                let at = (neighbour - first) as usize;
                let held = self.next[at];
                if held | offered != held {
                    if held == self.seen[at] {
                        changed.push(neighbour);
                    }
                    self.next[at] = held | offered;
                }
            }
        }
        Ok(changed)
    }

    fn pull(
        &mut self,
        backward: &Lists<Node>,
        first: Node,
        all: Line,
        control: &Control,
    ) -> Result<Vec<Node>> {
        let seen = &self.seen;
        let fill = |(chunk, masks): (usize, &mut [Line])| {
            control.check()?;
            let mut changed = Vec::with_capacity(masks.len());
            for (node, mask) in (first + (chunk * CHUNK) as Node..).zip(masks) {
                let mut held = *mask;
                for few in backward.of(node).chunks(16) {
                    if held == all {
                        break;
                    }
                    held = few.iter().fold(held, |held, &neighbour| {
                        held | seen[(neighbour - first) as usize]
                    });
                }
                if held != *mask {
                    *mask = held;
                    changed.push(node);
                }
            }
            Ok(changed)
        };
        let parts: Result<Vec<_>> = if backward.owners() >= SHARED_FROM {
            let chunks = self.next.par_chunks_mut(CHUNK);
            chunks.enumerate().map(fill).collect()
        } else {
            self.next.chunks_mut(CHUNK).enumerate().map(fill).collect()
        };
        Ok(parts?.concat())
    }
}
