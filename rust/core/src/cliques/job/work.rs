//! One worker's turn at some tasks.

use std::ops::Range;
use std::time::{Duration, Instant};

use hashbrown::HashMap;
use serde::{Deserialize, Serialize};

use super::Graph;
use super::pieces::{EASY, LARGE, Piece};
use super::queue::Task;
use crate::cliques::counts::Ledger;
use crate::cliques::hubs::Prepared;
use crate::cliques::isa::with_isa;
use crate::cliques::order::{Link, Neighbour};
use crate::cliques::{Counter, Counts, light, roots, twins};
use crate::graph::{Lists, Node};
use crate::{Error, Result};

/// A turn starts no task after this time, and gives the rest back.
const TURN: Duration = Duration::from_secs(2);
/// Up to this size, even a large root takes little work.
const CHEAP_K: usize = 4;
/// A shorter run of twins is quicker to replay one by one.
const SHORTEST_RUN: usize = 8;

/// The cliques that each snapshot adds, for those that add any.
type Births = HashMap<u32, Counts>;

#[derive(Default, Serialize, Deserialize)]
pub struct Outcome {
    pub births: Births,
    /// Those that were not reached, and the new ones.
    pub tasks: Vec<Task>,
    pub range_steps: u64,
    /// The hardness and the steps of each piece that had its full try.
    pub piece_steps: Vec<(u32, u64)>,
}

impl Outcome {
    fn absorb(&mut self, births: Births) {
        births
            .iter()
            .for_each(|(&snapshot, born)| post(&mut self.births, snapshot, born));
    }
}

impl Counter<'_> {
    pub(super) fn work(
        &mut self,
        graph: &Graph,
        tasks: Vec<Task>,
        most_steps: u64,
    ) -> Result<Outcome> {
        let (started, mut outcome) = (Instant::now(), Outcome::default());
        let (mut tasks, mut births) = (tasks.into_iter(), Births::new());
        let mut enter = |snapshot, born: &Counts| post(&mut births, snapshot, born);
        let mut turn = Turn {
            graph,
            most_steps,
            ledger: Ledger::new(&mut enter),
            outcome: &mut outcome,
            before: None,
        };
        for task in tasks.by_ref() {
            match task {
                Task::Piece(piece, allowed) => turn.count_piece(self, &piece, allowed)?,
                Task::Roots(roots, steps) => {
                    match graph {
                        Graph::Whole(prepared) => turn.count_roots(self, prepared, roots)?,
                        Graph::Growing(later) => turn.replay_roots(self, later, roots)?,
                    }
                    turn.outcome.range_steps += steps;
                }
            }
            if started.elapsed() > TURN {
                break;
            }
        }
        turn.ledger.close();
        let of_pieces = std::mem::replace(&mut outcome.births, births);
        outcome.absorb(of_pieces);
        outcome.tasks.extend(tasks.rev());
        Ok(outcome)
    }

    /// Returns what `count` finds, or nothing if that takes over so many steps.
    fn within<T>(
        &mut self,
        steps: u64,
        count: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<Option<T>> {
        self.allow_steps(steps);
        let found = count(self);
        self.meter.ceiling = u64::MAX;
        match found {
            Err(Error::OutOfSteps) => Ok(None),
            other => other.map(Some),
        }
    }

    fn births_among(&mut self, graph: &Graph, held: usize, members: &[Link]) -> Result<Births> {
        let mut births = Births::new();
        match graph {
            Graph::Whole(graph) => {
                let members = Vec::from_iter(members.iter().map(|member| member.node()));
                self.count_members(graph, &members, held, births.entry(0).or_default())?;
            }
            Graph::Growing(later) => {
                let mut enter = |snapshot, born: &Counts| post(&mut births, snapshot, born);
                let mut ledger = Ledger::new(&mut enter);
                self.replay_members(later, members, held, &mut ledger)?;
                ledger.close();
            }
        }
        Ok(births)
    }

    /// The cliques of a run of nested twins are those among the run and the last one's members,
    /// less those among those members alone.
    fn births_of_run(
        &mut self,
        graph: &Graph,
        later: &Lists<Link>,
        run: Range<Node>,
    ) -> Result<Births> {
        let shared = later.of(run.end - 1).iter().map(|member| member.node);
        let all = Vec::from_iter(run.clone().chain(shared).map(Node::link));
        let mut births = self.births_among(graph, 0, &all)?;
        for (snapshot, born) in self.births_among(graph, 0, &all[run.len()..])? {
            births.entry(snapshot).or_default().remove(&born);
        }
        Ok(births)
    }
}

struct Turn<'a> {
    graph: &'a Graph,
    most_steps: u64,
    /// For the roots that are sure to finish. The others' counts are held apart until they do.
    ledger: Ledger<'a>,
    outcome: &'a mut Outcome,
    /// The root whose polynomial the counter still has.
    before: Option<Node>,
}

impl Turn<'_> {
    fn count_roots(
        &mut self,
        counter: &mut Counter,
        graph: &Prepared,
        roots: Range<Node>,
    ) -> Result<()> {
        let (mut of_light, mut others) = ([0u64; light::MOST], Vec::new());
        with_isa!(counter.options.instructions, |isa| for root in roots {
            roots::look_ahead(&graph.later, root);
            match light::count(isa, graph.later.of(root), &graph.later) {
                Some(found) => (0..light::MOST).for_each(|k| of_light[k] += u64::from(found[k])),
                None => others.push(root),
            }
        });
        self.ledger
            .at(0)
            .add(2, &of_light[..counter.terms(light::MOST, 1) - 1]);
        for root in others {
            let before = self.before.replace(root);
            if before
                .is_some_and(|before| counter.count_twin(graph, before, root, self.ledger.at(0)))
            {
                continue;
            }
            if is_small(counter, graph.later.of(root).len()) {
                counter.count_root(graph, root, self.ledger.at(0))?;
            } else {
                let whole = self.graph;
                self.try_large(counter, root..root + 1, |counter, piece| {
                    counter.births_among(whole, 1, &piece.open(whole).1)
                })?;
            }
        }
        Ok(())
    }

    fn replay_roots(
        &mut self,
        counter: &mut Counter,
        later: &Lists<Link>,
        mut roots: Range<Node>,
    ) -> Result<()> {
        let graph = self.graph;
        while let Some(root) = roots.next() {
            let members = later.of(root);
            let ends_run = |&end: &Node| !twins::is_nested(later, end - 1, end);
            let end = match members.len() > LARGE {
                true => roots.clone().find(ends_run).unwrap_or(roots.end),
                false => root,
            };
            if (root..end).len() >= SHORTEST_RUN {
                roots.start = end;
                self.try_large(counter, root..end, |counter, _| {
                    counter.births_of_run(graph, later, root..end)
                })?;
            } else if !is_small(counter, members.len()) {
                self.try_large(counter, root..root + 1, |counter, _| {
                    counter.births_among(graph, 1, members)
                })?;
            } else if !members.is_empty() {
                roots::look_ahead(later, root);
                counter.replay(later, root, &mut self.ledger)?;
            }
        }
        Ok(())
    }

    /// Counts some large roots if the first looks easy and they prove so, or leaves them as pieces.
    fn try_large(
        &mut self,
        counter: &mut Counter,
        roots: Range<Node>,
        count: impl FnOnce(&mut Counter, &Piece) -> Result<Births>,
    ) -> Result<()> {
        let first = counter.piece_of_root(self.graph, roots.start);
        if first.hardness <= EASY
            && let Some(births) =
                counter.within(self.most_steps, |counter| count(counter, &first))?
        {
            self.outcome.absorb(births);
            return Ok(());
        }
        self.before = None;
        self.outcome.tasks.push(Task::Piece(first, None));
        for root in roots.skip(1) {
            counter.meter.charge(0)?;
            let piece = counter.piece_of_root(self.graph, root);
            self.outcome.tasks.push(Task::Piece(piece, None));
        }
        Ok(())
    }

    fn count_piece(
        &mut self,
        counter: &mut Counter,
        piece: &Piece,
        allowed: Option<u64>,
    ) -> Result<()> {
        let (graph, (held, members)) = (self.graph, piece.open(self.graph));
        let count = |counter: &mut Counter| counter.births_among(graph, held, &members);
        let births = match counter.within(allowed.unwrap_or(self.most_steps), count)? {
            Some(births) => Some(births),
            None => match counter.split(graph, held, &members) {
                None => counter.within(u64::MAX, count)?,
                Some(split) => {
                    // A piece with nothing to count takes no steps, so this size is wanted.
                    for snapshot in split.births {
                        self.ledger.at(snapshot).add(held + 1, &[1u64]);
                    }
                    let parts = split.pieces.into_iter().map(|part| Task::Piece(part, None));
                    self.outcome.tasks.extend(parts);
                    None
                }
            },
        };
        if births.is_some() || allowed.is_none() {
            self.outcome
                .piece_steps
                .push((piece.hardness, counter.steps()));
        }
        self.outcome.absorb(births.unwrap_or_default());
        self.before = None;
        Ok(())
    }
}

fn is_small(counter: &Counter, members: usize) -> bool {
    members <= LARGE || counter.terms(members, 1) <= CHEAP_K
}

fn post(births: &mut Births, snapshot: u32, born: &Counts) {
    births.entry(snapshot).or_default().absorb(born);
}
