//! How far apart two nodes were just before they linked, and how far apart random ones were.
//!
//! A *moment* is the number of an edge, and stands for the graph of the edges before it. An edge
//! is *closing* if its ends were already connected.

use rayon::prelude::*;

use super::components::Forest;
use super::paths::{Search, history};
use crate::graph::{Edge, Node};
use crate::models::Rng;
use crate::{Control, Result};

/// Threads take turns at this many searches.
const BLOCK: usize = 256;

/// Returns the closing edges' numbers, in order.
///
/// # Errors
/// [`Error::Cancelled`](crate::Error::Cancelled) if `control` was told to stop.
pub fn closing(nodes: usize, edges: &[Edge], control: &Control) -> Result<Vec<u32>> {
    let (mut forest, mut closing) = (Forest::new(nodes), Vec::new());
    for (&[u, v], at) in edges.iter().zip(0..) {
        control.check()?;
        closing.extend((!forest.join(u, v)).then_some(at));
    }
    Ok(closing)
}

/// The mean number of nodes that the search for a closing edge reaches, from a few of them.
///
/// # Errors
/// [`Error::Cancelled`](crate::Error::Cancelled) if `control` was told to stop.
pub fn mean_reach(nodes: usize, edges: &[Edge], closing: &[u32], control: &Control) -> Result<f64> {
    let (links, mut search, mut reached) = (&history(nodes, edges), Search::new(nodes), 0);
    for moment in draw(closing, BLOCK.min(closing.len()), &mut Rng::new(0)) {
        search.meet([links, links], edges[moment as usize], moment, control)?;
        reached += search.reached();
    }
    Ok(reached as f64 / BLOCK.min(closing.len()).max(1) as f64)
}

/// Some consecutive closing edges, and how many searches they are to have.
#[derive(Debug, Clone, Copy)]
pub struct Stratum<'a> {
    /// The edges' numbers.
    pub moments: &'a [u32],
    /// How many to measure: each once if that is all of them, and otherwise random draws.
    pub links: usize,
    /// How many random connected pairs to measure, each at the moment of a random one.
    pub pairs: usize,
}

/// Returns the distances of the links and of the random pairs, one stratum after another.
///
/// # Errors
/// [`Error::Cancelled`](crate::Error::Cancelled) if `control` was told to stop.
pub fn distances(
    nodes: usize,
    edges: &[Edge],
    strata: &[Stratum],
    seed: u64,
    control: &Control,
) -> Result<[Vec<u32>; 2]> {
    let (mut rng, mut components) = (Rng::new(seed), Components::new(nodes));
    let (mut queries, mut random, mut added) = (Vec::new(), Vec::new(), 0);
    for stratum in strata {
        let moments = match stratum.links == stratum.moments.len() {
            true => stratum.moments.to_vec(),
            false => draw(stratum.moments, stratum.links, &mut rng),
        };
        queries.extend(moments.into_iter().map(|at| (edges[at as usize], at)));
        for moment in draw(stratum.moments, stratum.pairs, &mut rng) {
            for &edge in &edges[added..moment as usize] {
                control.check()?;
                components.add(edge);
            }
            added = moment as usize;
            random.push((components.random_pair(&mut rng), moment));
        }
    }
    let measured_links = queries.len();
    queries.append(&mut random);

    let links = &history(nodes, edges);
    let mut found = vec![0; queries.len()];
    control.begin(queries.len() as u64);
    let blocks = found.par_chunks_mut(BLOCK).zip(queries.par_chunks(BLOCK));
    blocks.try_for_each_init(
        || Search::new(nodes),
        |search, (found, queries)| {
            for (distance, &(ends, moment)) in found.iter_mut().zip(queries) {
                let meeting = search.meet([links, links], ends, moment, control)?;
                *distance = meeting.map_or(0, |meeting| meeting.distance);
            }
            control.advance(queries.len() as u64);
            Ok(())
        },
    )?;
    let random = found.split_off(measured_links);
    Ok([found, random])
}

/// Draws with replacement, and sorts.
fn draw(moments: &[u32], count: usize, rng: &mut Rng) -> Vec<u32> {
    let mut drawn: Vec<_> = (0..count)
        .map(|_| moments[rng.below(moments.len())])
        .collect();
    drawn.sort_unstable();
    drawn
}

/// The components of a growing graph, with their members.
struct Components {
    labels: Vec<Node>,
    /// Empty for a label that is out of use, or whose node has no edge yet.
    members: Vec<Vec<Node>>,
    linked: Vec<Node>,
    largest: usize,
}

impl Components {
    fn new(nodes: usize) -> Self {
        Self {
            labels: (0..nodes as Node).collect(),
            members: vec![Vec::new(); nodes],
            linked: Vec::new(),
            largest: 0,
        }
    }

    fn add(&mut self, edge: Edge) {
        let mut labels = edge.map(|end| self.labels[end as usize] as usize);
        if labels[0] == labels[1] {
            return;
        }
        for label in labels {
            if self.members[label].is_empty() {
                self.members[label].push(label as Node);
                self.linked.push(label as Node);
            }
        }
        labels.sort_by_key(|&label| self.members[label].len());
        let [smaller, larger] = labels;
        let moved = std::mem::take(&mut self.members[smaller]);
        (moved.iter()).for_each(|&node| self.labels[node as usize] = larger as Node);
        self.members[larger].extend(moved);
        self.largest = self.largest.max(self.members[larger].len());
    }

    /// Every connected pair is as likely as any other. There must be one.
    fn random_pair(&self, rng: &mut Rng) -> Edge {
        loop {
            let node = self.linked[rng.below(self.linked.len())];
            let members = &self.members[self.labels[node as usize] as usize];
            match members.get(rng.below(self.largest)) {
                Some(&other) if other != node => return [node, other],
                _ => {}
            }
        }
    }
}
