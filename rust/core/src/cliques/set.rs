//! Sets of a neighbourhood's nodes, as bits: one word, two, or as many as it takes.

use std::hash::Hash;

use num_bigint::BigUint;

use super::isa::Isa;
use super::polynomial::Coefficient;

/// A set of the nodes `0..capacity`.
pub trait Set: Clone + Eq + Hash {
    /// Holds any clique count of such a set.
    type Count: Coefficient;

    /// So few nodes are worth moving to a narrower kind of set.
    const NARROWS_AT: usize;

    fn empty(capacity: usize) -> Self;
    fn words(&self) -> &[u64];
    fn words_mut(&mut self) -> &mut [u64];

    #[inline(always)]
    fn first_nodes(count: usize, capacity: usize) -> Self {
        let mut set = Self::empty(capacity);
        for (index, word) in set.words_mut().iter_mut().enumerate() {
            let bits = count.saturating_sub(64 * index).min(64);
            *word = ((1u128 << bits) - 1) as u64;
        }
        set
    }

    #[inline(always)]
    fn len(&self) -> usize {
        self.words().iter().map(|w| w.count_ones() as usize).sum()
    }

    #[inline(always)]
    fn is_empty(&self) -> bool {
        self.words().iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    fn contains(&self, node: usize) -> bool {
        self.words()[node / 64] >> (node % 64) & 1 == 1
    }

    #[inline(always)]
    fn first(&self) -> Option<usize> {
        let index = self.words().iter().position(|&word| word != 0)?;
        Some(64 * index + self.words()[index].trailing_zeros() as usize)
    }

    #[inline(always)]
    fn toggle(&mut self, node: usize) {
        self.words_mut()[node / 64] ^= 1 << (node % 64);
    }

    #[inline(always)]
    fn intersect(&mut self, other: &Self) {
        for (word, theirs) in self.words_mut().iter_mut().zip(other.words()) {
            *word &= theirs;
        }
    }

    #[inline(always)]
    fn and(&self, other: &Self) -> Self {
        let mut result = self.clone();
        result.intersect(other);
        result
    }

    #[inline(always)]
    fn subtract(&mut self, other: &Self) {
        for (word, theirs) in self.words_mut().iter_mut().zip(other.words()) {
            *word &= !theirs;
        }
    }

    #[inline(always)]
    fn without(mut self, other: &Self) -> Self {
        self.subtract(other);
        self
    }

    /// The size of the intersection.
    #[inline(always)]
    fn shared(&self, other: &Self) -> usize {
        let pairs = self.words().iter().zip(other.words());
        pairs.map(|(a, b)| (a & b).count_ones() as usize).sum()
    }

    #[inline(always)]
    fn for_each(&self, mut visit: impl FnMut(usize)) {
        for (index, &word) in self.words().iter().enumerate() {
            let mut rest = word;
            while rest != 0 {
                visit(64 * index + rest.trailing_zeros() as usize);
                rest &= rest - 1;
            }
        }
    }

    /// Adds the nodes `offset + i` for each bit `i` of `bits`.
    #[inline(always)]
    fn insert_word(&mut self, offset: usize, bits: u64) {
        let shifted = u128::from(bits) << (offset % 64);
        match self.words_mut() {
            [only] => *only |= shifted as u64,
            words => {
                let last = words.len() - 1;
                words[offset / 64] |= shifted as u64;
                words[last.min(offset / 64 + 1)] |= (shifted >> 64) as u64;
            }
        }
    }

    /// Renumbers the set's nodes from 0, and hands over their rows in pieces, as
    /// `store(row, offset, bits)`.
    #[inline(always)]
    fn compact<I: Isa>(&self, isa: I, rows: &[Self], mut store: impl FnMut(usize, usize, u64)) {
        let mut offset = 0;
        for (index, &mask) in self.words().iter().enumerate() {
            if mask == 0 {
                continue;
            }
            let (extract, mut position) = (isa.extractor(mask), 0);
            self.for_each(
                #[inline(always)]
                |node| {
                    store(position, offset, extract(rows[node].words()[index]));
                    position += 1;
                },
            );
            offset += mask.count_ones() as usize;
        }
    }
}

/// Adds an edge to a matrix, or removes one that is there.
#[inline(always)]
pub fn toggle_edge<S: Set>(rows: &mut [S], u: usize, v: usize) {
    rows[u].toggle(v);
    rows[v].toggle(u);
}

/// Removes from `rest`, and returns, all that non-edges connect to `first`. That is none of the
/// `pivots` in it.
#[inline(always)]
pub fn take_component<S: Set>(rows: &[S], first: usize, rest: &mut S, pivots: usize) -> S {
    let before = rest.clone();
    let mut frontier = S::empty(rows.len());
    frontier.toggle(first);
    rest.toggle(first);
    while !frontier.is_empty() && rest.len() > pivots {
        let unreached = rest.clone();
        frontier.for_each(|node| rest.intersect(&rows[node]));
        frontier = unreached.without(rest);
    }
    before.without(rest)
}

/// Up to 64 nodes.
pub type Word = [u64; 1];
/// Up to 128 nodes.
pub type Double = [u64; 2];
/// Any number of nodes.
pub type Wide = Box<[u64]>;

macro_rules! impl_set {
    ($set:ty, $count:ty, $narrows_at:expr, $empty:expr) => {
        impl Set for $set {
            type Count = $count;
            const NARROWS_AT: usize = $narrows_at;

            #[inline(always)]
            fn empty(capacity: usize) -> Self {
                $empty(capacity)
            }

            #[inline(always)]
            fn words(&self) -> &[u64] {
                self
            }

            #[inline(always)]
            fn words_mut(&mut self) -> &mut [u64] {
                self
            }
        }
    };
}

impl_set!(Word, u64, 0, |_| [0]);
impl_set!(Double, u128, 64, |_| [0; 2]);
impl_set!(Wide, BigUint, 128, |capacity: usize| {
    vec![0; capacity.div_ceil(64)].into()
});
