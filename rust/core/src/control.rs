//! Cancellation and progress, shared between a computation and whoever watches it.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use crate::{Error, Result};

/// Lets another thread stop a computation and read how far it has come.
#[derive(Debug, Default)]
pub struct Control {
    cancelled: AtomicBool,
    done: AtomicU64,
    total: AtomicU64,
}

impl Control {
    /// Asks the computation to stop at its next [`check`](Self::check).
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// Long loops call this at least every few milliseconds.
    ///
    /// # Errors
    /// [`Error::Cancelled`] once [`cancel`](Self::cancel) has been called.
    #[inline]
    pub fn check(&self) -> Result<()> {
        if self.cancelled.load(Relaxed) {
            return Err(Error::Cancelled);
        }
        Ok(())
    }

    /// Yields the items with their positions, but stops early once cancelled. A
    /// [`check`](Self::check) must follow, before anything relies on having seen them all.
    pub fn until_cancelled<'a, T>(
        &'a self,
        items: &'a [T],
    ) -> impl Iterator<Item = (usize, &'a T)> + Clone {
        const CHUNK: usize = 1 << 16;
        let chunks = items.chunks(CHUNK).enumerate();
        chunks
            .take_while(|_| self.check().is_ok())
            .flat_map(|(at, chunk)| {
                chunk
                    .iter()
                    .enumerate()
                    .map(move |(i, item)| (at * CHUNK + i, item))
            })
    }

    /// Starts a stretch of `total` units of work.
    pub fn begin(&self, total: u64) {
        self.done.store(0, Relaxed);
        self.total.store(total, Relaxed);
    }

    /// Says how many of the `total` units are done, where that total changes.
    pub fn report(&self, done: u64, total: u64) {
        self.total.store(total, Relaxed);
        self.done.store(done, Relaxed);
    }

    /// Records finished units of work.
    pub fn advance(&self, units: u64) {
        self.done.fetch_add(units, Relaxed);
    }

    /// Returns the units done and the units in all, which is 0 when unknown.
    pub fn progress(&self) -> (u64, u64) {
        (self.done.load(Relaxed), self.total.load(Relaxed))
    }
}
