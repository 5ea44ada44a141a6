//! Replays one root's neighbourhood in time order, to count every snapshot or window in one pass.
//!
//! A clique is born with its last edge. A member `u` that arrives adds `x C(N(u))` to the
//! neighbourhood's polynomial, and a *late* edge between two members already present adds
//! `x^2 C(N(u) & N(v))`. One that goes takes away what it would add. When a snapshot brings so
//! many changes that counting the whole neighbourhood again looks cheaper, that is tried, on a
//! budget.

use num_traits::Zero;

use super::counter::{Counter, Workspace, with_workspace};
use super::counts::Ledger;
use super::isa::{Isa, enter};
use super::meter::Meter;
use super::order::Link;
use super::polynomial;
use super::set::{self, Set};
use super::solver::Solver;
use crate::graph::{Lists, Node};
use crate::{Error, Result};

/// A recount is tried when the events left would take this many times its last cost...
const RECOUNT_MARGIN: u64 = 3;
/// ...and this many steps more.
const RECOUNT_FROM: u64 = 256;

/// In the order in which a snapshot makes them, which leaves the fewest members to search among.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Change {
    MemberLeaves,
    EdgeExpires,
    EdgeForms,
    MemberArrives,
}

/// A change to an edge between two members, or to a member, which is then both ends.
#[derive(Clone, Copy)]
pub struct Event {
    snapshot: u32,
    change: Change,
    ends: [u32; 2],
}

impl Event {
    #[inline(always)]
    pub fn new(snapshot: u32, change: Change, ends: [usize; 2]) -> Self {
        Self {
            snapshot,
            change,
            ends: ends.map(|end| end as u32),
        }
    }

    /// Makes the change, or undoes it.
    #[inline(always)]
    fn toggle<S: Set>(&self, solver: &mut Solver<S>, present: &mut S) {
        match self.ends.map(|end| end as usize) {
            [u, v] if u == v => present.toggle(u),
            [u, v] => solver.toggle_edge(u, v),
        }
    }
}

pub struct Replay<S: Set> {
    /// What happens in the neighbourhood, in any order. It starts with no member present.
    pub events: Vec<Event>,
    /// The polynomial of the members present before the current snapshot.
    total: Vec<S::Count>,
    /// What the current snapshot adds to it, and takes away.
    born: Vec<S::Count>,
    lost: Vec<S::Count>,
    /// A recount takes about this many steps, or more.
    recount_steps: u64,
}

impl<S: Set> Default for Replay<S> {
    fn default() -> Self {
        Self {
            events: Vec::new(),
            total: Vec::new(),
            born: Vec::new(),
            lost: Vec::new(),
            recount_steps: 0,
        }
    }
}

impl Counter<'_> {
    /// Adds each clique whose first node is `root` to the snapshot that completes it. The tags of
    /// `later` are snapshots, and rise along each list, so members are numbered by arrival.
    pub(super) fn replay(
        &mut self,
        later: &Lists<Link>,
        root: Node,
        ledger: &mut Ledger,
    ) -> Result<()> {
        self.replay_members(later, later.of(root), 1, ledger)
    }

    /// The same for the cliques of two or more nodes that some members make with `held` others.
    pub(super) fn replay_members(
        &mut self,
        later: &Lists<Link>,
        members: &[Link],
        held: usize,
        ledger: &mut Ledger,
    ) -> Result<()> {
        let (terms, singles) = (self.terms(members.len(), held), usize::from(held == 0));
        if terms <= 1 + singles {
            return Ok(());
        }
        with_workspace!(self, members.len(), |isa, space| {
            let Workspace { solver, replay } = space;
            let (rows, events) = (solver.reset(members.len()), &mut replay.events);
            events.clear();
            for (u, member) in members.iter().enumerate() {
                events.push(Event::new(member.tag, Change::MemberArrives, [u, u]));
            }
            // The matrix may run ahead of time, since only members that are present are counted.
            let place = |u: usize, v: usize, index: usize| {
                let snapshot = later.of(members[u].node)[index].tag;
                if snapshot <= members[u.max(v)].tag {
                    set::toggle_edge(rows, u, v);
                } else {
                    events.push(Event::new(snapshot, Change::EdgeForms, [u, v]));
                }
            };
            let links = |node| later.of(node);
            self.finder.scan(members, members.len(), links, place);
            replay.run(isa, &mut self.meter, solver, terms, |snapshot, born, _| {
                let born = born.get(singles..).unwrap_or_default();
                ledger.at(snapshot).add(held + 1 + singles, born);
            })
        })
    }
}

impl<S: Set> Replay<S> {
    /// Calls `enter(snapshot, born, lost)` for each snapshot that has events, with the coefficients
    /// from `x^1` up, among the first `terms`, that it adds and takes away.
    #[inline(always)]
    pub fn run<I: Isa>(
        &mut self,
        isa: I,
        meter: &mut Meter,
        solver: &mut Solver<S>,
        terms: usize,
        mut enter: impl FnMut(u32, &[S::Count], &[S::Count]),
    ) -> Result<()> {
        let mut events = std::mem::take(&mut self.events);
        events.sort_unstable_by_key(|event| u64::from(event.snapshot) << 2 | event.change as u64);
        polynomial::reset(&mut self.total, terms);
        self.recount_steps = 0;
        let mut present = solver.first_nodes(0);
        for batch in events.chunk_by(|a, b| a.snapshot == b.snapshot) {
            let arrives = |event: &&Event| event.change == Change::MemberArrives;
            let most = present.len() + batch.iter().rev().take_while(arrives).count();
            let loses = matches!(batch[0].change, Change::MemberLeaves | Change::EdgeExpires);
            polynomial::reset(&mut self.born, terms.min(most + 1));
            polynomial::reset(&mut self.lost, if loses { self.born.len() } else { 1 });
            self.play(isa, meter, solver, &mut present, batch)?;
            polynomial::subtract(&mut self.total, &self.lost);
            polynomial::add(&mut self.total, &self.born);
            enter(batch[0].snapshot, &self.born[1..], &self.lost[1..]);
        }
        self.events = events;
        Ok(())
    }

    #[inline(always)]
    fn play<I: Isa>(
        &mut self,
        isa: I,
        meter: &mut Meter,
        solver: &mut Solver<S>,
        present: &mut S,
        batch: &[Event],
    ) -> Result<()> {
        let start = meter.steps;
        for (done, event) in batch.iter().enumerate() {
            if done.is_power_of_two() {
                let rest = &batch[done..];
                let projected = (meter.steps - start) * rest.len() as u64 / done as u64;
                if projected > RECOUNT_MARGIN * self.recount_steps + RECOUNT_FROM
                    && self.recount(isa, meter, solver, present, rest, projected)?
                {
                    break;
                }
            }
            let [u, v] = event.ends.map(|end| end as usize);
            if u == v || (present.contains(u) && present.contains(v)) {
                let sum = match event.change {
                    Change::MemberLeaves | Change::EdgeExpires => &mut self.lost,
                    Change::EdgeForms | Change::MemberArrives => &mut self.born,
                };
                let mut common = present.and(solver.neighbours(u));
                common.intersect(solver.neighbours(v));
                let held = 1 + usize::from(u != v);
                solver.add(isa, meter, &common, sum.get_mut(held..).unwrap_or_default())?;
            }
            event.toggle(solver, present);
        }
        Ok(())
    }

    /// Makes the rest of a batch at once and counts afresh, unless that takes over `budget` steps.
    #[inline]
    fn recount<I: Isa>(
        &mut self,
        isa: I,
        meter: &mut Meter,
        solver: &mut Solver<S>,
        present: &mut S,
        rest: &[Event],
        budget: u64,
    ) -> Result<bool> {
        rest.iter().for_each(|event| event.toggle(solver, present));
        let (start, ceiling) = (meter.steps, meter.ceiling);
        meter.ceiling = ceiling.min(start + budget);
        let mut fresh = polynomial::zeros(self.born.len());
        let outcome = enter!(isa, solver.add(isa, meter, present, &mut fresh));
        meter.ceiling = ceiling;
        self.recount_steps = meter.steps - start;
        if outcome == Err(Error::OutOfSteps) {
            rest.iter().for_each(|event| event.toggle(solver, present));
            return Ok(false);
        }
        outcome?;
        fresh[0].set_zero();
        polynomial::reset(&mut self.lost, fresh.len());
        for ((term, before), lost) in fresh.iter_mut().zip(&self.total).zip(&mut self.lost) {
            if *term < *before {
                lost.clone_from(before);
            } else {
                *term -= before;
            }
        }
        self.born = fresh;
        Ok(true)
    }
}
