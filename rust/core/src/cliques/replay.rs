//! Replays one root's neighbourhood in time order, to count every snapshot in one pass.
//!
//! A clique is born with its last edge. A member `u` that arrives adds `x C(N(u))` to the
//! neighbourhood's polynomial, and a *late* edge between two members already present adds
//! `x^2 C(N(u) & N(v))`. When a snapshot brings so many of these that counting the whole
//! neighbourhood again looks cheaper, that is tried, on a budget.

use std::ops::Range;

use super::counter::{Counter, Workspace, with_workspace};
use super::counts::Ledger;
use super::isa::Isa;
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

#[derive(Clone, Copy)]
struct LateEdge {
    snapshot: u32,
    ends: [u32; 2],
}

/// What one snapshot brings.
struct Batch<'a> {
    edges: &'a [LateEdge],
    newcomers: Range<usize>,
}

pub struct Replay<S: Set> {
    late: Vec<LateEdge>,
    /// The polynomial of the members present before the current snapshot.
    total: Vec<S::Count>,
    /// What the current snapshot adds to it.
    born: Vec<S::Count>,
    /// A recount takes about this many steps, or more.
    recount_steps: u64,
}

impl<S: Set> Default for Replay<S> {
    fn default() -> Self {
        Self {
            late: Vec::new(),
            total: Vec::new(),
            born: Vec::new(),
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
        let members = later.of(root);
        let terms = self.terms(members.len(), 1);
        with_workspace!(self, members.len(), |isa, space| {
            let Workspace { solver, replay } = space;
            let rows = solver.reset(members.len());
            replay.late.clear();
            // The matrix may run ahead of time, since only members that are present are counted.
            let place = |u: usize, v: usize, index: usize| {
                let snapshot = later.of(members[u].node)[index].tag;
                if snapshot <= members[u.max(v)].tag {
                    set::toggle_edge(rows, u, v);
                } else {
                    let ends = [u as u32, v as u32];
                    replay.late.push(LateEdge { snapshot, ends });
                }
            };
            let links = |node| later.of(node);
            self.finder.scan(members, members.len(), links, place);
            replay.run(isa, &mut self.meter, solver, members, terms, ledger)
        })
    }
}

impl<S: Set> Replay<S> {
    /// Enters the first `terms` coefficients of what each snapshot adds, with the root held.
    #[inline(always)]
    fn run<I: Isa>(
        &mut self,
        isa: I,
        meter: &mut Meter,
        solver: &mut Solver<S>,
        members: &[Link],
        terms: usize,
        ledger: &mut Ledger,
    ) -> Result<()> {
        let mut queue = std::mem::take(&mut self.late);
        queue.sort_unstable_by_key(|edge| edge.snapshot);
        polynomial::reset(&mut self.total, terms);
        self.recount_steps = 0;
        let (mut late, mut arrived) = (&queue[..], 0);
        loop {
            let next_member = members.get(arrived).map(|member| member.tag);
            let next_edge = late.first().map(|edge| edge.snapshot);
            let Some(snapshot) = next_member.into_iter().chain(next_edge).min() else {
                break;
            };
            let edges = late.iter().take_while(|e| e.snapshot == snapshot).count();
            let newcomers = members[arrived..].iter().take_while(|m| m.tag == snapshot);
            let batch = Batch {
                edges: &late[..edges],
                newcomers: arrived..arrived + newcomers.count(),
            };
            (late, arrived) = (&late[edges..], batch.newcomers.end);

            polynomial::reset(&mut self.born, terms.min(arrived + 1));
            self.add_batch(isa, meter, solver, batch)?;
            polynomial::add(&mut self.total, &self.born);
            ledger.at(snapshot).add(2, &self.born[1..]);
        }
        self.late = queue;
        Ok(())
    }

    #[inline(always)]
    fn add_batch<I: Isa>(
        &mut self,
        isa: I,
        meter: &mut Meter,
        solver: &mut Solver<S>,
        mut batch: Batch,
    ) -> Result<()> {
        let mut present = solver.first_nodes(batch.newcomers.start);
        let (start, events) = (
            meter.steps,
            (batch.edges.len() + batch.newcomers.len()) as u64,
        );
        for done in 0..events {
            if done.is_power_of_two() {
                let projected = (meter.steps - start) * (events - done) / done;
                if projected > RECOUNT_MARGIN * self.recount_steps + RECOUNT_FROM
                    && self.recount(isa, meter, solver, &batch, projected)?
                {
                    break;
                }
            }
            // Edges go first, while there are fewer members to search among.
            if let Some(edge) = batch.edges.split_off_first() {
                let [u, v] = edge.ends.map(|end| end as usize);
                let common = present.and(&solver.neighbours(u).and(solver.neighbours(v)));
                let sum = self.born.get_mut(2..).unwrap_or_default();
                solver.add(isa, meter, &common, sum)?;
                solver.toggle_edge(u, v);
            } else if let Some(member) = batch.newcomers.next() {
                let inside = present.and(solver.neighbours(member));
                solver.add(isa, meter, &inside, &mut self.born[1..])?;
                present.toggle(member);
            }
        }
        Ok(())
    }

    /// Adds the rest of a batch at once and counts afresh, unless that takes over `budget` steps.
    #[inline]
    fn recount<I: Isa>(
        &mut self,
        isa: I,
        meter: &mut Meter,
        solver: &mut Solver<S>,
        rest: &Batch,
        budget: u64,
    ) -> Result<bool> {
        let toggle_all = |solver: &mut Solver<S>| {
            for edge in rest.edges {
                solver.toggle_edge(edge.ends[0] as usize, edge.ends[1] as usize);
            }
        };
        toggle_all(solver);
        let (start, ceiling) = (meter.steps, meter.ceiling);
        meter.ceiling = ceiling.min(start + budget);
        let present = solver.first_nodes(rest.newcomers.end);
        let mut fresh = polynomial::zeros(self.born.len());
        let outcome = isa.enter(
            #[inline(always)]
            || solver.add(isa, meter, &present, &mut fresh),
        );
        meter.ceiling = ceiling;
        self.recount_steps = meter.steps - start;
        if outcome == Err(Error::OutOfSteps) {
            toggle_all(solver);
            return Ok(false);
        }
        outcome?;
        for (term, before) in fresh.iter_mut().zip(&self.total).skip(1) {
            *term -= before;
        }
        self.born = fresh;
        Ok(true)
    }
}
