//! Random draws that are the same on every platform.
//!
//! Only the generator's raw words come from a library: `rand` does not promise to keep the values
//! of its distributions from one version to the next.

use rand::{Rng as _, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

/// A seeded xoshiro256++ generator.
#[derive(Debug, Clone)]
pub struct Rng {
    words: Xoshiro256PlusPlus,
    /// The words that the next two calls of [`foreseen`](Self::foreseen) will use.
    ahead: [u64; 2],
}

impl Rng {
    /// Starts the stream of a seed. Nearby seeds give unrelated streams.
    pub fn new(seed: u64) -> Self {
        let mut words = Xoshiro256PlusPlus::seed_from_u64(seed);
        let ahead = [words.next_u64(), words.next_u64()];
        Self { words, ahead }
    }

    /// A uniform number in [0, 1).
    #[inline]
    pub fn unit(&mut self) -> f64 {
        (self.words.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// True with probability `p`: never at 0 and always at 1.
    #[inline]
    pub fn coin(&mut self, p: f64) -> bool {
        self.unit() < p
    }

    /// A uniform whole number below `bound`, which must be positive (Lemire, 2019).
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        let bound = bound as u64;
        loop {
            let product = u128::from(self.words.next_u64()) * u128::from(bound);
            let fraction = product as u64;
            if fraction >= bound || fraction >= bound.wrapping_neg() % bound {
                return (product >> 64) as usize;
            }
        }
    }

    /// A number below `bound`, uniform to within bound / 2^64, and then what the next two calls will
    /// draw if the bound rises by one each time.
    #[inline]
    pub(super) fn foreseen(&mut self, bound: usize) -> [usize; 3] {
        let words = [self.ahead[0], self.ahead[1], self.words.next_u64()];
        self.ahead = [words[1], words[2]];
        [0, 1, 2].map(|turn| ((u128::from(words[turn]) * (bound + turn) as u128) >> 64) as usize)
    }
}

/// Finds the heads in a row of like coins, in time proportional to the heads.
#[derive(Debug, Clone, Copy)]
pub struct Coins {
    p: f64,
    /// 1 / ln(1 - p), which turns a uniform logarithm into a run of tails.
    scale: f64,
}

impl Coins {
    /// Above this probability, tossing every coin costs less than a logarithm for each head.
    pub const SKIP_BELOW: f64 = 0.125;

    pub fn new(p: f64) -> Self {
        let scale = -1.0 / libm::log1p(-p).abs();
        Self { p, scale }
    }

    /// The position of the first head from `from` on, if there is one before `end`.
    #[inline]
    pub fn next_head(self, from: u64, end: u64, rng: &mut Rng) -> Option<u64> {
        if self.p >= Self::SKIP_BELOW {
            return (from..end).find(|_| rng.coin(self.p));
        }
        let tails = libm::log(1.0 - rng.unit()) * self.scale;
        // At p = 0 the run is infinite or NaN, and both fail this test.
        (tails < (end - from) as f64).then(|| from + tails as u64)
    }
}
