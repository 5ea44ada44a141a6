//! Turns some nodes of a large graph into a bit matrix, and counts the cliques among them.

use super::Options;
use super::counts::{Counts, Ledger};
use super::isa::{Isa, with_isa};
use super::meter::Meter;
use super::order::{Link, Neighbour};
use super::replay::Replay;
use super::set::{Double, Set, Wide, Word};
use super::solver::Solver;
use crate::graph::{Lists, Node};
use crate::{Control, Result};

/// One thread's workspace for counting neighbourhoods, one after another.
pub struct Counter<'a> {
    options: Options,
    meter: Meter<'a>,
    finder: EdgeFinder,
    word: Workspace<Word>,
    double: Workspace<Double>,
    wide: Workspace<Wide>,
}

struct Workspace<S: Set> {
    solver: Solver<S>,
    replay: Replay<S>,
    sum: Vec<S::Count>,
}

impl<S: Set> Default for Workspace<S> {
    fn default() -> Self {
        Self {
            solver: Solver::default(),
            replay: Replay::default(),
            sum: Vec::new(),
        }
    }
}

/// Evaluates `$body` with the chosen instructions and the narrowest workspace for `$nodes`.
macro_rules! with_workspace {
    ($counter:ident, $nodes:expr, |$isa:ident, $space:ident| $body:expr) => {
        with_isa!($counter.options.instructions, |$isa| match $nodes {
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
        let terms = self.terms(members.len(), held);
        if terms <= 2 {
            counts.add(held + 1, &[members.len() as u64][..terms.saturating_sub(1)]);
            return Ok(());
        }
        with_workspace!(self, members.len(), |isa, space| {
            space.solver.reset(members.len());
            let link = |u, v, _| space.solver.toggle_edge(u, v);
            self.finder.find(members, &links, &mut self.meter, link)?;
            space.count(isa, &mut self.meter, members.len(), terms)?;
            counts.add(held + 1, &space.sum[1..]);
            Ok(())
        })
    }

    /// Adds each clique of `root` and its later neighbours to the snapshot that completes it.
    pub(super) fn replay(
        &mut self,
        root: Node,
        later: &Lists<Link>,
        ledger: &mut Ledger,
    ) -> Result<()> {
        // The lists keep the order of the edges, so members are numbered by arrival.
        let members = later.of(root);
        let terms = self.terms(members.len(), 1);
        with_workspace!(self, members.len(), |isa, space| {
            let Workspace { solver, replay, .. } = space;
            solver.reset(members.len());
            replay.reset();
            let link = |u, v, link: Link| replay.note_edge(solver, members, u, v, link.snapshot);
            let links = |node| later.of(node);
            self.finder.find(members, &links, &mut self.meter, link)?;
            replay.run(isa, &mut self.meter, solver, members, terms, ledger)
        })
    }

    /// How many coefficients of a neighbourhood's polynomial are wanted.
    fn terms(&self, members: usize, held: usize) -> usize {
        let max_k = self.options.max_k.unwrap_or(usize::MAX);
        members.min(max_k.saturating_sub(held)) + 1
    }
}

impl<S: Set> Workspace<S> {
    #[inline(always)]
    fn count<I: Isa>(
        &mut self,
        isa: I,
        meter: &mut Meter,
        nodes: usize,
        terms: usize,
    ) -> Result<()> {
        super::polynomial::reset(&mut self.sum, terms);
        let all = S::first_nodes(nodes, nodes);
        self.solver.add(isa, meter, &all, &mut self.sum)
    }
}

/// Finds the edges among a few nodes of a large graph.
#[derive(Default)]
struct EdgeFinder {
    /// For each node of the graph, 1 plus its position among the members, or else 0.
    places: Vec<u32>,
    /// The other end's place and the list index, for one member's edges to other members.
    hits: Vec<[u32; 2]>,
}

impl EdgeFinder {
    /// Calls `found(position, position, list entry)` for each edge between two members.
    #[inline(always)]
    fn find<'g, T: Neighbour + 'g>(
        &mut self,
        members: &[T],
        links: &impl Fn(Node) -> &'g [T],
        meter: &mut Meter,
        mut found: impl FnMut(usize, usize, T),
    ) -> Result<()> {
        for (place, member) in (1..).zip(members) {
            let node = member.node() as usize;
            if self.places.len() <= node {
                self.places.resize(node + 1, 0);
            }
            self.places[node] = place;
        }
        if self.hits.len() <= members.len() {
            self.hits.resize(members.len() + 1, [0; 2]);
        }
        let (places, hits) = (&self.places[..], &mut self.hits[..]);
        let mut scanned = 0;
        for (position, member) in members.iter().enumerate() {
            let (list, mut count) = (links(member.node()), 0);
            // Every entry is written and only hits are kept, as a branch here cannot be predicted.
            for (index, entry) in list.iter().enumerate() {
                let place = places.get(entry.node() as usize).copied().unwrap_or(0);
                hits[count] = [place, index as u32];
                count += usize::from(place != 0);
            }
            for &[place, index] in &hits[..count] {
                found(position, place as usize - 1, list[index as usize]);
            }
            scanned += list.len() as u64;
        }
        for member in members {
            self.places[member.node() as usize] = 0;
        }
        meter.charge(scanned / 32)
    }
}
