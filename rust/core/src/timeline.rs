//! From events to a growing simple graph, in which every snapshot is a prefix of nodes and edges.
//!
//! Events come in periods, one after another, so that they need never all be in memory.

use std::iter::Peekable;
use std::sync::atomic::{AtomicBool, Ordering};

use hashbrown::HashSet;
use rayon::prelude::*;

use crate::graph::{Edge, Node};
use crate::{Control, Error, Result};

const ABSENT: Node = Node::MAX;
/// Each part reads every event, so more would gain nothing.
const MOST_PARTS: usize = 8;
const BATCH: usize = 4096;

/// A row of the source. Rows are taken by time, and then by number.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Event {
    /// When it happened.
    pub time: i64,
    /// Its place in the source.
    pub row: u32,
    /// Its source and target.
    pub ends: Edge,
}

/// Finds first contacts, ignoring direction and loops, and numbers the nodes by arrival.
#[derive(Debug)]
pub struct Arranger {
    /// The pairs that have met, dealt into parts for the threads.
    met: Vec<HashSet<u64>>,
    listed: Peekable<std::vec::IntoIter<(i64, Node)>>,
    numbers: Vec<Node>,
    arrival_times: Vec<i64>,
}

impl Arranger {
    /// A node arrives with its first edge, or at its time in `listed` if that is earlier.
    pub fn new(nodes: usize, mut listed: Vec<(i64, Node)>) -> Self {
        listed.sort_by_key(|&(time, _)| time);
        Self {
            met: Vec::new(),
            listed: listed.into_iter().peekable(),
            numbers: vec![ABSENT; nodes],
            arrival_times: Vec::new(),
        }
    }

    /// Takes the next period's events, and returns its first contacts in order, between the
    /// nodes' new numbers.
    ///
    /// # Errors
    /// [`Error::Cancelled`](crate::Error::Cancelled) if `control` was told to stop.
    pub fn feed(&mut self, mut events: Vec<Event>, control: &Control) -> Result<Vec<Event>> {
        if !events.is_sorted_by_key(order) {
            sort(&mut events, control)?;
        }
        let mut is_first = self.meet(&events, control)?.into_iter();
        events.retain(|_| is_first.next().is_some_and(AtomicBool::into_inner));
        for event in &mut events {
            while let Some((time, node)) = self.listed.next_if(|&(time, _)| time < event.time) {
                self.number(node, time);
            }
            event.ends = event.ends.map(|node| self.number(node, event.time));
        }
        Ok(events)
    }

    /// Returns each node's new number, and the times of the arrivals. Nodes that never arrive are
    /// numbered last.
    pub fn finish(mut self) -> (Vec<Node>, Vec<i64>) {
        while let Some((time, node)) = self.listed.next() {
            self.number(node, time);
        }
        let absent = self.numbers.iter_mut().filter(|number| **number == ABSENT);
        for (number, next) in absent.zip(self.arrival_times.len() as Node..) {
            *number = next;
        }
        (self.numbers, self.arrival_times)
    }

    /// Says which of these events, which are in order, are first contacts.
    fn meet(&mut self, events: &[Event], control: &Control) -> Result<Vec<AtomicBool>> {
        if self.met.is_empty() {
            self.met
                .resize(rayon::current_num_threads().min(MOST_PARTS), HashSet::new());
        }
        let parts = self.met.len();
        let is_first = Vec::from_iter(events.iter().map(|_| AtomicBool::new(false)));
        self.met
            .par_iter_mut()
            .enumerate()
            .try_for_each(|(part, met)| {
                met.reserve(events.len() / parts);
                let mut own = Vec::new();
                for (events, is_first) in events.chunks(BATCH).zip(is_first.chunks(BATCH)) {
                    control.check()?;
                    own.clear();
                    for (event, is_first) in events.iter().zip(is_first) {
                        let [u, v] = event.ends.map(u64::from);
                        let (pair, kept) = (u.min(v) << 32 | u.max(v), own.len());
                        let dealt = (pair.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) as usize;
                        let dealt = (dealt * parts) >> 32;
                        // Without a branch, which would be mispredicted half the time.
                        own.push((pair, is_first));
                        own.truncate(kept + usize::from(u != v && dealt == part));
                    }
                    for &(pair, is_first) in &own {
                        is_first.store(met.insert(pair), Ordering::Relaxed);
                    }
                }
                Ok::<_, Error>(())
            })?;
        Ok(is_first)
    }

    fn number(&mut self, node: Node, time: i64) -> Node {
        let number = &mut self.numbers[node as usize];
        if *number == ABSENT {
            *number = self.arrival_times.len() as Node;
            self.arrival_times.push(time);
        }
        *number
    }
}

fn order(event: &Event) -> i128 {
    i128::from(event.time) << 32 | i128::from(event.row)
}

/// Sorts in parallel, in pieces small enough to be cancelled between.
fn sort(events: &mut [Event], control: &Control) -> Result<()> {
    control.check()?;
    if events.len() <= 1 << 22 {
        events.par_sort_unstable_by_key(order);
        return Ok(());
    }
    let (low, _, high) = events.select_nth_unstable_by_key(events.len() / 2, order);
    let (low, high) = rayon::join(|| sort(low, control), || sort(high, control));
    low.and(high)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pair_takes_its_earliest_time_and_ties_keep_row_order() {
        let event = |time, row, ends| Event { time, row, ends };
        let early = vec![
            event(20, 1, [1, 0]),
            event(10, 2, [0, 1]),
            event(5, 3, [4, 4]),
        ];
        let late = vec![
            event(40, 0, [2, 0]),
            event(35, 5, [0, 2]),
            event(35, 4, [1, 2]),
        ];
        let mut arranger = Arranger::new(5, vec![(12, 3), (99, 0)]);
        let mut feed = |events| arranger.feed(events, &Control::default()).unwrap();
        assert_eq!(feed(early), [event(10, 2, [0, 1])]);
        assert_eq!(feed(late), [event(35, 4, [1, 3]), event(35, 5, [0, 3])]);
        assert_eq!(
            arranger.finish(),
            (vec![0, 1, 3, 2, 4], vec![10, 10, 12, 35])
        );
    }
}
