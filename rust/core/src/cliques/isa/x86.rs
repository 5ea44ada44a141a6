//! What x86-64 does faster than portable vectors: packing bits, and with AVX-512 finishing 16 nodes
//! in registers.

use std::arch::x86_64::*;
use std::mem::transmute;

use fearless_simd::{Avx2, Avx512, SimdInto, Sse2, Sse4_2, u32x16};

use super::Isa;
use crate::cliques::leaves::{self, HOLDING, Tables};

impl Isa for Sse2 {}
impl Isa for Sse4_2 {}

impl Isa for Avx2 {
    #[inline(always)]
    fn extractor(self, mask: u64) -> impl Fn(u64) -> u64 {
        #[inline(always)]
        // SAFETY: `self` proves that the processor has BMI2.
        move |word| unsafe { _pext_u64(word, mask) }
    }
}

impl Isa for Avx512 {
    const FINISHES: u32 = super::FINISHED_EVERYWHERE;

    #[inline(always)]
    fn extractor(self, mask: u64) -> impl Fn(u64) -> u64 {
        #[inline(always)]
        // SAFETY: `self` proves that the processor has BMI2.
        move |word| unsafe { _pext_u64(word, mask) }
    }

    #[inline(always)]
    fn finish(self, rows: &[u32; 32], set: u32, _: &mut Tables) -> u32x16<Self> {
        if set.count_ones() <= leaves::TINY {
            return leaves::finish_tiny(self, rows, set);
        }
        Registers(self).meet(rows, set).simd_into(self)
    }
}

/// A vector whose lane `$lane`, of type `$type`, is `$value`.
macro_rules! lanes {
    ($type:ty, |$lane:ident| $value:expr) => {
        const {
            let mut lanes = [0; 64 / size_of::<$type>()];
            let mut $lane = 0;
            while $lane < lanes.len() {
                lanes[$lane] = $value as $type;
                $lane += 1;
            }
            // SAFETY: any 64 bytes are a vector.
            unsafe { transmute::<[$type; 64 / size_of::<$type>()], __m512i>(lanes) }
        }
    };
}

const BYTE_NUMBERS: __m512i = lanes!(u8, |lane| lane);
const SUBSET_SIZES: __m512i = lanes!(u8, |lane| lane.count_ones());
const NEXT_DOUBLE_WORDS: __m512i = lanes!(u32, |lane| lane + 1);
const EVEN_DOUBLE_WORDS: __m512i = lanes!(u32, |lane| 2 * lane);

/// The 128 subsets of seven nodes, dealt over five vectors so that quadword `s` of each has only
/// subsets of size `s`, and the bytes of each vector that are in use.
const BY_SIZE: ([__m512i; 5], [u64; 5]) = {
    let (mut vectors, mut used, mut dealt) = ([[0u8; 64]; 5], [0; 5], [0; 8]);
    let mut subset = 0u8;
    while subset < 128 {
        let size = subset.count_ones() as usize;
        let (vector, byte) = (dealt[size] / 8, 8 * size + dealt[size] % 8);
        vectors[vector][byte] = subset;
        used[vector] |= 1 << byte;
        dealt[size] += 1;
        subset += 1;
    }
    // SAFETY: any 64 bytes are a vector.
    let vectors = unsafe { transmute::<[[u8; 64]; 5], [__m512i; 5]>(vectors) };
    (vectors, used)
};

/// Meets in the middle as [`leaves`] does, with a byte for each subset of a half.
#[derive(Clone, Copy)]
struct Registers(Avx512);

impl Registers {
    /// Calls the set's first seven nodes *lower* and its next seven *upper*, and returns the
    /// lower-lower, upper-lower and upper-upper blocks of their matrix, a byte to a row.
    /// An absent node has no neighbours.
    #[inline(always)]
    fn blocks(self, rows: &[u32; 32], set: u32) -> [u64; 3] {
        // SAFETY: `self` proves the features, and no pointers are involved.
        unsafe {
            let [low, high] = transmute::<[u32; 32], [__m512i; 2]>(*rows);
            // Bit 32 of a row is zero, so it stands in for absent nodes.
            let numbers = _mm512_castsi512_si256(BYTE_NUMBERS);
            let nodes = _mm256_mask_compress_epi8(_mm256_set1_epi8(32), set, numbers);
            let lower = _mm256_castsi256_si128(nodes);
            let upper = _mm_srli_si128::<7>(lower);
            let lower_rows =
                _mm512_maskz_permutex2var_epi32(0x5555, low, _mm512_cvtepu8_epi64(lower), high);
            let upper_rows =
                _mm512_maskz_permutex2var_epi32(0x5555, low, _mm512_cvtepu8_epi64(upper), high);
            let (lower, upper) = (
                _mm512_broadcastq_epi64(lower),
                _mm512_broadcastq_epi64(upper),
            );
            [
                _mm512_bitshuffle_epi64_mask(lower_rows, lower),
                _mm512_bitshuffle_epi64_mask(upper_rows, lower),
                _mm512_bitshuffle_epi64_mask(upper_rows, upper),
            ]
        }
    }

    /// One row of a block, in every byte.
    #[inline(always)]
    fn row(self, block: u64, node: usize) -> __m512i {
        // SAFETY: `self` proves the features, and no pointers are involved.
        unsafe {
            _mm512_shuffle_epi8(
                _mm512_set1_epi64(block as i64),
                _mm512_set1_epi8(node as i8),
            )
        }
    }

    /// Entry `k` holds the number of k-cliques in each of the 128 subsets of the lower nodes.
    #[inline(always)]
    fn tabulate(self, block: u64) -> [[__m512i; 2]; 8] {
        // SAFETY: `self` proves the features, and no pointers are involved.
        unsafe {
            let mut six = [_mm512_setzero_si512(); 8];
            six[0] = _mm512_set1_epi8(1);
            six[1] = SUBSET_SIZES;
            for (node, holding) in HOLDING.into_iter().enumerate().skip(1) {
                let earlier = _mm512_and_si512(BYTE_NUMBERS, _mm512_set1_epi8((1 << node) - 1));
                let inside = _mm512_and_si512(earlier, self.row(block, node));
                for k in (2..=node + 1).rev() {
                    let with = _mm512_permutexvar_epi8(inside, six[k - 1]);
                    six[k] = _mm512_mask_add_epi8(six[k], holding, six[k], with);
                }
            }
            let inside = _mm512_and_si512(BYTE_NUMBERS, self.row(block, 6));
            let mut seven = [[six[0]; 2]; 8];
            for k in 1..8 {
                let with = _mm512_permutexvar_epi8(inside, six[k - 1]);
                seven[k] = [six[k], _mm512_add_epi8(six[k], with)];
            }
            seven
        }
    }

    /// For each of the 128 subsets of the upper nodes: 128 plus its common lower neighbours if it
    /// is a clique, and otherwise 0.
    #[inline(always)]
    fn common_neighbours(self, to_lower: u64, to_upper: u64, nodes: u32) -> [__m512i; 2] {
        const DIAGONAL: u64 = 0x8040_2010_0804_0201;
        let (to_lower, to_upper) = (to_lower | 0x8080_8080_8080_8080, to_upper | DIAGONAL);
        let present = (1u32 << nodes) - 1;
        // SAFETY: `self` proves the features, and no pointers are involved.
        unsafe {
            let mut lower = _mm512_set1_epi8((present | 0x80) as i8);
            let mut upper = _mm512_set1_epi8((present >> 7) as i8);
            for (node, holding) in HOLDING.into_iter().enumerate() {
                // The table 0xD0 is a & (b | !c).
                let holding = _mm512_movm_epi8(holding);
                lower = _mm512_ternarylogic_epi32::<0xD0>(lower, self.row(to_lower, node), holding);
                upper = _mm512_ternarylogic_epi32::<0xD0>(upper, self.row(to_upper, node), holding);
            }
            let mut halves = [lower, _mm512_and_si512(lower, self.row(to_lower, 6))];
            let uppers = [upper, _mm512_and_si512(upper, self.row(to_upper, 6))];
            for (half, (lower, upper)) in halves.iter_mut().zip(uppers).enumerate() {
                let subsets = _mm512_or_si512(BYTE_NUMBERS, _mm512_set1_epi8(64 * half as i8));
                let cliques = _mm512_cmpeq_epi8_mask(_mm512_and_si512(upper, subsets), subsets);
                *lower = _mm512_maskz_mov_epi8(cliques, *lower);
            }
            halves
        }
    }

    /// Each clique among the nodes past the first 14 takes another round of look-ups.
    #[inline(always)]
    fn meet(self, rows: &[u32; 32], set: u32) -> __m512i {
        // SAFETY: `self` proves the features, and no pointers are involved.
        unsafe {
            let halves = _pdep_u32((1 << 14) - 1, set);
            let [within_lower, to_lower, to_upper] = self.blocks(rows, halves);
            let tables = self.tabulate(within_lower);
            let [low, high] = self.common_neighbours(to_lower, to_upper, halves.count_ones());
            let zero = _mm512_setzero_si512();
            let (subsets, used) = BY_SIZE;
            let (mut common, mut total) = ([zero; 5], zero);
            for at in 0..5 {
                common[at] = _mm512_maskz_permutex2var_epi8(used[at], low, subsets[at], high);
            }
            let (cliques, count) = cliques_among(rows, set & !halves);
            for &(neighbours, size) in &cliques[..count] {
                let found = self.look_up(&tables, &common, _pext_u32(neighbours, halves));
                let from = _mm512_sub_epi32(NEXT_DOUBLE_WORDS, _mm512_set1_epi32(size as i32));
                let found = _mm512_permutex2var_epi32(found, from, zero);
                total = _mm512_add_epi32(total, found);
            }
            total
        }
    }

    /// `C` of those of the 14 nodes that are `kept`, from `x^0` up.
    #[inline(always)]
    fn look_up(self, tables: &[[__m512i; 2]; 8], common: &[__m512i; 5], kept: u32) -> __m512i {
        // SAFETY: `self` proves the features, and no pointers are involved.
        unsafe {
            let zero = _mm512_setzero_si512();
            let lower = _mm512_set1_epi8((kept | 0x80) as i8);
            let barred = _mm512_set1_epi8(!(kept >> 7) as i8);
            // Five counts of at most 35 fit in a byte.
            let mut sums = [zero; 8];
            for (&common, subsets) in common.iter().zip(BY_SIZE.0) {
                let allowed = _mm512_testn_epi8_mask(subsets, barred);
                let common = _mm512_maskz_mov_epi8(allowed, _mm512_and_si512(common, lower));
                sums[0] = _mm512_add_epi8(sums[0], _mm512_min_epu8(common, tables[0][0]));
                for k in 1..8 {
                    let found = _mm512_permutex2var_epi8(tables[k][0], common, tables[k][1]);
                    sums[k] = _mm512_add_epi8(sums[k], found);
                }
            }
            // Quadword s of sums[k] counts cliques of size s + k. Add them up by Horner's rule.
            let mut total = zero;
            for sum in sums.into_iter().rev() {
                let by_size = _mm512_sad_epu8(sum, zero);
                let packed = _mm512_maskz_permutexvar_epi32(0xFF, EVEN_DOUBLE_WORDS, by_size);
                total = _mm512_add_epi32(_mm512_alignr_epi32::<15>(total, zero), packed);
            }
            total
        }
    }
}

/// The cliques among up to two nodes, each as its common neighbours and its size, and how many
/// there are. The empty one is first.
#[inline(always)]
fn cliques_among(rows: &[u32; 32], nodes: u32) -> ([(u32, u32); 4], usize) {
    let (first, last) = (nodes.trailing_zeros() % 32, (nodes | 1).ilog2());
    let (a, b) = (rows[first as usize], rows[last as usize]);
    let count = 1 + nodes.count_ones() + (nodes & a).count_ones();
    ([(!0, 0), (a, 1), (b, 1), (a & b, 2)], count as usize)
}
