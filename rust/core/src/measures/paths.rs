//! Shortest paths between two nodes, by searching from both ends.

use crate::graph::{Edge, Lists, Node};
use crate::{Control, Result};

/// A neighbour, and the number of the edge that leads to it.
pub(super) type Link = (Node, u32);

/// Each node's links, oldest first.
pub(super) fn history(nodes: usize, edges: &[Edge]) -> Lists<Link> {
    let both_ways = |(&[u, v], at): (&Edge, u32)| [(u, (v, at)), (v, (u, at))];
    Lists::group(nodes, edges.iter().zip(0..).flat_map(both_ways))
}

/// The links that are older than the edge `moment`.
pub(super) fn before(links: &[Link], moment: u32) -> &[Link] {
    &links[..links.partition_point(|link| link.1 < moment)]
}

/// Returns the nodes of a shortest path, with both its ends, if there is one.
///
/// # Errors
/// [`Error::Cancelled`](crate::Error::Cancelled) if `control` was told to stop.
pub fn shortest(
    nodes: usize,
    edges: &[Edge],
    directed: bool,
    [from, to]: Edge,
    control: &Control,
) -> Result<Option<Vec<Node>>> {
    if from == to {
        return Ok(Some(vec![from]));
    }
    let arcs = |tail: usize| {
        let pairs = edges.iter().map(|arc| (arc[tail], (arc[1 - tail], 0)));
        Lists::group(nodes, pairs)
    };
    let forward = if directed {
        arcs(0)
    } else {
        history(nodes, edges)
    };
    let backward = directed.then(|| arcs(1));
    let sides = [&forward, backward.as_ref().unwrap_or(&forward)];
    let mut search = Search::new(nodes);
    let Some(meeting) = search.meet(sides, [from, to], u32::MAX, control)? else {
        return Ok(None);
    };
    let [mut path, rest] = [0, 1].map(|side| search.trail(side, meeting.ends[side]));
    path.reverse();
    path.extend(rest);
    Ok(Some(path))
}

/// The edge at which two searches met.
pub(super) struct Meeting {
    /// Its end on each search's side.
    ends: Edge,
    pub distance: u32,
}

/// The memory of a two-sided search, which the next one can use again.
pub(super) struct Search {
    /// For each node, 0, or one more than the side that has reached it.
    marks: Vec<u8>,
    /// For each side, the nodes in order of discovery, each with its finder's place in the list.
    found: [Vec<(Node, u32)>; 2],
}

impl Search {
    pub fn new(nodes: usize) -> Self {
        Self {
            marks: vec![0; nodes],
            found: Default::default(),
        }
    }

    /// Searches from two different nodes, along the links that are older than `moment`.
    pub fn meet(
        &mut self,
        sides: [&Lists<Link>; 2],
        ends: Edge,
        moment: u32,
        control: &Control,
    ) -> Result<Option<Meeting>> {
        for (node, _) in self.found.iter_mut().flat_map(|found| found.drain(..)) {
            self.marks[node as usize] = 0;
        }
        for (side, end) in ends.into_iter().enumerate() {
            self.marks[end as usize] = side as u8 + 1;
            self.found[side].push((end, 0));
        }
        let mut expanded = [0, 0];
        for distance in 1.. {
            let side = self.cheaper_side(sides, expanded);
            let (found, own) = (&mut self.found[side], side as u8 + 1);
            let level = expanded[side]..found.len();
            if level.is_empty() {
                break;
            }
            expanded[side] = level.end;
            for place in level {
                control.check()?;
                let node = found[place].0;
                let links = sides[side].of(node).iter();
                for &(next, _) in links.take_while(|link| link.1 < moment) {
                    let mark = &mut self.marks[next as usize];
                    if *mark == 0 {
                        *mark = own;
                        found.push((next, place as u32));
                    } else if *mark != own {
                        let ends = if side == 0 {
                            [node, next]
                        } else {
                            [next, node]
                        };
                        return Ok(Some(Meeting { ends, distance }));
                    }
                }
            }
        }
        Ok(None)
    }

    /// How many nodes the last search reached.
    pub fn reached(&self) -> usize {
        self.found.iter().map(Vec::len).sum()
    }

    /// The side whose next level has fewer links. It reads little more than that level.
    fn cheaper_side(&self, sides: [&Lists<Link>; 2], expanded: [usize; 2]) -> usize {
        let (mut costs, mut next) = ([0, 0], expanded);
        loop {
            let side = usize::from(costs[1] < costs[0]);
            let Some(&(node, _)) = self.found[side].get(next[side]) else {
                return side;
            };
            costs[side] += sides[side].of(node).len();
            next[side] += 1;
        }
    }

    /// The way back from a node to where its side began.
    fn trail(&self, side: usize, end: Node) -> Vec<Node> {
        let found = &self.found[side];
        let last = found.iter().position(|entry| entry.0 == end);
        let places = std::iter::successors(last, |&at| (at > 0).then(|| found[at].1 as usize));
        places.map(|at| found[at].0).collect()
    }
}
