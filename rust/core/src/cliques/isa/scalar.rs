//! The steps in plain integer code, for any processor and for x86-64 with BMI2 and AVX2.

use super::{Isa, Matrix};

/// What sets the scalar instruction sets apart.
pub trait Scalar: Copy {
    fn enter<R>(self, work: impl FnOnce() -> R) -> R;
    fn extractor(self, mask: u64) -> impl Fn(u64) -> u64;
}

/// Only what the compilation target guarantees.
#[derive(Debug, Clone, Copy)]
pub struct Portable;

impl Scalar for Portable {
    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    /// Each bit must fall by the number of gaps below it. Round `i` drops by `2^i` places the bits
    /// whose fall has that binary digit.
    #[inline(always)]
    fn extractor(self, mask: u64) -> impl Fn(u64) -> u64 {
        let (mut places, mut gaps) = (mask, !mask << 1);
        let falling: [u64; 6] = std::array::from_fn(|round| {
            let odd = (0..6).fold(gaps, |parity, step| parity ^ (parity << (1 << step)));
            let moved = odd & places;
            places = (places ^ moved) | (moved >> (1 << round));
            gaps &= !odd;
            moved
        });
        move |word| {
            (0..6).fold(word & mask, |bits, round| {
                let moved = bits & falling[round];
                (bits ^ moved) | (moved >> (1 << round))
            })
        }
    }
}

/// Hardware population count and bit extraction, and 256-bit vectors.
#[cfg(target_arch = "x86_64")]
#[derive(Debug, Clone, Copy)]
pub struct Bmi(());

#[cfg(target_arch = "x86_64")]
impl Bmi {
    pub fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("popcnt")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("avx2");
        present.then_some(Self(()))
    }
}

#[cfg(target_arch = "x86_64")]
impl Scalar for Bmi {
    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "popcnt,bmi1,bmi2,avx2")]
        fn enabled<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: only `detect` makes a `Bmi`, and it found these features.
        unsafe { enabled(work) }
    }

    #[inline(always)]
    fn extractor(self, mask: u64) -> impl Fn(u64) -> u64 {
        #[inline(always)]
        // SAFETY: as in `enter`.
        move |word| unsafe { std::arch::x86_64::_pext_u64(word, mask) }
    }
}

#[inline(always)]
fn members(mut set: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let node = (set != 0).then_some(set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        node
    })
}

impl<S: Scalar> Isa for S {
    type Polynomial = [u32; 32];

    const FINISHES: u32 = 12;

    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        Scalar::enter(self, work)
    }

    #[inline(always)]
    fn extractor(self, mask: u64) -> impl Fn(u64) -> u64 {
        Scalar::extractor(self, mask)
    }

    #[inline(always)]
    fn survey(self, matrix: &Matrix, set: u32) -> (u32, u32) {
        let (mut pivots, mut least) = (0, u32::MAX);
        for node in members(set) {
            let neighbours = matrix.0[node] & set;
            pivots |= u32::from(neighbours | 1 << node == set) << node;
            least = least.min(neighbours.count_ones() << 5 | node as u32);
        }
        (pivots, least % 32)
    }

    #[inline(always)]
    fn component(self, matrix: &Matrix, set: u32, first: u32) -> u32 {
        let (mut frontier, mut rest) = (1 << first, set & !(1 << first));
        while frontier != 0 {
            let common = members(frontier).fold(rest, |all, node| all & matrix.0[node]);
            (frontier, rest) = (rest & !common, common);
        }
        set & !rest
    }

    #[inline(always)]
    fn nodes_and_edges(self, matrix: &Matrix, set: u32) -> [u32; 32] {
        let degrees = members(set).map(|node| (matrix.0[node] & set).count_ones());
        let mut result = [0; 32];
        (result[0], result[1]) = (set.count_ones(), degrees.sum::<u32>() / 2);
        result
    }

    #[inline(always)]
    fn finish(self, matrix: &Matrix, set: u32) -> [u32; 32] {
        let extract = Scalar::extractor(self, set.into());
        let mut rows = [0; 12];
        for (position, (row, node)) in rows.iter_mut().zip(members(set)).enumerate() {
            *row = extract(matrix.0[node].into()) as usize | 1 << position;
        }
        match set.count_ones() {
            nodes @ ..=6 => meet::<3, 8>(&rows, nodes),
            nodes @ 7..=10 => meet::<5, 32>(&rows, nodes),
            nodes => meet::<6, 64>(&rows, nodes),
        }
    }

    #[inline(always)]
    fn add_shifted(self, a: [u32; 32], b: [u32; 32]) -> [u32; 32] {
        let mut shifted = [1; 32];
        shifted[1..].copy_from_slice(&b[..31]);
        std::array::from_fn(|k| a[k] + shifted[k])
    }

    #[inline(always)]
    fn multiply(self, a: [u32; 32], b: [u32; 32]) -> [u32; 32] {
        let mut padded = [0; 64];
        padded[31] = 1;
        padded[32..].copy_from_slice(&a);
        let mut total = a;
        for (k, &factor) in b.iter().enumerate().take_while(|(_, term)| **term > 0) {
            total = std::array::from_fn(|at| total[at] + factor * padded[31 - k + at]);
        }
        total
    }

    #[inline(always)]
    fn coefficients(self, polynomial: [u32; 32]) -> [u32; 32] {
        polynomial
    }
}

/// `C` of up to `2 * HALF` nodes, whose rows include themselves. `SUBSETS` is `2^HALF`.
#[inline(always)]
fn meet<const HALF: usize, const SUBSETS: usize>(rows: &[usize; 12], nodes: u32) -> [u32; 32] {
    // A polynomial is packed into a word. No sum below passes 20 * 20, so nine bits a term do.
    const BITS: usize = 9;
    let mut lower = [1u64; SUBSETS];
    let mut common = [(1 << nodes) - 1; SUBSETS];
    for node in 0..HALF {
        for subset in 0..1 << node {
            lower[1 << node | subset] = lower[subset] + (lower[subset & rows[node]] << BITS);
            common[1 << node | subset] = common[subset] & rows[HALF + node];
        }
    }
    let mut by_size = [0u64; 7];
    for (subset, &neighbours) in common.iter().enumerate() {
        let is_clique = subset & !(neighbours >> HALF) == 0;
        by_size[subset.count_ones() as usize] += lower[neighbours % SUBSETS] * u64::from(is_clique);
    }
    let mut result = [0; 32];
    for (size, packed) in by_size.into_iter().enumerate().take(HALF + 1) {
        for k in usize::from(size == 0)..=HALF {
            result[size + k - 1] += (packed >> (BITS * k)) as u32 % (1 << BITS);
        }
    }
    result
}
