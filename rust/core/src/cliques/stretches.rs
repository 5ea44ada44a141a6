//! Cuts a series of windows into stretches that are worth counting together.
//!
//! The union of all windows can be far denser than any of them, and grows with the span. So each
//! stretch gets its own copy of its nodes, and the stretches lie side by side in one graph. That
//! keeps the work in proportion to the span.

use rayon::slice::ParallelSliceMut;

use crate::graph::{Edge, Lists, Node};
use crate::{Control, Error, Result};

/// A stretch holds at most this many times the edges of its fullest window.
const TURNOVER: usize = 3;

/// The windows `first..last`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Spell {
    pub first: u32,
    pub last: u32,
}

impl Spell {
    /// The `last` of a spell that outlasts its stretch.
    pub const UNENDING: u32 = u32::MAX;
}

/// Where a stretch begins, among the windows, nodes and edges.
struct Start {
    window: u32,
    node: Node,
    edge: usize,
}

/// All the stretches as one graph.
pub struct Stretches {
    pub edges: Vec<Edge>,
    /// Each edge's spells, in order, and with gaps between them.
    pub spells: Lists<Spell>,
    pub nodes_by_window: Vec<u32>,
    pub edges_by_window: Vec<u32>,
    /// One for each stretch, and one for the end.
    starts: Vec<Start>,
}

impl Stretches {
    pub fn new(
        nodes: usize,
        rows: impl Iterator<Item = (Edge, u32, u32)>,
        windows: usize,
        control: &Control,
    ) -> Result<Self> {
        let rows = merge(rows, windows as u32);
        control.check()?;
        // A spell is copied into at most four stretches on average, and each copy has two ends.
        if rows.len() > Node::MAX as usize / 8 {
            let message = "there are too many spells of edges. Take wider windows, or fewer.";
            return Err(Error::Limit(message.into()));
        }
        let census = Census::take(nodes, &rows, windows);
        let bounds = &census.bounds;
        let copies = rows.iter().flat_map(|&row @ (_, spell)| {
            let first = census.stretches[spell.first as usize] as usize;
            let reached = (first..).take_while(move |&stretch| bounds[stretch] < spell.last);
            reached.map(move |stretch| (stretch as u32, row))
        });
        let rows_by_stretch = Lists::group(bounds.len() - 1, copies);
        drop(rows);

        let (mut edges, mut spells, mut starts) = (Vec::new(), Vec::new(), Vec::new());
        let (mut latest_copy, mut next) = (vec![None; nodes], 0);
        for (stretch, &window) in (0..).zip(bounds) {
            control.check()?;
            let (node, edge) = (next, edges.len());
            starts.push(Start { window, node, edge });
            let Some(&end) = bounds.get(stretch as usize + 1) else {
                break;
            };
            for &(pair, Spell { first, last }) in rows_by_stretch.of(stretch) {
                let pair = pair.map(|original| {
                    let copy = &mut latest_copy[original as usize];
                    copy.take_if(|copy| *copy < node);
                    *copy.get_or_insert_with(|| {
                        next += 1;
                        next - 1
                    })
                });
                if edges.last() != Some(&pair) {
                    edges.push(pair);
                }
                let first = first.max(window);
                let last = if last < end { last } else { Spell::UNENDING };
                spells.push((edges.len() as u32 - 1, Spell { first, last }));
            }
        }
        Ok(Self {
            spells: Lists::group(edges.len(), spells.iter().copied()),
            edges,
            nodes_by_window: census.nodes,
            edges_by_window: census.edges,
            starts,
        })
    }

    pub fn nodes(&self) -> usize {
        self.starts[self.starts.len() - 1].node as usize
    }

    fn stretch_of(&self, window: usize) -> usize {
        let begun = |start: &Start| start.window as usize <= window;
        self.starts.partition_point(begun) - 1
    }

    /// Whether a stretch begins with this window.
    pub fn starts_at(&self, window: usize) -> bool {
        self.starts[self.stretch_of(window)].window as usize == window
    }

    /// One window as a graph of its own: a bound on its nodes, and its edges.
    pub fn window(&self, window: usize) -> (usize, Vec<Edge>) {
        let stretch = self.stretch_of(window);
        let (start, end) = (&self.starts[stretch], &self.starts[stretch + 1]);
        let holds = |spell: &Spell| (spell.first..spell.last).contains(&(window as u32));
        let edges = (start.edge..end.edge)
            .filter(|&edge| self.spells.of(edge as u32).iter().any(holds))
            .map(|edge| self.edges[edge].map(|node| node - start.node));
        ((end.node - start.node) as usize, edges.collect())
    }
}

/// Sorts the rows by pair and time, and joins those of a pair that overlap or touch.
fn merge(rows: impl Iterator<Item = (Edge, u32, u32)>, windows: u32) -> Vec<(Edge, Spell)> {
    let tidy = rows.filter_map(|([u, v], first, last)| {
        let last = last.min(windows);
        (u != v && first < last).then_some(([u.min(v), u.max(v)], Spell { first, last }))
    });
    let mut rows: Vec<_> = tidy.collect();
    rows.par_sort_unstable_by_key(|&([u, v], spell)| {
        u128::from(u) << 64 | u128::from(v) << 32 | u128::from(spell.first)
    });
    rows.dedup_by(|(pair, spell), (earlier_pair, earlier)| {
        let joins = pair == earlier_pair && spell.first <= earlier.last;
        if joins {
            earlier.last = earlier.last.max(spell.last);
        }
        joins
    });
    rows
}

/// The size of each window, and the stretches that follow from it.
#[derive(Default)]
struct Census {
    nodes: Vec<u32>,
    edges: Vec<u32>,
    stretches: Vec<u32>,
    /// The first window of each stretch, and then the number of windows.
    bounds: Vec<u32>,
}

impl Census {
    fn take(nodes: usize, rows: &[(Edge, Spell)], windows: usize) -> Self {
        let forming = Lists::group(windows, rows.iter().map(|&(pair, s)| (s.first, pair)));
        let expiring = Lists::group(windows + 1, rows.iter().map(|&(pair, s)| (s.last, pair)));
        let (mut census, mut degrees) = (Self::default(), vec![0u32; nodes]);
        let (mut present, mut edges, mut spells, mut fullest) = (0, 0, 0, 0);
        for window in 0..windows as u32 {
            let (new, gone) = (forming.of(window), expiring.of(window));
            for &node in gone.as_flattened() {
                degrees[node as usize] -= 1;
                present -= u32::from(degrees[node as usize] == 0);
            }
            for &node in new.as_flattened() {
                present += u32::from(degrees[node as usize] == 0);
                degrees[node as usize] += 1;
            }
            let kept = edges - gone.len();
            edges = kept + new.len();
            (spells, fullest) = (spells + new.len(), fullest.max(edges));
            // A window that keeps less than it changes is quicker to count afresh.
            if kept <= new.len() + gone.len() || spells > TURNOVER * fullest {
                census.bounds.push(window);
                (spells, fullest) = (edges, edges);
            }
            census.stretches.push(census.bounds.len() as u32 - 1);
            census.nodes.push(present);
            census.edges.push(edges as u32);
        }
        census.bounds.push(windows as u32);
        census
    }
}
