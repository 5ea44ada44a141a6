//! The polynomial of a set of up to 32 nodes, by pivoting.
//!
//! A *pivot* is a node adjacent to all the others. It may be in a clique or not, so it leaves the
//! set as a factor `1 + x`. What is left splits into a product if its complement is disconnected.
//! Otherwise branch on the node `v` of least degree, `C(S) = C(S - v) + x C(S & N(v))`, which soon
//! makes more pivots. Small sets are finished without branches, by [`Isa::finish`].

use super::isa::{FINISHED_EVERYWHERE, Isa, Matrix};

/// The most nodes that this search takes. Its counts then fit in 32 bits.
pub const CAPACITY: usize = 32;

/// A set is worth trying to split when no node misses more than this many, itself included.
const MAY_SPLIT: u32 = 10;

/// Returns `C(set)`, right up to `x^degree` and no greater than the truth beyond.
#[inline]
pub fn count<I: Isa>(
    isa: I,
    matrix: &Matrix,
    set: u32,
    degree: usize,
    steps: &mut u64,
) -> I::Polynomial {
    isa.enter(
        #[inline(always)]
        move || {
            let (mut rest, mut pivots, mut least) = (set, 0, 0);
            if set.count_ones() > I::FINISHES {
                *steps += 2 * u64::from(set.count_ones() > FINISHED_EVERYWHERE);
                if degree <= 2 {
                    return isa.nodes_and_edges(matrix, set);
                }
                (pivots, least) = isa.survey(matrix, set);
                rest &= !pivots;
            }
            let least_row = matrix.0[least as usize % CAPACITY];
            let mut total = if rest.count_ones() <= I::FINISHES {
                isa.finish(matrix, rest)
            } else if (rest & !least_row).count_ones() <= MAY_SPLIT
                && let part = isa.component(matrix, rest, least)
                && part != rest
            {
                let first = count(isa, matrix, part, degree, steps);
                isa.multiply(first, count(isa, matrix, rest & !part, degree, steps))
            } else {
                let others = rest & !(1 << least);
                let with = count(isa, matrix, others & least_row, degree - 1, steps);
                isa.add_shifted(count(isa, matrix, others, degree, steps), with)
            };
            for _ in 0..pivots.count_ones() {
                total = isa.add_shifted(total, total);
            }
            total
        },
    )
}
