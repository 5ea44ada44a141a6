//! One thread's means of counting neighbourhoods, one after another.

use super::Options;
use super::counts::Counts;
use super::finder::EdgeFinder;
use super::hubs::Prepared;
use super::isa::with_isa;
use super::meter::Meter;
use super::replay::Replay;
use super::set::{self, Double, Set, Wide, Word};
use super::solver::Solver;
use crate::graph::Node;
use crate::{Control, Result};

/// Turns some nodes of a large graph into a bit matrix, and counts the cliques among them.
pub struct Counter<'a> {
    pub(super) options: Options,
    pub(super) meter: Meter<'a>,
    pub(super) finder: EdgeFinder,
    pub(super) word: Workspace<Word>,
    pub(super) double: Workspace<Double>,
    pub(super) wide: Workspace<Wide>,
}

pub struct Workspace<S: Set> {
    pub solver: Solver<S>,
    pub replay: Replay<S>,
}

impl<S: Set> Default for Workspace<S> {
    fn default() -> Self {
        Self {
            solver: Solver::default(),
            replay: Replay::default(),
        }
    }
}

/// Evaluates `$body` with the chosen instructions and the narrowest workspace for `$nodes`.
macro_rules! with_workspace {
    ($counter:ident, $nodes:expr, |$isa:ident, $space:ident| $body:expr) => {
        $crate::cliques::isa::with_isa!($counter.options.instructions, |$isa| match $nodes {
            ..=64 => {
                let $space = &mut $counter.word;
                $body
            }
            65..=128 => {
                let $space = &mut $counter.double;
                $body
            }
            _ => {
                let $space = &mut $counter.wide;
                $body
            }
        })
    };
}
pub(super) use with_workspace;

impl<'a> Counter<'a> {
    /// A counter that has taken no steps and has no limit on them.
    pub fn new(options: Options, control: &'a Control) -> Self {
        Self {
            options,
            meter: Meter::new(control),
            finder: EdgeFinder::default(),
            word: Workspace::default(),
            double: Workspace::default(),
            wide: Workspace::default(),
        }
    }

    /// The work done so far. It depends on the neighbourhoods alone, not on the machine.
    pub fn steps(&self) -> u64 {
        self.meter.steps
    }

    /// Sets the steps back to zero, and makes counting fail once they pass `limit`.
    pub fn allow_steps(&mut self, limit: u64) {
        (self.meter.steps, self.meter.ceiling) = (0, limit);
    }

    /// Adds each k-clique among `members`, from k = 1, to the count of size `k + held`: the clique
    /// that it makes with `held` other nodes, which are adjacent to each other and to all members.
    ///
    /// `links(member)` must list each edge between two members under exactly one of them. It may
    /// list other nodes too.
    ///
    /// # Errors
    /// [`Error::Cancelled`](crate::Error::Cancelled) or
    /// [`Error::OutOfSteps`](crate::Error::OutOfSteps), which leave `counts` as it was.
    pub fn count_among<'g>(
        &mut self,
        members: &[Node],
        links: impl Fn(Node) -> &'g [Node],
        held: usize,
        counts: &mut Counts,
    ) -> Result<()> {
        let Some(terms) = self.terms_needing_edges(members.len(), held, counts) else {
            return Ok(());
        };
        with_workspace!(self, members.len(), |isa, space| {
            let rows = space.solver.reset(members.len());
            let link = |u, v, _| set::toggle_edge(rows, u, v);
            let scanned = self.finder.scan(members, members.len(), &links, link);
            self.meter.charge(scanned as u64 / 32)?;
            let all = space.solver.everyone();
            let found = space.solver.count(isa, &mut self.meter, &all, terms)?;
            counts.add(held + 1, &found[1..]);
            Ok(())
        })
    }

    /// Adds the cliques whose first node is `root`, as [`count_among`](Self::count_among) does.
    pub(super) fn count_root(
        &mut self,
        graph: &Prepared,
        root: Node,
        counts: &mut Counts,
    ) -> Result<()> {
        self.count_members(graph, graph.later.of(root), 1, counts)
    }

    /// Does as [`count_among`](Self::count_among), with the help of the graph's hubs.
    pub(super) fn count_members(
        &mut self,
        graph: &Prepared,
        members: &[Node],
        held: usize,
        counts: &mut Counts,
    ) -> Result<()> {
        let Some(terms) = self.terms_needing_edges(members.len(), held, counts) else {
            return Ok(());
        };
        if terms == 3 {
            let edges = with_isa!(self.options.instructions, |_isa| self
                .finder
                .count_edges(members, graph));
            counts.add(held + 1, &[members.len() as u64, edges]);
            return Ok(());
        }
        with_workspace!(self, members.len(), |isa, space| {
            let rows = space.solver.reset(members.len());
            self.finder.fill(isa, members, graph, rows);
            let all = space.solver.everyone();
            let found = space.solver.count(isa, &mut self.meter, &all, terms)?;
            counts.add(held + 1, &found[1..]);
            Ok(())
        })
    }

    /// How many coefficients of a neighbourhood's polynomial are wanted.
    pub(super) fn terms(&self, members: usize, held: usize) -> usize {
        let max_k = self.options.max_k.unwrap_or(usize::MAX);
        members.min(max_k.saturating_sub(held)) + 1
    }

    /// As [`terms`](Self::terms), but if the number of members settles them, counts that instead.
    #[inline]
    fn terms_needing_edges(
        &self,
        members: usize,
        held: usize,
        counts: &mut Counts,
    ) -> Option<usize> {
        let terms = self.terms(members, held);
        if terms == 2 {
            counts.add(held + 1, &[members as u64]);
        }
        (terms > 2).then_some(terms)
    }
}
