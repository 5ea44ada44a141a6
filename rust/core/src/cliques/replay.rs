//! Replays one root's neighbourhood in time order, to count every snapshot in one pass.
//!
//! A clique is born with its last edge. A member `u` that arrives adds `x C(N(u))` to the
//! neighbourhood's polynomial, and a *late* edge between two members already present adds
//! `x^2 C(N(u) & N(v))`. When a snapshot brings so many late edges that counting the whole
//! neighbourhood again looks cheaper, that is tried, on a budget.

use super::counts::Ledger;
use super::isa::Isa;
use super::meter::Meter;
use super::order::Link;
use super::polynomial;
use super::set::Set;
use super::solver::Solver;
use crate::{Error, Result};

/// A recount is tried when the edges left would take this many times its last cost...
const RECOUNT_MARGIN: u64 = 3;
/// ...and this many steps more.
const RECOUNT_FROM: u64 = 256;

#[derive(Clone, Copy)]
struct LateEdge {
    snapshot: u32,
    ends: [u32; 2],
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

impl<S: Set> Replay<S> {
    pub fn reset(&mut self) {
        self.late.clear();
        self.recount_steps = 0;
    }

    /// Puts an edge in the matrix if it is there by the time that both ends are, or else in the
    /// queue. The matrix may run ahead like this, since only members present are ever counted.
    #[inline(always)]
    pub fn note_edge(
        &mut self,
        solver: &mut Solver<S>,
        members: &[Link],
        u: usize,
        v: usize,
        snapshot: u32,
    ) {
        if snapshot <= members[u.max(v)].snapshot {
            solver.toggle_edge(u, v);
        } else {
            let ends = [u as u32, v as u32];
            self.late.push(LateEdge { snapshot, ends });
        }
    }

    /// Enters the first `terms` coefficients of what each snapshot adds, with the root held.
    #[inline(always)]
    pub fn run<I: Isa>(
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
        let (mut late, mut arrived) = (&queue[..], 0);
        loop {
            let next_member = members.get(arrived).map(|member| member.snapshot);
            let next_edge = late.first().map(|edge| edge.snapshot);
            let Some(snapshot) = next_member.into_iter().chain(next_edge).min() else {
                break;
            };
            let edges = late.iter().take_while(|e| e.snapshot == snapshot).count();
            let newcomers = members[arrived..].iter();
            let newcomers = newcomers.take_while(|m| m.snapshot == snapshot).count();

            let mut present = S::first_nodes(arrived, members.len());
            polynomial::reset(&mut self.born, terms.min(arrived + newcomers + 1));
            self.add_edges(isa, meter, solver, &present, &late[..edges])?;
            for member in arrived..arrived + newcomers {
                let inside = present.and(solver.neighbours(member));
                solver.add(isa, meter, &inside, &mut self.born[1..])?;
                present.toggle(member);
            }
            polynomial::add(&mut self.total, &self.born);
            ledger.at(snapshot).add(2, &self.born[1..]);
            (late, arrived) = (&late[edges..], arrived + newcomers);
        }
        self.late = queue;
        Ok(())
    }

    #[inline(always)]
    fn add_edges<I: Isa>(
        &mut self,
        isa: I,
        meter: &mut Meter,
        solver: &mut Solver<S>,
        present: &S,
        edges: &[LateEdge],
    ) -> Result<()> {
        let start = meter.steps;
        for (done, edge) in edges.iter().enumerate() {
            if done > 0 && done.is_power_of_two() {
                let projected = (meter.steps - start) * (edges.len() - done) as u64 / done as u64;
                if projected > RECOUNT_MARGIN * self.recount_steps + RECOUNT_FROM
                    && self.recount(isa, meter, solver, present, &edges[done..], projected)?
                {
                    break;
                }
            }
            let [u, v] = edge.ends.map(|end| end as usize);
            let common = present.and(&solver.neighbours(u).and(solver.neighbours(v)));
            let sum = self.born.get_mut(2..).unwrap_or_default();
            solver.add(isa, meter, &common, sum)?;
            solver.toggle_edge(u, v);
        }
        Ok(())
    }

    /// Adds `edges` all at once and counts afresh, unless that takes more than `budget` steps.
    #[inline]
    fn recount<I: Isa>(
        &mut self,
        isa: I,
        meter: &mut Meter,
        solver: &mut Solver<S>,
        present: &S,
        edges: &[LateEdge],
        budget: u64,
    ) -> Result<bool> {
        let toggle_all = |solver: &mut Solver<S>| {
            for edge in edges {
                solver.toggle_edge(edge.ends[0] as usize, edge.ends[1] as usize);
            }
        };
        toggle_all(solver);
        let (start, ceiling) = (meter.steps, meter.ceiling);
        meter.ceiling = ceiling.min(start + budget);
        let mut fresh = polynomial::zeros(self.born.len());
        let outcome = isa.enter(
            #[inline(always)]
            || solver.add(isa, meter, present, &mut fresh),
        );
        meter.ceiling = ceiling;
        self.recount_steps = meter.steps - start;
        if outcome == Err(Error::OutOfSteps) {
            toggle_all(solver);
            return Ok(false);
        }
        for (term, before) in fresh.iter_mut().zip(&self.total).skip(1) {
            *term -= before;
        }
        self.born = fresh;
        outcome.map(|()| true)
    }
}
