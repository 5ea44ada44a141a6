//! Shares the roots among threads, and reports progress.

use std::cmp::Reverse;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::counts::{Counts, Ledger};
use super::isa::prefetch;
use super::order::Neighbour;
use super::{Counter, Options};
use crate::graph::{Lists, Node};
use crate::{Control, Result};

/// Roots with more neighbours go singly and first, so that no thread is left with a late giant.
const HEAVY: usize = 24;
/// So many of those go by size. The rest go by number, which keeps their lists in the cache.
pub const GIANTS: usize = 2048;
const LIGHT_BATCH: usize = 512;

/// Lists with fewer entries stay in the cache.
const CACHED: usize = 1 << 19;
/// How many entries ahead to ask for a list. Its start is asked for twice as far ahead.
const LEAD: usize = 32;

/// Runs `work` once on each thread of the pool. Between them, they are given every root that has
/// a later neighbour.
pub fn share_out<T: Neighbour + Sync, R: Send>(
    later: &Lists<T>,
    control: &Control,
    work: impl Fn(&mut dyn Iterator<Item = Result<Node>>) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    let size = |root: Node| later.of(root).len();
    let (mut heavy, light): (Vec<Node>, Vec<Node>) = (0..later.owners() as Node)
        .filter(|&root| size(root) > 0)
        .partition(|&root| size(root) > HEAVY);
    heavy.sort_unstable_by_key(|&root| Reverse(size(root)));
    if let Some(rest) = heavy.get_mut(GIANTS..) {
        rest.sort_unstable();
    }
    let batches: Vec<&[Node]> = heavy.chunks(1).chain(light.chunks(LIGHT_BATCH)).collect();

    let weight = |batch: &[Node]| batch.iter().map(|&root| size(root).pow(2) as u64).sum();
    control.begin(weight(&heavy) + weight(&light));
    let next = AtomicUsize::new(0);
    let shares = rayon::broadcast(|_| {
        let mut finished: &[Node] = &[];
        let taken = std::iter::from_fn(|| {
            control.advance(weight(std::mem::take(&mut finished)));
            finished = batches.get(next.fetch_add(1, Relaxed))?;
            Some(finished)
        });
        work(&mut taken.flatten().map(|&root| {
            look_ahead(later, root);
            control.check().map(|()| root)
        }))
    });
    shares.into_iter().collect()
}

/// Asks early for the lists of the next roots' members. A large sparse graph would wait for each.
#[inline(always)]
pub fn look_ahead<T: Neighbour>(later: &Lists<T>, root: Node) {
    let items = later.items();
    if items.len() >= CACHED
        && let Some(coming) = items.get(later.start(root) + LEAD..)
    {
        let pairs = coming.iter().zip(coming.iter().skip(LEAD));
        for (near, far) in pairs.take(later.of(root).len().min(LEAD)) {
            prefetch(later.start(far.node()));
            prefetch(&items[(*later.start(near.node())).min(items.len() - 1)]);
        }
    }
}

/// Returns `entries` sets of counts, to which `credit` has added for every root.
pub fn fill_ledger<T: Neighbour + Sync>(
    entries: usize,
    later: &Lists<T>,
    options: Options,
    control: &Control,
    credit: impl Fn(&mut Counter, Node, &mut Ledger) -> Result<()> + Sync,
) -> Result<Vec<Counts>> {
    const SOUND: &str = "no thread panicked";
    let shared = Vec::from_iter((0..entries).map(|_| Mutex::<Counts>::default()));
    share_out(later, control, |roots| {
        let mut post = |entry, counts: &Counts| {
            shared[entry as usize].lock().expect(SOUND).absorb(counts);
        };
        let (mut counter, mut ledger) = (Counter::new(options, control), Ledger::new(&mut post));
        for root in roots {
            credit(&mut counter, root?, &mut ledger)?;
        }
        ledger.close();
        Ok(())
    })?;
    Ok(shared
        .into_iter()
        .map(|counts| counts.into_inner().expect(SOUND))
        .collect())
}
