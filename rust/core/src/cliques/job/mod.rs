//! A count in progress, which can be shared among threads or machines, saved and resumed.
//!
//! The work is a [`queue`] of tasks: ranges of roots, and the [`pieces`] of heavy ones. A worker
//! takes some under a ticket, and commits their [`Outcome`] whole. Counts are integers, so neither
//! the order of the tasks nor how they were split shows in the result.

mod pieces;
mod queue;
#[cfg(test)]
mod tests;
mod work;

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, MutexGuard};
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::births::by_snapshot;
use super::hubs::Prepared;
use super::order::Link;
use super::{Counter, Counts, Options, table};
use crate::graph::{Edge, Lists};
use crate::{Control, Error, Result};
use queue::{Queue, Task};
use work::Outcome;

/// How long an idle thread waits for new tasks before it looks for a cancellation.
const IDLE: Duration = Duration::from_millis(20);

/// A graph, and how far its count has come.
pub struct Job {
    graph: Graph,
    options: Options,
    /// The steps after which a piece is given up, and split.
    most_steps: u64,
    state: Mutex<State>,
    committed: Condvar,
}

enum Graph {
    Whole(Prepared),
    /// The tags are the snapshots that bring the edges.
    Growing(Lists<Link>),
}

#[derive(Serialize, Deserialize)]
struct State {
    queue: Queue,
    running: BTreeMap<u64, Vec<Task>>,
    tickets: u64,
    births: Vec<Counts>,
}

impl Job {
    /// Starts to count the cliques of two or more nodes. `edges` may hold repeats and loops.
    ///
    /// Snapshot `i` is the first `cuts[i]` of them. The cuts must not decrease or pass the end.
    ///
    /// # Errors
    /// [`Error::Cancelled`] if `control` was told to stop; [`Error::Limit`] if the counts would
    /// take too much memory.
    pub fn new(
        nodes: usize,
        edges: &[Edge],
        cuts: &[usize],
        options: Options,
        control: &Control,
    ) -> Result<Self> {
        let edges = &edges[..cuts.last().copied().unwrap_or(0)];
        let (queue, graph) = if cuts.len() == 1 {
            let graph = Prepared::new(nodes, edges, options, control)?;
            (Queue::new(&graph.later), Graph::Whole(graph))
        } else {
            let later = by_snapshot(nodes, edges, cuts, options, control)?;
            table::check_snapshots(&later, edges, cuts, options, control)?;
            (Queue::new(&later), Graph::Growing(later))
        };
        let state = State {
            queue,
            running: BTreeMap::new(),
            tickets: 0,
            births: vec![Counts::default(); cuts.len()],
        };
        Ok(Self {
            graph,
            options,
            most_steps: queue::MOST_STEPS,
            state: Mutex::new(state),
            committed: Condvar::new(),
        })
    }

    /// Does what is left on the threads of the pool, and returns the cliques that each snapshot
    /// adds to the one before. No ticket may be out, and the job is of no use afterwards.
    ///
    /// # Errors
    /// [`Error::Cancelled`] if `control` was told to stop. The job can then still be saved.
    pub fn finish(&self, control: &Control) -> Result<Vec<Counts>> {
        let ends = rayon::broadcast(|thread| {
            // A thread that fails must not leave the others waiting for its ticket.
            let _guard = CancelOnPanic(control);
            let mut counter = Counter::new(self.options, control);
            while let Some((ticket, tasks)) = self.wait_for_tasks(thread.num_threads(), control)? {
                let outcome = counter.work(&self.graph, tasks, self.most_steps)?;
                self.enter(ticket, outcome);
            }
            Ok(())
        });
        ends.into_iter().collect::<Result<()>>()?;
        Ok(std::mem::take(&mut self.lock().births))
    }

    /// Hands out a ticket and its tasks, for one of so many workers, if any are waiting.
    pub fn take(&self, workers: usize) -> Option<(u64, Vec<u8>)> {
        let (ticket, tasks) = self.lock().take(workers)?;
        Some((ticket, encode(&tasks)))
    }

    /// Works on tasks that a job with the same arguments has handed out, and returns the outcome.
    ///
    /// # Errors
    /// [`Error::Cancelled`] if `control` was told to stop; [`Error::Input`] for other bytes.
    pub fn work(&self, tasks: &[u8], control: &Control) -> Result<Vec<u8>> {
        let mut counter = Counter::new(self.options, control);
        let outcome = counter.work(&self.graph, decode(tasks)?, self.most_steps)?;
        Ok(encode(&outcome))
    }

    /// Enters the outcome of a ticket, unless that has been done.
    ///
    /// # Errors
    /// [`Error::Input`] for bytes that are no outcome.
    pub fn commit(&self, ticket: u64, outcome: &[u8]) -> Result<()> {
        decode(outcome).map(|outcome| self.enter(ticket, outcome))
    }

    /// The steps that are done and the steps in all, as far as it can be foreseen.
    pub fn progress(&self) -> (u64, u64) {
        self.lock().progress()
    }

    /// All that has been committed and all that remains, unless the job is finished.
    pub fn save(&self) -> Option<Vec<u8>> {
        let state = self.lock();
        (!state.births.is_empty()).then(|| encode(&*state))
    }

    /// Goes on from what a job with the same arguments has saved.
    ///
    /// # Errors
    /// [`Error::Input`] for other bytes.
    pub fn restore(&self, saved: &[u8]) -> Result<()> {
        let mut state: State = decode(saved)?;
        for task in std::mem::take(&mut state.running).into_values().flatten() {
            state.queue.push(task);
        }
        *self.lock() = state;
        Ok(())
    }

    /// Tasks that are running may leave new ones, so the job ends only with the last ticket.
    fn wait_for_tasks(
        &self,
        workers: usize,
        control: &Control,
    ) -> Result<Option<(u64, Vec<Task>)>> {
        let mut state = self.lock();
        loop {
            control.check()?;
            let taken = state.take(workers);
            if taken.is_some() || state.running.is_empty() {
                let (done, total) = state.progress();
                control.report(done, total);
                return Ok(taken);
            }
            state = self.committed.wait_timeout(state, IDLE).expect(SOUND).0;
        }
    }

    fn enter(&self, ticket: u64, outcome: Outcome) {
        let mut state = self.lock();
        if state.running.remove(&ticket).is_some() {
            for (snapshot, born) in outcome.births {
                state.births[snapshot as usize].absorb(&born);
            }
            state.queue.learn(outcome.range_steps, &outcome.piece_steps);
            outcome
                .tasks
                .into_iter()
                .for_each(|task| state.queue.push(task));
        }
        self.committed.notify_all();
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect(SOUND)
    }
}

const SOUND: &str = "no thread panicked";

impl State {
    fn take(&mut self, workers: usize) -> Option<(u64, Vec<Task>)> {
        let tasks = self.queue.take(workers);
        (!tasks.is_empty()).then(|| {
            self.tickets += 1;
            self.running.insert(self.tickets, tasks.clone());
            (self.tickets, tasks)
        })
    }

    fn progress(&self) -> (u64, u64) {
        self.queue.progress(self.running.values().flatten())
    }
}

struct CancelOnPanic<'a>(&'a Control);

impl Drop for CancelOnPanic<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.cancel();
        }
    }
}

fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_vec(value).expect("every length is known")
}

fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    postcard::from_bytes_exact(bytes).map_err(|_| Error::Input("a saved count is damaged.".into()))
}
