//! A heavy root, and the smaller problems that it splits into.
//!
//! A piece stands for the cliques made of some *held* nodes and at least one of its members, which
//! are adjacent to all of those. Splitting holds one member more in each part, and leaves a rest:
//! `C(S) = x C(S & N(v)) + C(S - v)`, several times over.

use serde::{Deserialize, Serialize};

use super::Graph;
use crate::cliques::Counter;
use crate::cliques::isa::with_isa;
use crate::cliques::order::{Link, Neighbour};
use crate::cliques::set::{self, Set, Wide};
use crate::graph::{Lists, Node};

/// A root with no more members is counted in seconds at worst.
pub const LARGE: usize = 96;
/// So is one that is no harder than the hardest of those.
pub const EASY: u32 = 50 * HARDNESS_UNIT as u32;
const HARDNESS_UNIT: f32 = 64.0;

/// The members that one split takes out.
const PARTS: usize = 32;
/// A component of the complement with no more nodes costs next to nothing.
const MINOR: usize = 64;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Piece {
    /// It grows with the logarithm of the work, at a rate that depends on the graph.
    pub hardness: u32,
    source: Source,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
enum Source {
    Root(Node),
    /// The members' tags rise, and say when each makes a clique with the held nodes.
    Part {
        held: usize,
        members: Vec<Link>,
    },
}

impl Piece {
    /// The number of held nodes, and the members.
    pub fn open(&self, graph: &Graph) -> (usize, Vec<Link>) {
        match (&self.source, graph) {
            (Source::Part { held, members }, _) => (*held, members.clone()),
            (&Source::Root(root), Graph::Growing(later)) => (1, later.of(root).to_vec()),
            (&Source::Root(root), Graph::Whole(graph)) => (
                1,
                graph
                    .later
                    .of(root)
                    .iter()
                    .map(|node| node.link())
                    .collect(),
            ),
        }
    }
}

/// The parts of a piece, and the snapshot in which each part's held nodes become a clique.
pub struct Split {
    pub pieces: Vec<Piece>,
    pub births: Vec<u32>,
}

impl Counter<'_> {
    pub(super) fn piece_of_root(&mut self, graph: &Graph, root: Node) -> Piece {
        self.piece(graph, Source::Root(root))
    }

    /// Branching on a node that misses `m` others shrinks one branch by `m`. With `n` such nodes,
    /// the logarithm of the tree's size is then about `n ln^2(m) / m`.
    fn piece(&mut self, graph: &Graph, source: Source) -> Piece {
        let mut piece = Piece {
            hardness: 0,
            source,
        };
        let members = Vec::from_iter(piece.open(graph).1.into_iter().map(Link::node));
        let (rows, finder) = (self.wide.solver.reset(members.len()), &mut self.finder);
        with_isa!(self.options.instructions, |isa| match graph {
            Graph::Whole(graph) => _ = finder.fill(isa, &members, graph, rows),
            Graph::Growing(later) => {
                let link = |u, v, _| set::toggle_edge(rows, u, v);
                finder.scan(&members, members.len(), |node| later.of(node), link);
            }
        });
        let missed = rows.iter().map(|row| (members.len() - row.len()) as f32);
        let hardness: f32 = missed.map(|missed| missed.ln().powi(2) / missed).sum();
        piece.hardness = (hardness * HARDNESS_UNIT) as u32;
        piece
    }

    /// Returns nothing if the piece is a product of hard factors, which every part would repeat.
    pub(super) fn split(&mut self, graph: &Graph, held: usize, members: &[Link]) -> Option<Split> {
        let edges = match graph {
            Graph::Whole(graph) => self.edges_among(&graph.later, members),
            Graph::Growing(later) => self.edges_among(later, members),
        };
        let mut rows = vec![Wide::empty(members.len()); members.len()];
        edges
            .iter()
            .for_each(|&(u, v, _)| set::toggle_edge(&mut rows, u, v));
        let mut taken = hard_nodes(&rows)?;
        taken.sort_by_key(|&member| rows[member].len());
        taken.truncate(PARTS);

        let mut turns = vec![taken.len(); members.len()];
        taken
            .iter()
            .enumerate()
            .for_each(|(turn, &member)| turns[member] = turn);
        let mut parts = vec![Vec::new(); taken.len()];
        for (u, v, tag) in edges {
            let (first, second) = if turns[u] < turns[v] { (u, v) } else { (v, u) };
            if let Some(part) = parts.get_mut(turns[first]) {
                let (node, tag) = (members[second].node, tag.max(members[u.max(v)].tag));
                part.push(Link { node, tag });
            }
        }
        let rest = (0..members.len()).filter(|&member| turns[member] == taken.len());
        let rest = (held, rest.map(|member| members[member]).collect());
        let parts = parts.into_iter().map(|part| (held + 1, part)).chain([rest]);
        let pieces = parts
            .filter(|(_, members)| !members.is_empty())
            .map(|(held, mut members)| {
                members.sort_by_key(|member| member.tag);
                self.piece(graph, Source::Part { held, members })
            });
        Some(Split {
            pieces: pieces.collect(),
            births: taken.iter().map(|&member| members[member].tag).collect(),
        })
    }

    /// Each edge as the positions of its ends, and its tag.
    fn edges_among<T: Neighbour>(
        &mut self,
        later: &Lists<T>,
        members: &[Link],
    ) -> Vec<(usize, usize, u32)> {
        let mut edges = Vec::new();
        let found = |u: usize, v, index: usize| {
            edges.push((u, v, later.of(members[u].node)[index].link().tag));
        };
        self.finder
            .scan(members, members.len(), |node| later.of(node), found);
        edges
    }
}

/// The nodes of the complement's one major component; all nodes if it has none.
fn hard_nodes(rows: &[Wide]) -> Option<Vec<usize>> {
    let (mut rest, mut major) = (Wide::first_nodes(rows.len(), rows.len()), Vec::new());
    while let Some(first) = rest.first() {
        major.push(set::take_component(rows, first, &mut rest, 0));
        major.pop_if(|component| component.len() <= MINOR);
    }
    let mut nodes = Vec::new();
    match &major[..] {
        [] => nodes.extend(0..rows.len()),
        [only] => only.for_each(|node| nodes.push(node)),
        _ => return None,
    }
    Some(nodes)
}
