//! The instruction sets, and the choice between them.
//!
//! The search is written once, in portable vectors. Two of its steps have faster forms on x86-64.
//! All walk the same tree above [`FINISHED_EVERYWHERE`] nodes, and charge the same steps.

#[cfg(target_arch = "x86_64")]
mod x86;

use fearless_simd::{Level, Simd, u32x16};

use super::leaves::{self, Tables};

/// No instruction set finishes a larger set without branching.
pub const FINISHED_EVERYWHERE: u32 = 16;

/// An instruction set. A value of the type is proof that this processor has it.
pub trait Isa: Simd {
    /// The largest set that [`finish`](Self::finish) takes.
    const FINISHES: u32 = leaves::MOST;

    /// A function that packs a word's bits under `mask` into the low end.
    ///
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

    /// The coefficients of `C(set)` from `x^1` up, for a small set.
    #[inline(always)]
    fn finish(self, rows: &[u32; 32], set: u32, tables: &mut Tables) -> u32x16<Self> {
        leaves::finish(self, rows, set, tables)
    }
}

#[cfg(target_arch = "aarch64")]
impl Isa for fearless_simd::Neon {}
#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
impl Isa for fearless_simd::Fallback {}

/// A set of instructions that this processor has. The default is the fastest.
#[derive(Debug, Clone, Copy)]
pub struct Instructions(pub(super) Level);

impl Instructions {
    /// All that this processor can run, fastest first.
    pub fn available() -> Vec<Self> {
        let best = Level::new();
        #[cfg(target_arch = "x86_64")]
        let levels = [
            best.as_avx512().map(Level::Avx512),
            best.as_avx2().map(Level::Avx2),
            Some(best.as_sse4_2().map_or(best, Level::Sse4_2)),
        ];
        #[cfg(not(target_arch = "x86_64"))]
        let levels = [Some(best)];
        levels.into_iter().flatten().map(Self).collect()
    }

    /// `avx512`, `avx2`, or `portable` for 128-bit vectors: NEON on Arm, and SSE on x86-64.
    pub fn name(self) -> &'static str {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Level::Avx512(_) => "avx512",
            #[cfg(target_arch = "x86_64")]
            Level::Avx2(_) => "avx2",
            _ => "portable",
        }
    }
}

impl Default for Instructions {
    fn default() -> Self {
        Self(Level::new())
    }
}

/// What every processor of this kind has.
#[inline(always)]
pub fn baseline() -> impl Isa {
    #[cfg(target_arch = "x86_64")]
    let isa = Level::baseline().as_sse2();
    #[cfg(target_arch = "aarch64")]
    let isa = Level::baseline().as_neon();
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    let isa = Some(fearless_simd::Fallback::new());
    isa.expect("the compilation target guarantees it")
}

/// Evaluates `$body`, letting the compiler use these instructions in all that is inlined there.
macro_rules! enter {
    ($isa:expr, $body:expr) => {
        fearless_simd::Simd::vectorize(
            $isa,
            #[inline(always)]
            || $body,
        )
    };
}
pub(super) use enter;

/// Evaluates `$body` with `$isa` bound to the chosen [`Isa`], and compiled for it.
macro_rules! with_isa {
    ($instructions:expr, |$isa:ident| $body:expr) => {
        match $instructions.0 {
            #[cfg(target_arch = "x86_64")]
            fearless_simd::Level::Avx512($isa) => $crate::cliques::isa::enter!($isa, $body),
            #[cfg(target_arch = "x86_64")]
            fearless_simd::Level::Avx2($isa) => $crate::cliques::isa::enter!($isa, $body),
            #[cfg(target_arch = "x86_64")]
            fearless_simd::Level::Sse4_2($isa) => $crate::cliques::isa::enter!($isa, $body),
            _ => {
                let $isa = $crate::cliques::isa::baseline();
                $body
            }
        }
    };
}
pub(super) use with_isa;

/// Starts to bring a value into the cache, without waiting for it.
#[inline(always)]
pub fn prefetch<T>(_value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch changes nothing.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(_value).cast());
    }
}
