//! The polynomial of a set of up to 32 nodes, by pivoting.
//!
//! A *pivot* is a node adjacent to all the others. It may be in a clique or not, so it leaves the
//! set as a factor `1 + x`. What is left splits into a product if its complement is disconnected.
//! Otherwise branch on the node `v` of least degree, `C(S) = C(S - v) + x C(S & N(v))`, which soon
//! makes more pivots. Small sets are finished without branches, by [`Isa::finish`].

use fearless_simd::prelude::*;
use fearless_simd::{mask8x32, u8x32, u32x8, u32x16};

use super::isa::{FINISHED_EVERYWHERE, Isa, enter};
use super::leaves::Tables;

/// The most nodes that this search takes. Its counts then fit in 32 bits.
pub const CAPACITY: usize = 32;

/// A set is worth trying to split when no node misses more than this many, itself included.
const MAY_SPLIT: u8 = 10;

/// The steps that a branching is charged.
const BRANCH_STEPS: u64 = 3;

/// A matrix, and the means to search it.
#[derive(Default)]
#[repr(C, align(64))]
pub struct Search {
    /// The adjacency rows, to be filled in.
    pub rows: [u32; CAPACITY],
    /// Plane `p` has byte `p` of every row, so that a vector holds a byte for each node.
    planes: [[u8; CAPACITY]; 4],
    found: [u32; CAPACITY],
    tables: Tables,
    steps: u64,
}

impl Search {
    /// Returns the coefficients from `x^1` up for the first `nodes`, right up to `x^degree` and no
    /// greater than the truth beyond, and the steps that they took.
    #[inline(always)]
    pub fn count<I: Isa>(&mut self, isa: I, nodes: usize, degree: usize) -> (&[u32; 32], u64) {
        if nodes > I::FINISHES as usize {
            let low = u32x16::from_slice(isa, &self.rows[..16]).to_bytes();
            let high = u32x16::from_slice(isa, &self.rows[16..]).to_bytes();
            let (even, odd) = low.deinterleave(high);
            let ((a, b), (c, d)) = (even.split(), odd.split());
            let ((first, third), (second, fourth)) = (a.deinterleave(b), c.deinterleave(d));
            self.planes = [*first, *second, *third, *fourth];
        }
        self.steps = 1;
        self.found = self
            .solve(isa, ((1u64 << nodes) - 1) as u32, degree)
            .terms();
        (&self.found, self.steps)
    }

    #[inline]
    fn solve<I: Isa>(&mut self, isa: I, set: u32, degree: usize) -> Polynomial<I> {
        enter!(isa, {
            let (mut rest, mut pivots, mut least, mut most_missed) = (set, 0, 0, 0);
            if set.count_ones() > I::FINISHES {
                self.steps += BRANCH_STEPS * u64::from(set.count_ones() > FINISHED_EVERYWHERE);
                let missed = self.missed(isa, set);
                if degree <= 2 {
                    return Polynomial::nodes_and_edges(set.count_ones(), missed);
                }
                pivots = missed.simd_eq(1).to_bitmask() as u32;
                most_missed = missed.iter().fold(0, |most, &each| most.max(each));
                least = missed.simd_eq(most_missed).to_bitmask().trailing_zeros() % 32;
                rest &= !pivots;
            }
            let least_row = self.rows[least as usize];
            let mut total = if rest.count_ones() <= I::FINISHES {
                let terms = isa.finish(&self.rows, rest, &mut self.tables);
                Polynomial([terms, u32x16::splat(isa, 0)])
            } else if most_missed <= MAY_SPLIT
                && let part = self.component(isa, rest, rest & !least_row)
                && part != rest
            {
                let first = self.solve(isa, part, degree);
                first.times(self.solve(isa, rest & !part, degree))
            } else {
                let with = self.solve(isa, rest & least_row, degree - 1);
                self.solve(isa, rest & !(1 << least), degree)
                    .plus(with.shifted(1))
            };
            for _ in 0..pivots.count_ones() {
                total = total.plus(total.shifted(1));
            }
            total
        })
    }

    /// For every node, plane by plane, the nodes of the set that it is not adjacent to.
    #[inline(always)]
    fn non_neighbours<I: Isa>(&self, isa: I, set: u32) -> [u8x32<I>; 4] {
        let mut planes = [u32x8::splat(isa, set).to_bytes(); 4];
        for (at, plane) in planes.iter_mut().enumerate() {
            let byte = plane.swizzle_dyn_within_blocks(u8x32::splat(isa, at as u8));
            *plane = byte & !u8x32::load_array(isa, self.planes[at]);
        }
        planes
    }

    /// How many of the set each of its nodes misses, itself included. The others have 0.
    #[inline(always)]
    fn missed<I: Isa>(&self, isa: I, set: u32) -> u8x32<I> {
        let [a, b, c, d] = self.non_neighbours(isa, set);
        let sum = (a.count_ones() + b.count_ones()) + (c.count_ones() + d.count_ones());
        mask8x32::from_bitmask(isa, set.into()).select(sum, u8x32::splat(isa, 0))
    }

    /// All in the set that non-edges connect to those already `reached`.
    #[inline(always)]
    fn component<I: Isa>(&self, isa: I, set: u32, mut reached: u32) -> u32 {
        loop {
            let [a, b, c, d] = self.non_neighbours(isa, reached);
            let next = set & !((a | b) | (c | d)).simd_eq(0).to_bitmask() as u32;
            if next == reached || next == set {
                return next;
            }
            reached = next;
        }
    }
}

/// The coefficients of `x^1` to `x^32`. That of `x^0` is 1.
#[derive(Clone, Copy)]
struct Polynomial<I: Isa>([u32x16<I>; 2]);

impl<I: Isa> Polynomial<I> {
    /// `C`, cut off after `x^2`, from the nodes that each node misses.
    #[inline(always)]
    fn nodes_and_edges(nodes: u32, missed: u8x32<I>) -> Self {
        let absent: u32 = missed.iter().map(|&each| u32::from(each)).sum();
        let mut terms = [u32x16::splat(missed.token(), 0); 2];
        (terms[0][0], terms[0][1]) = (nodes, (nodes * nodes - absent) / 2);
        Self(terms)
    }

    /// The coefficients one place up, with `constant` in the place that is left.
    #[inline(always)]
    fn shifted(self, constant: u32) -> Self {
        let [low, high] = self.0;
        Self([
            low.shift_elements_right::<1>(constant),
            low.slide::<15>(high),
        ])
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Self([self.0[0] + other.0[0], self.0[1] + other.0[1]])
    }

    /// The product, which takes a round for each term of the shorter factor.
    #[inline(always)]
    fn times(self, other: Self) -> Self {
        let (short, long) = if self.0[0][0] < other.0[0][0] {
            (self, other)
        } else {
            (other, self)
        };
        let (mut total, mut shifted, mut constant) = (long, long, 1);
        for &factor in short.0[0].iter().take_while(|&&term| term > 0) {
            shifted = shifted.shifted(std::mem::take(&mut constant));
            total = total.plus(Self([shifted.0[0] * factor, shifted.0[1] * factor]));
        }
        total
    }

    #[inline(always)]
    fn terms(self) -> [u32; 32] {
        let mut terms = [0; 32];
        self.0[0].store_slice(&mut terms[..16]);
        self.0[1].store_slice(&mut terms[16..]);
        terms
    }
}
