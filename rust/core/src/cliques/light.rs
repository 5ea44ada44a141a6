//! Roots with a handful of members, which are most roots of a sparse graph.
//!
//! Their edges are found by comparing each member's list with all the members at once, and are held
//! in one word. That needs no matrix, no marks in memory, and few branches.

use fearless_simd::prelude::*;
use fearless_simd::u32x16;

use super::isa::Isa;
use super::leaves::{self, unrolled};
use crate::graph::{Lists, Node};

/// The most members of such a root.
pub const MOST: usize = leaves::TINY as usize;

const LANES: usize = 16;
/// A longer list is a hub's, whose edges are quicker to look up.
const LONGEST: usize = 8 * LANES;

/// The coefficients of the members' polynomial from `x^1` up, unless a list does not suit.
#[inline(always)]
pub fn count<I: Isa>(isa: I, members: &[Node], later: &Lists<Node>) -> Option<[u32; MOST]> {
    match members.len() {
        nodes @ ..2 => Some([nodes as u32, 0, 0, 0, 0, 0]),
        2 => polynomial::<I, 2>(isa, members, later),
        3 => polynomial::<I, 3>(isa, members, later),
        4 => polynomial::<I, 4>(isa, members, later),
        5 => polynomial::<I, 5>(isa, members, later),
        6 => polynomial::<I, 6>(isa, members, later),
        _ => None,
    }
}

/// The bit of the pair of members `u < v` is `first_pair(v) + u`.
#[inline(always)]
const fn first_pair(v: usize) -> usize {
    v * v.saturating_sub(1) / 2
}

#[inline(always)]
fn polynomial<I: Isa, const N: usize>(
    isa: I,
    members: &[Node],
    later: &Lists<Node>,
) -> Option<[u32; MOST]> {
    let (lanes, zero) = (
        u32x16::from_fn(isa, |lane| lane as u32),
        u32x16::splat(isa, 0),
    );
    let mut pairs = zero;
    unrolled!(for u in [0, 1, 2, 3, 4, 5] {
        if u < N {
            let (start, length) = (*later.start(members[u]), later.of(members[u]).len());
            let mut done = 0;
            while done == 0 || done < length {
                // The lanes past the list's end hold those of the next lists.
                let entries = later.items()[start + done..].first_chunk();
                let entries = u32x16::load_array(isa, *entries.filter(|_| length <= LONGEST)?);
                let mut hits = zero;
                for v in (0..N).filter(|&v| v != u) {
                    let pair = u32x16::splat(isa, 1 << (first_pair(u.max(v)) + u.min(v)));
                    hits |= entries.simd_eq(members[v]).select(pair, zero);
                }
                pairs |= lanes.simd_lt((length - done) as u32).select(hits, zero);
                done += LANES;
            }
        }
    });
    let pairs = pairs.iter().fold(0, |all, lane| all | lane) as usize;
    Some(leaves::count_tiny(N, |v| {
        if v < N { pairs >> first_pair(v) } else { 0 }
    }))
}
