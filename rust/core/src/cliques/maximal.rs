//! The first few maximal cliques, largest and then oldest first, without listing the rest.
//!
//! Each root runs Bron and Kerbosch's search with pivots, as Eppstein, Löffler and Strash arrange
//! it. A branch is dropped when a greedy colouring shows that it cannot beat the worst clique
//! kept. Only that depends on how many are wanted, so a shorter list begins every longer one.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Options;
use super::isa::{Isa, with_isa};
use super::meter::Meter;
use super::order::{Link, Order};
use super::set::{self, Double, Set, Wide, Word};
use crate::graph::{Edge, Lists, Node};
use crate::{Control, Error, Result};

/// The most members that a list holds, over all its cliques.
const MOST_MEMBERS: usize = 1 << 28;

/// Which cliques to list.
#[derive(Debug, Clone, Copy)]
pub struct Wanted {
    /// How many.
    pub top: usize,
    /// Their least size, from 2.
    pub min_k: usize,
    /// The steps after which to give up.
    pub steps: u64,
}

/// A maximal clique. They sort in the order of the list.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Clique {
    size: Reverse<u32>,
    /// The latest moment of its edges.
    pub born: u32,
    found: u64,
    /// Its nodes, in order.
    pub members: Box<[Node]>,
}

/// Lists the wanted maximal cliques. `moments` says when each of `edges` formed.
///
/// # Errors
/// [`Error::Cancelled`] if `control` was told to stop; [`Error::OutOfSteps`]; or
/// [`Error::Limit`] if the list would take too much memory.
pub fn maximal_cliques(
    nodes: usize,
    edges: &[Edge],
    moments: &[u32],
    wanted: Wanted,
    options: Options,
    control: &Control,
) -> Result<Vec<Clique>> {
    let link = |edge: usize, node| Link {
        node,
        tag: moments[edge],
    };
    let later = Order::new(nodes, edges, options).later_neighbours(edges, link, control)?;
    let mut roots: Vec<Node> = (0..nodes as Node).collect();
    roots.sort_by_key(|&root| Reverse(later.of(root).len()));
    let pointed = |&root: &Node| later.of(root).iter().map(move |link| (link.node, root));
    let earlier = Lists::group(nodes, roots.iter().rev().flat_map(pointed));

    let (mut list, mut meter) = (List::new(wanted), Meter::new(control));
    meter.ceiling = wanted.steps;
    let mut places = vec![None; nodes];
    for root in roots {
        let members = later.of(root);
        if members.len() + 1 < list.least_size() {
            break;
        }
        (0..)
            .zip(members)
            .for_each(|(place, member)| places[member.node as usize] = Some(place));
        let around = Around {
            root,
            later: &later,
            earlier: earlier.of(root),
            places: &places,
        };
        with_isa!(options.instructions, |isa| match members.len() {
            ..=64 => Search::<Word>::run(isa, &around, &mut list, &mut meter),
            65..=128 => Search::<Double>::run(isa, &around, &mut list, &mut meter),
            _ => Search::<Wide>::run(isa, &around, &mut list, &mut meter),
        })?;
        members
            .iter()
            .for_each(|member| places[member.node as usize] = None);
    }
    let mut cliques = list.kept.into_vec();
    cliques.sort_unstable();
    Ok(cliques)
}

/// The best cliques so far.
struct List {
    wanted: Wanted,
    kept: BinaryHeap<Clique>,
    members: usize,
    found: u64,
}

impl List {
    fn new(wanted: Wanted) -> Self {
        Self {
            wanted,
            kept: BinaryHeap::new(),
            members: 0,
            found: 0,
        }
    }

    /// The size and the birth to beat, once the list is full.
    fn worst(&self) -> Option<(usize, u32)> {
        let full = self.kept.len() >= self.wanted.top;
        let worst = self.kept.peek().filter(|_| full)?;
        Some((worst.members.len(), worst.born))
    }

    fn least_size(&self) -> usize {
        self.worst().map_or(self.wanted.min_k.max(2), |w| w.0)
    }

    fn offer(&mut self, mut members: Box<[Node]>, born: u32) -> Result<()> {
        members.sort_unstable();
        self.found += 1;
        self.members += members.len();
        self.kept.push(Clique {
            size: Reverse(members.len() as u32),
            born,
            found: self.found,
            members,
        });
        if self.kept.len() > self.wanted.top {
            self.members -= self.kept.pop().map_or(0, |worst| worst.members.len());
        }
        if self.members > MOST_MEMBERS {
            return Err(Error::Limit(format!(
                "a list of cliques holds at most {MOST_MEMBERS} members. Lower --top, or raise \
                 --min-k."
            )));
        }
        Ok(())
    }
}

/// A root in its graph.
struct Around<'a> {
    root: Node,
    later: &'a Lists<Link>,
    /// Its earlier neighbours, those with the fewest later ones first.
    earlier: &'a [Node],
    /// Each node's position among its later neighbours.
    places: &'a [Option<u32>],
}

impl Around<'_> {
    /// Calls `visit(position, moment)` for the root's members among a node's later neighbours.
    #[inline(always)]
    fn each_link(&self, node: Node, mut visit: impl FnMut(usize, u32)) {
        for link in self.later.of(node) {
            if let Some(place) = self.places[link.node as usize] {
                visit(place as usize, link.tag);
            }
        }
    }
}

/// The search among one root's later neighbours, its members.
struct Search<'a, S> {
    root: Node,
    members: &'a [Link],
    /// Each member's neighbours among them, and then those of the root's earlier neighbours.
    rows: Vec<S>,
    /// When each pair of members was linked, as a square.
    moments: Vec<u32>,
    /// The members' rows as they stood just before a moment.
    past: (u32, Vec<S>),
    chosen: Vec<usize>,
    /// For each level, the rows adjacent to all that is chosen, whose cliques are listed elsewhere.
    excluded: Vec<usize>,
}

impl<'a, S: Set> Search<'a, S> {
    #[inline(always)]
    fn run<I: Isa>(isa: I, around: &Around<'a>, list: &mut List, meter: &mut Meter) -> Result<()> {
        let members = around.later.of(around.root);
        let (size, least) = (members.len(), list.least_size());
        let mut rows = vec![S::empty(size); size];
        let long = |&&node: &&Node| around.later.of(node).len() >= least;
        for &node in around.earlier.iter().filter(long) {
            let mut row = S::empty(size);
            around.each_link(node, |place, _| row.toggle(place));
            meter.charge(1)?;
            if row.len() == size {
                return Ok(());
            }
            if row.len() + 1 >= least {
                rows.push(row);
            }
        }
        let mut moments = vec![0; size * size];
        for (u, member) in members.iter().enumerate() {
            around.each_link(member.node, |v, moment| {
                set::toggle_edge(&mut rows, u, v);
                (moments[u * size + v], moments[v * size + u]) = (moment, moment);
            });
        }
        let mut search = Self {
            root: around.root,
            members,
            excluded: (size..rows.len()).collect(),
            rows,
            moments,
            past: (0, Vec::new()),
            chosen: Vec::new(),
        };
        search.extend(isa, list, meter, S::first_nodes(size, size), 0, 0)
    }

    /// Offers the cliques that add `candidates` to those chosen, which were all linked at `born`.
    /// This level's part of `excluded` begins at `level`.
    #[inline]
    fn extend<I: Isa>(
        &mut self,
        isa: I,
        list: &mut List,
        meter: &mut Meter,
        mut candidates: S,
        level: usize,
        born: u32,
    ) -> Result<()> {
        isa.vectorize(
            #[inline(always)]
            move || {
                let work =
                    (candidates.len() + self.excluded.len() - level) * candidates.words().len();
                meter.charge(1 + work as u64 / 32)?;
                if !self.is_promising(list, &candidates, born)
                    || self.is_covered(&candidates, level)
                {
                    return Ok(());
                }
                let Some(pivot) = self.pivot(&candidates, level) else {
                    let nodes = self.chosen.iter().map(|&place| self.members[place].node);
                    return list.offer(nodes.chain([self.root]).collect(), born);
                };
                let mut branches = candidates.clone().without(&self.rows[pivot]);
                while let Some(next) = branches.first() {
                    branches.toggle(next);
                    candidates.toggle(next);
                    let deeper = self.excluded.len();
                    for at in level..deeper {
                        if self.rows[self.excluded[at]].contains(next) {
                            self.excluded.push(self.excluded[at]);
                        }
                    }
                    let (rest, born) =
                        (candidates.and(&self.rows[next]), self.joins(next).max(born));
                    self.chosen.push(next);
                    self.extend(isa, list, meter, rest, deeper, born)?;
                    self.chosen.pop();
                    self.excluded.truncate(deeper);
                    self.excluded.push(next);
                }
                Ok(())
            },
        )
    }

    /// Whether an excluded node would extend every clique here.
    #[inline(always)]
    fn is_covered(&self, candidates: &S, level: usize) -> bool {
        let covers = |&row: &usize| self.rows[row].shared(candidates) == candidates.len();
        self.excluded[level..].iter().any(covers)
    }

    /// The member, excluded or a candidate, that has the most candidates. Earlier neighbours are
    /// passed over, since which of them have rows depends on the list.
    #[inline(always)]
    fn pivot(&self, candidates: &S, level: usize) -> Option<usize> {
        let mut best = None;
        for &row in &self.excluded[level..] {
            if row < self.members.len() {
                best = best.max(Some((self.rows[row].shared(candidates), row)));
            }
        }
        candidates.for_each(
            #[inline(always)]
            |row| best = best.max(Some((self.rows[row].shared(candidates), row))),
        );
        best.map(|(_, row)| row)
    }

    /// When a candidate was linked to the root and to all that is chosen.
    #[inline(always)]
    fn joins(&self, candidate: usize) -> u32 {
        let moments = &self.moments[candidate * self.members.len()..];
        let links = self.chosen.iter().map(|&other| moments[other]);
        links.fold(self.members[candidate].tag, u32::max)
    }

    /// Whether a clique here might be larger than the worst kept, or as large and older.
    #[inline(always)]
    fn is_promising(&mut self, list: &List, candidates: &S, born: u32) -> bool {
        let held = self.chosen.len() + 1;
        let reaches =
            |rows: &[S], set: &S, size: usize| needs_colours(rows, set, size.saturating_sub(held));
        let Some((size, moment)) = list.worst() else {
            return reaches(&self.rows, candidates, list.least_size());
        };
        if reaches(&self.rows, candidates, size + 1) {
            return true;
        }
        if born >= moment || !reaches(&self.rows, candidates, size) {
            return false;
        }
        let mut older = candidates.clone();
        candidates.for_each(|candidate| {
            if self.joins(candidate) >= moment {
                older.toggle(candidate);
            }
        });
        reaches(self.rows_before(moment), &older, size)
    }

    fn rows_before(&mut self, moment: u32) -> &[S] {
        if self.past.0 != moment {
            let size = self.members.len();
            let mut rows = self.rows[..size].to_vec();
            for (u, row) in rows.iter_mut().enumerate() {
                self.rows[u].for_each(|v| {
                    if self.moments[u * size + v] >= moment {
                        row.toggle(v);
                    }
                });
            }
            self.past = (moment, rows);
        }
        &self.past.1
    }
}

/// Whether a greedy colouring of the set takes so many colours, as it must for a clique that large.
#[inline(always)]
fn needs_colours<S: Set>(rows: &[S], set: &S, colours: usize) -> bool {
    let (mut rest, mut free) = (set.clone(), set.clone());
    for lacking in (2..=colours).rev() {
        if rest.len() < lacking {
            return false;
        }
        free.words_mut().copy_from_slice(rest.words());
        while let Some(node) = free.first() {
            rest.toggle(node);
            free.toggle(node);
            free = free.without(&rows[node]);
        }
    }
    colours == 0 || !rest.is_empty()
}
