//! The steps in 512-bit vectors: all 32 degrees at once, and 14 nodes finished in registers.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::{Isa, Matrix};

/// AVX-512 as Intel has it from Ice Lake and AMD from Zen 4.
#[derive(Debug, Clone, Copy)]
pub struct Avx512(());

impl Avx512 {
    pub fn detect() -> Option<Self> {
        let present = super::Bmi::detect().is_some()
            && is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vbmi")
            && is_x86_feature_detected!("avx512vbmi2")
            && is_x86_feature_detected!("avx512bitalg")
            && is_x86_feature_detected!("avx512vpopcntdq");
        present.then_some(Self(()))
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
const WORD_NUMBERS: __m512i = lanes!(u16, |lane| lane);
const EVEN_WORDS: __m512i = lanes!(u16, |lane| 2 * lane);
const EVEN_DOUBLE_WORDS: __m512i = lanes!(u32, |lane| 2 * lane);

/// Of the 64 subsets of six nodes, those that hold each node.
const HOLDING: [u64; 6] = [
    0xAAAA_AAAA_AAAA_AAAA,
    0xCCCC_CCCC_CCCC_CCCC,
    0xF0F0_F0F0_F0F0_F0F0,
    0xFF00_FF00_FF00_FF00,
    0xFFFF_0000_FFFF_0000,
    0xFFFF_FFFF_0000_0000,
];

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

impl Avx512 {
    #[inline(always)]
    fn rows(self, matrix: &Matrix) -> [__m512i; 2] {
        // SAFETY: any 64 bytes are a vector.
        unsafe { transmute(matrix.0) }
    }

    /// Every node's degree within the set, in 16-bit lanes.
    #[inline(always)]
    fn degrees(self, matrix: &Matrix, set: u32) -> __m512i {
        let [low, high] = self.rows(matrix);
        // SAFETY: `self` proves the features, and no pointers are involved.
        unsafe {
            let set = _mm512_set1_epi32(set as i32);
            let low = _mm512_popcnt_epi32(_mm512_and_si512(low, set));
            let high = _mm512_popcnt_epi32(_mm512_and_si512(high, set));
            _mm512_permutex2var_epi16(low, EVEN_WORDS, high)
        }
    }

    /// Calls the set's first seven nodes *lower* and its next seven *upper*, and returns the
    /// lower-lower, upper-lower and upper-upper blocks of their matrix, a byte to a row.
    /// An absent node has no neighbours.
    #[inline(always)]
    fn blocks(self, matrix: &Matrix, set: u32) -> [u64; 3] {
        let [low, high] = self.rows(matrix);
        // SAFETY: `self` proves the features, and no pointers are involved.
        unsafe {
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
}

impl Isa for Avx512 {
    type Polynomial = [__m512i; 2];

    const FINISHES: u32 = 14;

    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "popcnt,bmi1,bmi2,avx512f,avx512bw,avx512dq,avx512vl")]
        #[target_feature(enable = "avx512vbmi,avx512vbmi2,avx512bitalg,avx512vpopcntdq")]
        fn enabled<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: only `detect` makes an `Avx512`, and it found these features.
        unsafe { enabled(work) }
    }

    #[inline(always)]
    fn extractor(self, mask: u64) -> impl Fn(u64) -> u64 {
        #[inline(always)]
        // SAFETY: as in `enter`.
        move |word| unsafe { _pext_u64(word, mask) }
    }

    #[inline(always)]
    fn survey(self, matrix: &Matrix, set: u32) -> (u32, u32) {
        let degrees = self.degrees(matrix, set);
        // SAFETY: `self` proves the features, and no pointers are involved.
        unsafe {
            let full = _mm512_set1_epi16(set.count_ones() as i16 - 1);
            let pivots = _mm512_mask_cmpeq_epi16_mask(set, degrees, full);
            let shifted = _mm512_slli_epi16::<5>(degrees);
            let keys = _mm512_mask_add_epi16(_mm512_set1_epi16(-1), set, shifted, WORD_NUMBERS);
            let keys = _mm256_min_epu16(
                _mm512_castsi512_si256(keys),
                _mm512_extracti64x4_epi64::<1>(keys),
            );
            let keys = _mm_min_epu16(
                _mm256_castsi256_si128(keys),
                _mm256_extracti128_si256::<1>(keys),
            );
            (
                pivots,
                _mm_cvtsi128_si32(_mm_minpos_epu16(keys)) as u32 % 32,
            )
        }
    }

    #[inline(always)]
    fn component(self, matrix: &Matrix, set: u32, first: u32) -> u32 {
        let [low, high] = self.rows(matrix);
        let mut reached = set & !matrix.0[first as usize % 32];
        loop {
            // SAFETY: `self` proves the features, and no pointers are involved.
            let next = unsafe {
                let all = _mm512_set1_epi32(reached as i32);
                let low = _mm512_cmpneq_epi32_mask(_mm512_and_si512(low, all), all);
                let high = _mm512_cmpneq_epi32_mask(_mm512_and_si512(high, all), all);
                set & (u32::from(high) << 16 | u32::from(low))
            };
            if next == reached || next == set {
                return next;
            }
            reached = next;
        }
    }

    #[inline(always)]
    fn nodes_and_edges(self, matrix: &Matrix, set: u32) -> Self::Polynomial {
        let degrees = self.degrees(matrix, set);
        // SAFETY: `self` proves the features, and no pointers are involved.
        unsafe {
            let zero = _mm512_setzero_si512();
            let sums = _mm512_sad_epu8(_mm512_maskz_mov_epi16(set, degrees), zero);
            let edges = _mm512_reduce_add_epi64(sums) as i32 / 2;
            let terms = _mm_setr_epi32(set.count_ones() as i32, edges, 0, 0);
            [_mm512_zextsi128_si512(terms), zero]
        }
    }

    #[inline(always)]
    fn finish(self, matrix: &Matrix, set: u32) -> Self::Polynomial {
        let [within_lower, to_lower, to_upper] = self.blocks(matrix, set);
        let tables = self.tabulate(within_lower);
        let [without_last, with_last] =
            self.common_neighbours(to_lower, to_upper, set.count_ones());
        // SAFETY: `self` proves the features, and no pointers are involved.
        unsafe {
            let zero = _mm512_setzero_si512();
            // Five counts of at most 35 fit in a byte.
            let mut sums = [zero; 8];
            for (subsets, used) in BY_SIZE.0.into_iter().zip(BY_SIZE.1) {
                let common = _mm512_maskz_permutex2var_epi8(used, without_last, subsets, with_last);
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
            [_mm512_alignr_epi32::<1>(zero, total), zero]
        }
    }

    #[inline(always)]
    fn add_shifted(self, a: Self::Polynomial, b: Self::Polynomial) -> Self::Polynomial {
        // SAFETY: `self` proves the features, and no pointers are involved.
        unsafe {
            [
                _mm512_add_epi32(a[0], _mm512_alignr_epi32::<15>(b[0], _mm512_set1_epi32(1))),
                _mm512_add_epi32(a[1], _mm512_alignr_epi32::<15>(b[1], b[0])),
            ]
        }
    }

    #[inline(always)]
    fn multiply(self, a: Self::Polynomial, b: Self::Polynomial) -> Self::Polynomial {
        // SAFETY: `self` proves the features, and no pointers are involved.
        unsafe {
            let (mut total, mut shifted, mut below) = (a, a, _mm512_set1_epi32(1));
            for factor in self.coefficients(b) {
                if factor == 0 {
                    break;
                }
                shifted[1] = _mm512_alignr_epi32::<15>(shifted[1], shifted[0]);
                shifted[0] = _mm512_alignr_epi32::<15>(shifted[0], below);
                below = _mm512_setzero_si512();
                let factor = _mm512_set1_epi32(factor as i32);
                total[0] = _mm512_add_epi32(total[0], _mm512_mullo_epi32(shifted[0], factor));
                total[1] = _mm512_add_epi32(total[1], _mm512_mullo_epi32(shifted[1], factor));
            }
            total
        }
    }

    #[inline(always)]
    fn coefficients(self, polynomial: Self::Polynomial) -> [u32; 32] {
        // SAFETY: any four bytes are a `u32`.
        unsafe { transmute(polynomial) }
    }
}
