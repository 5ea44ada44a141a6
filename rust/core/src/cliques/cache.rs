//! Remembers the polynomials of dense sets, within a fixed amount of memory.

use hashbrown::HashMap;

use super::set::Set;

/// The most that one cache holds. A thread has one for each width of set.
const BUDGET_BYTES: usize = 64 << 20;

#[derive(Clone, Copy)]
struct Entry {
    start: u32,
    length: u32,
    /// How many coefficients were asked for; the trailing zeros among them are not stored.
    terms: u32,
}

/// A full cache is emptied. That depends only on what was put in, so step counts repeat.
pub struct Cache<S: Set> {
    entries: HashMap<S, Entry>,
    coefficients: Vec<S::Count>,
    bytes: usize,
}

impl<S: Set> Default for Cache<S> {
    fn default() -> Self {
        Self {
            entries: HashMap::new(),
            coefficients: Vec::new(),
            bytes: 0,
        }
    }
}

impl<S: Set> Cache<S> {
    /// The set's polynomial, if at least its first `terms` coefficients are known.
    #[inline(always)]
    pub fn get(&self, set: &S, terms: usize) -> Option<&[S::Count]> {
        let entry = self.entries.get(set)?;
        let stored = &self.coefficients[entry.start as usize..][..entry.length as usize];
        (entry.terms as usize >= terms).then_some(stored)
    }

    #[inline(always)]
    pub fn insert(&mut self, set: S, terms: usize, polynomial: &[S::Count]) {
        // A coefficient takes at most as many bits as the set, and a wide one a header besides.
        let each = size_of_val(set.words()) + if std::mem::needs_drop::<S>() { 48 } else { 0 };
        let bytes = (polynomial.len() + 2) * each + 2 * size_of::<Entry>();
        if self.bytes + bytes > BUDGET_BYTES {
            self.clear();
        }
        self.bytes += bytes;
        let entry = Entry {
            start: self.coefficients.len() as u32,
            length: polynomial.len() as u32,
            terms: terms as u32,
        };
        self.coefficients.extend_from_slice(polynomial);
        self.entries.insert(set, entry);
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        if self.bytes > 0 {
            let used = self.entries.len();
            self.entries.clear();
            // Clearing takes time by capacity, which one large root would leave to all the rest.
            self.entries.shrink_to(8 * used + 256);
            self.coefficients.clear();
            self.bytes = 0;
        }
    }
}
