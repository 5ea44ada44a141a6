//! The search's innermost steps, once per instruction set, and the choice between them.
//!
//! All of them walk the same tree above [`FINISHED_EVERYWHERE`] nodes, and charge the same steps.

#[cfg(target_arch = "x86_64")]
mod avx512;
mod scalar;

#[cfg(target_arch = "x86_64")]
pub use {avx512::Avx512, scalar::Bmi};

pub use scalar::Portable;

/// No instruction set finishes a larger set without branching.
pub const FINISHED_EVERYWHERE: u32 = 14;

/// The adjacency rows of up to 32 nodes.
#[derive(Default)]
#[repr(align(64))]
pub struct Matrix(pub [u32; 32]);

/// An instruction set. A value of the type is proof that this processor has it.
pub trait Isa: Copy {
    /// The coefficients of `x^1` to `x^32`. That of `x^0` is always 1.
    type Polynomial: Copy;

    /// The largest set that [`finish`](Self::finish) takes.
    const FINISHES: u32;

    /// Calls `work`, letting the compiler use these instructions in all that is inlined there.
    fn enter<R>(self, work: impl FnOnce() -> R) -> R;

    /// A function that packs a word's bits under `mask` into the low end.
    fn extractor(self, mask: u64) -> impl Fn(u64) -> u64;

    /// The nodes adjacent to all others in a set that is not empty, and its first of least degree.
    fn survey(self, matrix: &Matrix, set: u32) -> (u32, u32);

    /// All in the set that non-edges connect to `first`.
    fn component(self, matrix: &Matrix, set: u32, first: u32) -> u32;

    /// `C(set)`, cut off after `x^2`.
    fn nodes_and_edges(self, matrix: &Matrix, set: u32) -> Self::Polynomial;

    /// `C(set)` for a small set, by meeting in the middle: tabulate `C` for every subset of one
    /// half, then look up the common neighbours of each clique of the other.
    fn finish(self, matrix: &Matrix, set: u32) -> Self::Polynomial;

    /// `a + x b`.
    fn add_shifted(self, a: Self::Polynomial, b: Self::Polynomial) -> Self::Polynomial;

    /// `a b`, which takes a round for each term of `b`.
    fn multiply(self, a: Self::Polynomial, b: Self::Polynomial) -> Self::Polynomial;

    fn coefficients(self, polynomial: Self::Polynomial) -> [u32; 32];
}

/// A set of instructions that this processor has. The default is the fastest.
#[derive(Debug, Clone, Copy)]
pub struct Instructions(pub(super) Choice);

#[derive(Debug, Clone, Copy)]
pub enum Choice {
    Portable(Portable),
    #[cfg(target_arch = "x86_64")]
    Bmi(Bmi),
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
}

impl Instructions {
    /// All that this processor can run, fastest first.
    pub fn available() -> Vec<Self> {
        let choices = [
            #[cfg(target_arch = "x86_64")]
            Avx512::detect().map(Choice::Avx512),
            #[cfg(target_arch = "x86_64")]
            Bmi::detect().map(Choice::Bmi),
            Some(Choice::Portable(Portable)),
        ];
        choices.into_iter().flatten().map(Self).collect()
    }

    /// `avx512`, `avx2` or `portable`.
    pub fn name(self) -> &'static str {
        match self.0 {
            Choice::Portable(_) => "portable",
            #[cfg(target_arch = "x86_64")]
            Choice::Bmi(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Choice::Avx512(_) => "avx512",
        }
    }
}

impl Default for Instructions {
    fn default() -> Self {
        Self::available()[0]
    }
}

/// Evaluates `$body` with `$isa` bound to the chosen [`Isa`], and compiled for it.
macro_rules! with_isa {
    ($instructions:expr, |$isa:ident| $body:expr) => {{
        use $crate::cliques::isa::{Choice, Isa};
        match $instructions.0 {
            Choice::Portable($isa) => $body,
            #[cfg(target_arch = "x86_64")]
            Choice::Bmi($isa) => $isa.enter(
                #[inline(always)]
                || $body,
            ),
            #[cfg(target_arch = "x86_64")]
            Choice::Avx512($isa) => $isa.enter(
                #[inline(always)]
                || $body,
            ),
        }
    }};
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
