//! Totals of any size, for one graph or for each of its snapshots, nodes or edges.

use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};
use serde::{Deserialize, Serialize};

use super::polynomial::Coefficient;

/// An exact count.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Count {
    /// A count below 2^128.
    Small(u128),
    /// Any larger count.
    Large(BigUint),
}

impl Count {
    /// The nearest double, or infinity past their range.
    pub fn to_f64(&self) -> f64 {
        match self {
            Self::Small(count) => *count as f64,
            Self::Large(count) => count.to_f64().unwrap_or(f64::INFINITY),
        }
    }

    /// The count, if it fits.
    pub fn to_u64(&self) -> Option<u64> {
        match self {
            Self::Small(count) => count.to_u64(),
            Self::Large(_) => None,
        }
    }

    /// The logarithm, which is finite however large the count, and the same on every platform.
    pub fn log10(&self) -> f64 {
        match self {
            Self::Small(count) => libm::log10(*count as f64),
            Self::Large(count) => {
                let dropped = count.bits() - 64;
                Self::from(count >> dropped).log10() + dropped as f64 * std::f64::consts::LOG10_2
            }
        }
    }
}

impl From<BigUint> for Count {
    fn from(count: BigUint) -> Self {
        count.to_u128().map_or(Self::Large(count), Self::Small)
    }
}

impl From<Count> for BigUint {
    fn from(count: Count) -> Self {
        match count {
            Count::Small(count) => count.into(),
            Count::Large(count) => count,
        }
    }
}

/// Clique counts by size. They never round or wrap.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Counts {
    // The count of size k is small[k] + large[k]. `large` is rarely needed, and never the longer.
    small: Vec<u128>,
    large: Vec<BigUint>,
}

impl Counts {
    /// The largest size that has a clique, or 0.
    pub fn largest(&self) -> usize {
        self.small.len().saturating_sub(1)
    }

    /// The number of k-cliques.
    pub fn get(&self, k: usize) -> Count {
        let small = self.small.get(k).copied().unwrap_or(0);
        match self.large.get(k) {
            Some(large) if !large.is_zero() => Count::from(large + small),
            _ => Count::Small(small),
        }
    }

    /// The same without the sizes past `max_k`.
    pub(super) fn up_to(&self, max_k: usize) -> Self {
        Self {
            small: self.small.iter().take(max_k + 1).copied().collect(),
            large: self.large.iter().take(max_k + 1).cloned().collect(),
        }
    }

    /// Sets every count to zero.
    pub fn clear(&mut self) {
        self.small.clear();
        self.large.clear();
    }

    /// Adds all of `other`.
    pub fn absorb(&mut self, other: &Self) {
        self.add(0, &other.small);
        self.add(0, &other.large);
        self.reach(other.small.len());
    }

    /// Takes away all of `other`, which may have no count above this one's.
    pub(super) fn remove(&mut self, other: &Self) {
        for k in 0..other.small.len() {
            let left = match (self.get(k), other.get(k)) {
                (Count::Small(count), Count::Small(less)) => Count::Small(count - less),
                (count, less) => Count::from(BigUint::from(count) - BigUint::from(less)),
            };
            if let Some(large) = self.large.get_mut(k) {
                large.set_zero();
            }
            match left {
                Count::Small(count) => self.small[k] = count,
                Count::Large(count) => (self.small[k], self.large[k]) = (0, count),
            }
        }
        while !self.small.is_empty() && self.get(self.largest()) == Count::Small(0) {
            self.small.pop();
        }
        self.large.truncate(self.small.len());
    }

    /// Adds `terms[i]` to the count of size `first + i`.
    #[inline(always)]
    pub(super) fn add<C: Coefficient>(&mut self, first: usize, terms: &[C]) {
        let Some(last) = terms.iter().rposition(|term| !term.is_zero()) else {
            return;
        };
        self.reach(first + last + 1);
        for (k, term) in (first..).zip(&terms[..=last]) {
            match term
                .to_u128()
                .and_then(|term| term.checked_add(self.small[k]))
            {
                Some(sum) => self.small[k] = sum,
                None => self.spill(k, term),
            }
        }
    }

    #[inline(always)]
    fn reach(&mut self, sizes: usize) {
        if self.small.len() < sizes {
            self.small.resize(sizes, 0);
        }
    }

    #[cold]
    fn spill<C: Coefficient>(&mut self, k: usize, term: &C) {
        if self.large.len() <= k {
            self.large.resize(k + 1, BigUint::ZERO);
        }
        term.add_to(&mut self.large[k]);
    }
}

/// Counts for each of many entries: snapshots, nodes or edges. It holds a fixed number of them, and
/// posts one on when its place is needed, so that a thread takes little memory and few locks.
pub struct Ledger<'a> {
    post: &'a mut dyn FnMut(u32, &Counts),
    slots: Vec<(u32, Counts)>,
}

impl<'a> Ledger<'a> {
    const SLOTS: usize = 512;

    pub fn new(post: &'a mut dyn FnMut(u32, &Counts)) -> Self {
        let slots = vec![(0, Counts::default()); Self::SLOTS];
        Self { post, slots }
    }

    #[inline(always)]
    pub fn at(&mut self, entry: u32) -> &mut Counts {
        let (held, counts) = &mut self.slots[entry as usize % Self::SLOTS];
        if *held != entry {
            if counts.largest() > 0 {
                (self.post)(*held, counts);
                counts.clear();
            }
            *held = entry;
        }
        counts
    }

    pub fn close(self) {
        let held = self.slots.iter().filter(|(_, counts)| counts.largest() > 0);
        held.for_each(|(entry, counts)| (self.post)(*entry, counts));
    }
}
