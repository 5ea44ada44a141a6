//! Summaries of how a network's links formed, which tell growth mechanisms apart.
//!
//! The history is read in batches, each from one timestamp that brings nodes up to the next. Every
//! edge is judged on the graph before its batch, so neither the order of tied rows nor the numbers
//! of tied nodes matter. A realization is cut into the batches of the data, and so is seen no more
//! sharply than the data is.
//!
//! A newcomer's *anchor* stands in for the node that it found first, which is not recorded: of
//! those that it links to, the one adjacent to most of the others, and then the one of least
//! degree. The anchor's neighbours are the newcomer's *candidates*.

use std::cmp::Reverse;

use crate::graph::{Edge, Node};

/// The summaries, in the order that [`summarise`] returns them. Python's table describes each.
pub const NAMES: [&str; 19] = [
    "single_link",
    "within_anchor",
    "link_density",
    "anchor_degree",
    "anchor_age",
    "linked_small",
    "linked_medium",
    "linked_large",
    "linked_hub",
    "any_older",
    "any_newer",
    "linked_few",
    "paired_arrivals",
    "old_pairs",
    "closing",
    "lesser_degree",
    "greater_degree",
    "end_age",
    "end_idleness",
];

const SINGLE_LINK: usize = 0;
const WITHIN_ANCHOR: usize = 1;
const LINK_DENSITY: usize = 2;
const ANCHOR_DEGREE: usize = 3;
const ANCHOR_AGE: usize = 4;
const LINKED_BY_DEGREE: usize = 5;
const ANY_OLDER: usize = 9;
const ANY_NEWER: usize = 10;
const LINKED_FEW: usize = 11;
const PAIRED_ARRIVALS: usize = 12;
const OLD_PAIRS: usize = 13;
const CLOSING: usize = 14;
const LESSER_DEGREE: usize = 15;
const GREATER_DEGREE: usize = 16;
const END_AGE: usize = 17;
const END_IDLENESS: usize = 18;

/// An anchor with at most this many neighbours has few.
const FEW: usize = 3;

/// The nodes and edges that a graph has at the end of a batch.
pub type Batch = (usize, usize);

/// Cuts a realization's edges where the data's batches, which end at these numbers of nodes, do.
pub fn batches_like(edges: &[Edge], nodes: impl Iterator<Item = usize>) -> Vec<Batch> {
    let mut end = 0;
    let cut = |nodes: usize| {
        let present = |&&[u, v]: &&Edge| (u.max(v) as usize) < nodes;
        end += edges[end..].iter().take_while(present).count();
        (nodes, end)
    };
    nodes.map(cut).collect()
}

/// Returns the summaries of all batches but the first, or NaN for one that has no case.
///
/// `edges` are distinct and in order of arrival, and nodes are numbered by arrival.
pub fn summarise(edges: &[Edge], batches: &[Batch]) -> [f64; NAMES.len()] {
    let (nodes, total) = batches.last().copied().unwrap_or_default();
    let mut past = Past::new(nodes, &edges[..total]);
    let (mut means, mut scratch) = (Means::default(), Scratch::new(nodes));
    let (mut arrivals, mut links) = (Vec::new(), Vec::new());
    for (number, &(nodes, end)) in batches.iter().enumerate() {
        let batch = &edges[past.edges..end];
        arrivals.clear();
        for &[u, v] in if number == 0 { &[] } else { batch } {
            let (newer, older) = (u.max(v), u.min(v));
            let new_ends = usize::from(past.lacks(newer)) + usize::from(past.lacks(older));
            means.add(OLD_PAIRS, f64::from(new_ends == 0), 1.0);
            means.add(PAIRED_ARRIVALS, f64::from(new_ends == 2), 1.0);
            match new_ends {
                0 => past.old_pair(u, v, &mut means),
                1 => arrivals.push([newer, older]),
                _ => {}
            }
        }
        arrivals.sort_by_key(|edge| edge[0]);
        for newcomer in arrivals.chunk_by(|a, b| a[0] == b[0]) {
            links.clear();
            links.extend(newcomer.iter().map(|edge| edge[1]));
            past.newcomer(&links, &mut scratch, &mut means);
        }
        past.extend(nodes, batch);
    }
    means.0.map(|(sum, weight)| sum / weight)
}

/// A sum and a weight for each summary.
#[derive(Default)]
struct Means([(f64, f64); NAMES.len()]);

impl Means {
    fn add(&mut self, summary: usize, sum: f64, weight: f64) {
        self.0[summary].0 += sum;
        self.0[summary].1 += weight;
    }
}

/// Adjacency lists with room for all the edges to come.
struct Lists {
    spans: Vec<(usize, u32)>,
    entries: Vec<Node>,
}

impl Lists {
    fn new(nodes: usize, owners: impl Iterator<Item = Node>) -> Self {
        let (mut spans, mut total) = (vec![(0, 0); nodes], 0);
        owners.for_each(|owner| spans[owner as usize].0 += 1);
        for (start, _) in &mut spans {
            total += std::mem::replace(start, total);
        }
        let entries = vec![0; total];
        Self { spans, entries }
    }

    fn of(&self, owner: Node) -> &[Node] {
        let (start, len) = self.spans[owner as usize];
        &self.entries[start..][..len as usize]
    }

    fn push(&mut self, owner: Node, entry: Node) {
        let (start, len) = &mut self.spans[owner as usize];
        self.entries[*start + *len as usize] = entry;
        *len += 1;
    }
}

struct Scratch {
    /// The place, from 1, of each of a newcomer's links among them. Any other node has 0.
    places: Vec<u32>,
    /// For each place, how many of the other links are adjacent to it.
    adjacent: Vec<u32>,
}

impl Scratch {
    fn new(nodes: usize) -> Self {
        Self {
            places: vec![0; nodes],
            adjacent: Vec::new(),
        }
    }
}

/// The graph before a batch.
struct Past {
    edges: usize,
    neighbours: Lists,
    /// Each edge once, under its end with the higher number.
    older: Lists,
    /// For each node, the middle of the numbers in its batch.
    arrived: Vec<f32>,
    /// For each node, how many edges there were after its latest batch.
    active: Vec<usize>,
    /// ln(1 + n), for as many n as have been needed.
    logarithms: Vec<f64>,
    /// The sum over the nodes of ln(1 + degree).
    log_degrees: f64,
    /// Marks the neighbours of a node, with the number of the look.
    seen: Vec<usize>,
    looks: usize,
}

impl Past {
    fn new(nodes: usize, edges: &[Edge]) -> Self {
        Self {
            edges: 0,
            neighbours: Lists::new(nodes, edges.as_flattened().iter().copied()),
            older: Lists::new(nodes, edges.iter().map(|&[u, v]| u.max(v))),
            arrived: Vec::with_capacity(nodes),
            active: vec![0; nodes],
            logarithms: vec![0.0],
            log_degrees: 0.0,
            seen: vec![0; nodes],
            looks: 0,
        }
    }

    fn lacks(&self, node: Node) -> bool {
        node as usize >= self.arrived.len()
    }

    fn degree(&self, node: Node) -> usize {
        self.neighbours.spans[node as usize].1 as usize
    }

    /// ln(1 + degree), less its mean over the nodes.
    fn relative_degree(&self, node: Node) -> f64 {
        self.logarithms[self.degree(node)] - self.log_degrees / self.arrived.len() as f64
    }

    /// The share of the nodes that came after this one.
    fn age(&self, node: Node) -> f64 {
        1.0 - f64::from(self.arrived[node as usize]) / self.arrived.len() as f64
    }

    fn extend(&mut self, nodes: usize, batch: &[Edge]) {
        let middle = (self.arrived.len() + nodes) as f32 / 2.0;
        self.arrived.resize(nodes, middle);
        self.edges += batch.len();
        for &[u, v] in batch {
            self.older.push(u.max(v), u.min(v));
            for [node, other] in [[u, v], [v, u]] {
                let degree = self.degree(node);
                if degree + 1 == self.logarithms.len() {
                    self.logarithms.push(libm::log((degree + 2) as f64));
                }
                self.log_degrees += self.logarithms[degree + 1] - self.logarithms[degree];
                self.neighbours.push(node, other);
                self.active[node as usize] = self.edges;
            }
        }
    }

    fn old_pair(&mut self, u: Node, v: Node, means: &mut Means) {
        let mut ends = [u, v];
        ends.sort_by_key(|&end| self.degree(end));
        let [few, many] = ends.map(|end| self.neighbours.of(end));
        self.looks += 1;
        few.iter().for_each(|&w| self.seen[w as usize] = self.looks);
        let closes = many.iter().any(|&w| self.seen[w as usize] == self.looks);
        means.add(CLOSING, f64::from(closes), 1.0);
        means.add(LESSER_DEGREE, self.relative_degree(ends[0]), 1.0);
        means.add(GREATER_DEGREE, self.relative_degree(ends[1]), 1.0);
        means.add(END_AGE, self.age(u) + self.age(v), 2.0);
        let idle = ends.map(|end| (1 + self.edges - self.active[end as usize]) as f64);
        means.add(END_IDLENESS, libm::log(idle[0] * idle[1]), 2.0);
    }

    fn newcomer(&self, links: &[Node], scratch: &mut Scratch, means: &mut Means) {
        let Scratch { places, adjacent } = scratch;
        let others = links.len() as u32 - 1;
        (links.iter().zip(1..)).for_each(|(&link, place)| places[link as usize] = place);
        adjacent.clear();
        adjacent.resize(links.len() + 1, 0);
        for (&link, place) in links.iter().zip(1..).filter(|_| others > 0) {
            let mut found = 0;
            for &older in self.older.of(link) {
                let other = places[older as usize] as usize;
                if other > 0 {
                    adjacent[other] += 1;
                    found += 1;
                }
            }
            adjacent[place] += found;
        }
        let claim = |&link: &Node| {
            let place = places[link as usize] as usize;
            (adjacent[place], Reverse(self.degree(link)))
        };
        let best = links.iter().map(claim).max().unwrap_or_default();
        means.add(SINGLE_LINK, f64::from(others == 0), 1.0);
        if others > 0 {
            means.add(WITHIN_ANCHOR, f64::from(best.0 == others), 1.0);
        }
        if others > 1 {
            let ends = f64::from(adjacent.iter().sum::<u32>());
            let possible = f64::from(others) * f64::from(others + 1);
            means.add(LINK_DENSITY, ends / possible, 1.0);
        }
        let anchors = links.iter().filter(|link| claim(link) == best);
        let weight = 1.0 / anchors.clone().count() as f64;
        anchors.for_each(|&anchor| self.anchor(anchor, weight, places, means));
        links.iter().for_each(|&link| places[link as usize] = 0);
    }

    fn anchor(&self, anchor: Node, weight: f64, places: &[u32], means: &mut Means) {
        let mut add = |summary, sum: f64, cases: f64| {
            means.add(summary, weight * sum, weight * cases);
        };
        add(ANCHOR_DEGREE, self.relative_degree(anchor), 1.0);
        add(ANCHOR_AGE, self.age(anchor), 1.0);
        let candidates = self.neighbours.of(anchor);
        let total: usize = candidates.iter().map(|&node| self.degree(node)).sum();
        // How many are linked, and how many there are: by degree, and by whether they came later.
        let (mut by_degree, mut by_age) = ([[0u32; 2]; 4], [[0u32; 2]; 2]);
        for &node in candidates {
            // The classes part at a half, once and twice the candidates' mean degree.
            let doubled = 2 * self.degree(node) * candidates.len();
            let above = |times| usize::from(doubled > times * total);
            let later = self.arrived[node as usize] > self.arrived[anchor as usize];
            let class = &mut by_degree[above(1) + above(2) + above(4)];
            for [linked, cases] in [class, &mut by_age[usize::from(later)]] {
                *linked += u32::from(places[node as usize] > 0);
                *cases += 1;
            }
        }
        for (class, [linked, cases]) in by_degree.into_iter().enumerate() {
            add(LINKED_BY_DEGREE + class, linked.into(), cases.into());
        }
        for (summary, [linked, cases]) in [ANY_OLDER, ANY_NEWER].into_iter().zip(by_age) {
            add(summary, f64::from(linked > 0), f64::from(cases > 0));
        }
        if candidates.len() <= FEW {
            let linked = by_age[0][0] + by_age[1][0];
            add(LINKED_FEW, linked.into(), candidates.len() as f64);
        }
    }
}
