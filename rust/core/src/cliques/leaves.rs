//! The polynomial of a small set, without branching.
//!
//! A *tiny* set has a bit for each of its subsets, and strikes out those that lack an edge. A larger
//! one meets in the middle: it tabulates `C` for every subset of its *lower* nodes, and looks up the
//! common neighbours of each clique of its *upper* ones.

use fearless_simd::prelude::*;
use fearless_simd::{mask8x16, mask8x32, u8x16, u8x32, u16x8, u16x16, u32x4, u32x16};

use super::isa::Isa;

/// The most nodes that [`finish`] takes.
pub const MOST: u32 = 12;
/// The most nodes whose subsets fit in a word.
pub const TINY: u32 = 6;

/// Of the 64 subsets of six nodes, those that hold each node...
pub const HOLDING: [u64; 6] = [
    0xAAAA_AAAA_AAAA_AAAA,
    0xCCCC_CCCC_CCCC_CCCC,
    0xF0F0_F0F0_F0F0_F0F0,
    0xFF00_FF00_FF00_FF00,
    0xFFFF_0000_FFFF_0000,
    0xFFFF_FFFF_0000_0000,
];

/// ...those that lie within each subset, and those of each size.
const WITHIN: &[u64; 64] = &SUBSETS.0;
const OF_SIZE: [u64; 7] = SUBSETS.1;
const SUBSETS: ([u64; 64], [u64; 7]) = {
    let (mut within, mut of_size, mut pair) = ([0; 64], [0; 7], 0usize);
    while pair < 64 * 64 {
        let (whole, part) = (pair / 64, pair % 64);
        within[whole] |= ((part & !whole == 0) as u64) << part;
        of_size[part.count_ones() as usize] |= 1 << part;
        pair += 1;
    }
    (within, of_size)
};

/// Repeats a block for each number, since these loops are fast only when they are unrolled.
macro_rules! unrolled {
    (for $name:ident in [$($number:literal),*] $body:block) => {$({
        let $name: usize = $number;
        $body
    })*};
}
pub(super) use unrolled;

/// Room for the polynomial of each subset of the lower nodes. The later entries stay zero.
#[repr(align(64))]
pub struct Tables([[u16; 8]; 256]);

impl Default for Tables {
    fn default() -> Self {
        Self([[0; 8]; 256])
    }
}

/// The coefficients of `C(set)` from `x^1` up.
#[inline(always)]
pub fn finish<I: Isa>(isa: I, rows: &[u32; 32], set: u32, tables: &mut Tables) -> u32x16<I> {
    match set.count_ones() {
        ..=TINY => finish_tiny(isa, rows, set),
        7..=10 => meet::<I, 4, 10>(isa, rows, set, tables),
        _ => meet::<I, 6, 12>(isa, rows, set, tables),
    }
}

/// The same for a tiny set.
#[inline(always)]
pub fn finish_tiny<I: Isa>(isa: I, rows: &[u32; 32], set: u32) -> u32x16<I> {
    let rows: [usize; 6] = compact(isa, rows, set);
    let found = count_tiny(set.count_ones() as usize, |node| rows[node]);
    u32x16::from_fn(isa, |at| found.get(at).copied().unwrap_or(0))
}

/// The same for a tiny graph, of which `row` need give only each node's lower neighbours.
#[inline(always)]
pub fn count_tiny(nodes: usize, row: impl Fn(usize) -> usize) -> [u32; 6] {
    let cliques = tiny_cliques((1 << nodes) - 1, row);
    let mut found = [0; 6];
    for (count, subsets) in found.iter_mut().zip(&OF_SIZE[1..]) {
        *count = (cliques & subsets).count_ones();
    }
    found
}

/// Which subsets of those of six nodes that are `present` are cliques.
#[inline(always)]
fn tiny_cliques(present: usize, row: impl Fn(usize) -> usize) -> u64 {
    let mut cliques = WITHIN[present % 64];
    for (node, holding) in HOLDING.into_iter().enumerate().skip(1) {
        cliques &= !holding | WITHIN[(row(node) | usize::MAX << node) % 64];
    }
    cliques
}

/// The rows of a set's nodes, numbered from 0. Whatever concerns later numbers means nothing.
#[inline(always)]
fn compact<I: Isa, const NODES: usize>(isa: I, rows: &[u32; 32], mut set: u32) -> [usize; NODES] {
    let numbers = u8x32::from_fn(isa, |lane| lane as u8);
    let (members, _) = numbers
        .compress(mask8x32::from_bitmask(isa, set.into()))
        .split();
    let powers = u8x16::from_fn(isa, |lane| 1 << (lane % 8));
    let (bytes, bits) = (members >> 3, powers.swizzle_dyn(members & 7));
    let mut packed = [0; NODES];
    for row in &mut packed {
        let whole = u32x4::splat(isa, rows[set.trailing_zeros() as usize % 32]).to_bytes();
        *row = (whole.swizzle_dyn(bytes) & bits).simd_eq(bits).to_bitmask() as usize;
        set &= set.wrapping_sub(1);
    }
    packed
}

/// For up to `NODES` nodes, of which the last six are the upper ones.
#[inline(always)]
fn meet<I: Isa, const LOWER: usize, const NODES: usize>(
    isa: I,
    rows: &[u32; 32],
    set: u32,
    Tables(table): &mut Tables,
) -> u32x16<I> {
    let rows: [usize; NODES] = compact(isa, rows, set);
    let (zero, present) = (u16x8::splat(isa, 0), (1 << set.count_ones()) - 1);
    table[0] = [1, 0, 0, 0, 0, 0, 0, 0];
    unrolled!(for node in [0, 1, 2, 3, 4, 5] {
        for subset in (0..1 << node).filter(|_| node < LOWER) {
            let with = zero.slide::<7>(u16x8::load_array(isa, table[subset & rows[node]]));
            table[1 << node | subset] = *(with + u16x8::load_array(isa, table[subset]));
        }
    });

    // A byte for each subset of the upper nodes: its common lower neighbours, if it is a clique.
    let mut first = u8x16::splat(isa, (1 << LOWER) - 1);
    for (node, &row) in rows[LOWER..][..4].iter().enumerate() {
        let without = u8x16::from_fn(isa, |subset| u8::from(subset >> node & 1 == 0) * u8::MAX);
        first &= without | row as u8;
    }
    let (fifth, sixth) = (rows[LOWER + 4] as u8, rows[LOWER + 5] as u8);
    let cliques = tiny_cliques(present >> LOWER, |node| rows[LOWER + node] >> LOWER);
    let mut places = [[0; 16]; 4];
    for (block, common) in [u8::MAX, fifth, sixth, fifth & sixth]
        .into_iter()
        .enumerate()
    {
        let is_clique = mask8x16::from_bitmask(isa, cliques >> (16 * block));
        let place = is_clique.select(first & common, u8x16::splat(isa, u8::MAX));
        place.store_array(&mut places[block]);
    }

    // Loading each byte is quicker than taking it from its register, as the compiler would.
    let (places, mut by_size) = (std::hint::black_box(&places), [zero; 7]);
    unrolled!(for block in [0, 1, 2, 3] {
        unrolled!(
            for subset in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15] {
                let found = u16x8::load_array(isa, table[usize::from(places[block][subset])]);
                by_size[(block.count_ones() + subset.count_ones()) as usize] += found;
            }
        );
    });
    let nothing = u16x16::splat(isa, 0);
    let mut total = nothing;
    for sum in by_size.into_iter().rev() {
        total = nothing.slide::<15>(total) + sum.combine(zero);
    }
    let (low, high) = total.slide::<1>(nothing).widen();
    low.combine(high)
}
