//! Counts in windows of time, among which edges come and go.

use super::counter::{Counter, Workspace, with_workspace};
use super::counts::{Counts, Ledger};
use super::order::{Link, Order};
use super::replay::{Change, Event};
use super::stretches::{Spell, Stretches};
use super::{Options, roots, set, table};
use crate::graph::{Edge, Lists, Node};
use crate::{Control, Result};

/// What each window holds.
pub struct Windows {
    /// Its cliques of two or more nodes.
    pub counts: Vec<Counts>,
    /// How many nodes have an edge in it.
    pub nodes: Vec<u32>,
    /// How many edges it has.
    pub edges: Vec<u32>,
}

/// Counts the cliques in each of `windows` windows.
///
/// A row `(pair, first, last)` puts the pair in the windows `first..last`. Rows may come in any
/// order, overlap, and hold loops.
///
/// # Errors
/// [`Error::Cancelled`](crate::Error::Cancelled) if `control` was told to stop;
/// [`Error::Limit`](crate::Error::Limit) if the counts would take too much memory.
pub fn count_windows(
    nodes: usize,
    rows: impl Iterator<Item = (Edge, u32, u32)>,
    windows: usize,
    options: Options,
    control: &Control,
) -> Result<Windows> {
    table::check_empty_windows(windows)?;
    let graph = Stretches::new(nodes, rows, windows, control)?;
    let link = |edge: usize, node| Link {
        node,
        tag: edge as u32,
    };
    let order = Order::new(graph.nodes(), &graph.edges, options);
    let later = order.later_neighbours(&graph.edges, link, control)?;
    let edges_of = |window| graph.window(window);
    table::check_windows(&later, windows, edges_of, options, control)?;
    let changes = roots::fill_ledger(
        2 * windows,
        &later,
        options,
        control,
        |counter, root, ledger| counter.replay_windows(&later, &graph.spells, root, ledger),
    )?;

    let (mut counts, mut total) = (Vec::with_capacity(windows), Counts::default());
    let mut changes = changes.into_iter();
    while let (Some(born), Some(lost)) = (changes.next(), changes.next()) {
        control.check()?;
        if graph.starts_at(counts.len()) {
            total.clear();
        }
        total.absorb(&born);
        total.remove(&lost);
        counts.push(total.clone());
    }
    Ok(Windows {
        counts,
        nodes: graph.nodes_by_window,
        edges: graph.edges_by_window,
    })
}

impl Counter<'_> {
    /// Enters the cliques whose first node is `root`: at `2 w` those that window `w` gains, and at
    /// `2 w + 1` those that it loses. The tags of `later` say whose `spells` an edge has.
    fn replay_windows(
        &mut self,
        later: &Lists<Link>,
        spells: &Lists<Spell>,
        root: Node,
        ledger: &mut Ledger,
    ) -> Result<()> {
        let members = later.of(root);
        let terms = self.terms(members.len(), 1);
        with_workspace!(self, members.len(), |isa, space| {
            let Workspace { solver, replay } = space;
            let (rows, events) = (solver.reset(members.len()), &mut replay.events);
            events.clear();
            // From each member's first arrival until it last leaves.
            let mut stays = Vec::with_capacity(members.len());
            for (u, member) in members.iter().enumerate() {
                let visits = spells.of(member.tag);
                for visit in visits {
                    events.push(Event::new(visit.first, Change::MemberArrives, [u, u]));
                    if visit.last != Spell::UNENDING {
                        events.push(Event::new(visit.last, Change::MemberLeaves, [u, u]));
                    }
                }
                stays.push((visits[0].first, visits[visits.len() - 1].last));
            }
            // The matrix need be right only while both ends stay.
            let place = |u: usize, v: usize, index: usize| {
                let (first, last) = (stays[u].0.max(stays[v].0), stays[u].1.min(stays[v].1));
                for spell in spells.of(later.of(members[u].node)[index].tag) {
                    if spell.first.max(first) >= spell.last.min(last) {
                        continue;
                    }
                    if spell.first <= first {
                        set::toggle_edge(rows, u, v);
                    } else {
                        events.push(Event::new(spell.first, Change::EdgeForms, [u, v]));
                    }
                    if spell.last < last {
                        events.push(Event::new(spell.last, Change::EdgeExpires, [u, v]));
                    }
                }
            };
            let links = |node| later.of(node);
            self.finder.scan(members, members.len(), links, place);
            replay.run(isa, &mut self.meter, solver, terms, |window, born, lost| {
                ledger.at(2 * window).add(2, born);
                ledger.at(2 * window + 1).add(2, lost);
            })
        })
    }
}
