//! A network whose links form mostly within an active core, whose members change.
//!
//! The nodes stand in order of activity. Each end of a link is drawn by its rank alone, as in the
//! ranking model of network growth, so the activity at each rank is the same in every realization,
//! and no lucky hub makes one far denser than the next. A [`Schedule`] says how many links come
//! between arrivals. A link takes constant expected time while its likely pairs are free, and
//! otherwise time logarithmic in the nodes.

use std::cmp::Reverse;

use hashbrown::HashSet;

use super::schedule::{REFERENCE_NODES, Schedule};
use super::{GrowingGraph, Growth, Links, Proposal, Rng, probability, unpack};
use crate::graph::{Edge, Node};
use crate::{Error, Result};

/// After so many pairs that are linked already, each further try doubles the core.
const PATIENCE: usize = 8;

/// Draws ranks below `nodes`: the whole part of an x whose density is (x + core)^-skew.
#[derive(Debug, Clone, Copy, Default)]
struct Ranks {
    nodes: usize,
    core: f64,
    skew: f64,
    /// The whole weight, in the units that `draw` inverts.
    span: f64,
}

impl Ranks {
    fn new(nodes: usize, core: f64, skew: f64) -> Self {
        let length = libm::log1p(nodes as f64 / core);
        let span = if skew == 1.0 {
            length
        } else {
            libm::expm1((1.0 - skew) * length)
        };
        Self {
            nodes,
            core,
            skew,
            span,
        }
    }

    /// Twice the core, until it holds every node. From there on, all ranks are alike.
    fn widened(self) -> Self {
        let skew = if self.core < self.nodes as f64 {
            self.skew
        } else {
            0.0
        };
        Self::new(self.nodes, (2.0 * self.core).min(self.nodes as f64), skew)
    }

    #[inline]
    fn draw(self, rng: &mut Rng) -> usize {
        let weight = rng.unit() * self.span;
        let length = if self.skew == 1.0 {
            weight
        } else {
            libm::log1p(weight) / (1.0 - self.skew)
        };
        ((self.core * (libm::exp(length) - 1.0)) as usize).min(self.nodes - 1)
    }
}

struct ActiveCore {
    core: f64,
    growth: f64,
    skew: f64,
    turnover: f64,
    burst: f64,
    schedule: Schedule,
    /// The nodes, from the most active.
    order: Vec<Node>,
    ranks: Ranks,
    /// The edges that there must be before the next node.
    due: usize,
    /// The node that made the last link.
    sender: Node,
    /// The graph's lists would take time in proportion to a hub's degree.
    linked: HashSet<Edge>,
    /// Every free pair among the first `listed` nodes, and some that have been linked since.
    free: Vec<Edge>,
    listed: Node,
}

/// Takes `[core, growth, skew, turnover, burst, density, exponent]`, and then the nodes and edges
/// of each snapshot to pass through.
pub fn build(values: &[f64]) -> Result<Box<dyn Growth>> {
    let (values, sizes) = values.split_at(values.len().min(7));
    let [core, growth, skew, turnover, burst, density, exponent] = unpack(values)?;
    if !(core > 0.0 && growth >= 0.0 && skew >= 0.0 && (core + growth + skew).is_finite()) {
        let message = "core must be above 0, and growth and skew at least 0";
        return Err(Error::Parameter(message.into()));
    }
    Ok(Box::new(ActiveCore {
        core,
        growth,
        skew,
        turnover: probability(turnover)?,
        burst: probability(burst)?,
        schedule: Schedule::new(density, exponent, sizes)?,
        order: Vec::new(),
        ranks: Ranks::default(),
        due: 0,
        sender: 0,
        linked: HashSet::new(),
        free: Vec::new(),
        listed: 0,
    }))
}

impl ActiveCore {
    fn resize(&mut self) {
        let nodes = self.order.len();
        let core = self.core * libm::pow(nodes as f64 / REFERENCE_NODES, self.growth);
        self.ranks = Ranks::new(nodes, core, self.skew);
        self.due = self.schedule.edges(nodes);
    }

    /// Records a link, unless it is a loop or a repeat.
    #[inline]
    fn send(&mut self, from: Node, to: Node) -> bool {
        let new = from != to && self.linked.insert([from.min(to), from.max(to)]);
        if new {
            self.sender = from;
        }
        new
    }

    fn link(&mut self, rng: &mut Rng) -> Proposal {
        let (mut ranks, mut burst) = (self.ranks, self.burst);
        for tries in 0.. {
            if tries >= PATIENCE {
                (ranks, burst) = (ranks.widened(), 0.0);
                if ranks.skew == 0.0 && 4 * self.linked.len() > ranks.nodes * ranks.nodes {
                    break;
                }
            }
            let from = if rng.coin(burst) {
                self.sender
            } else {
                self.order[ranks.draw(rng)]
            };
            let to = self.order[ranks.draw(rng)];
            if self.send(from, to) {
                return Proposal::Link(from, to);
            }
        }
        self.link_any_free_pair(rng)
    }

    /// Once most pairs are linked, a list of the rest is no longer than the edges, and finds a
    /// uniform one sooner than guessing does. The schedule never asks for more than there are.
    fn link_any_free_pair(&mut self, rng: &mut Rng) -> Proposal {
        let unlisted = self.listed..self.order.len() as Node;
        self.listed = unlisted.end;
        (self.free).extend(unlisted.flat_map(|u| (0..u).map(move |v| [u, v])));
        loop {
            let [u, v] = self.free.swap_remove(rng.below(self.free.len()));
            let (from, to) = if rng.coin(0.5) { (u, v) } else { (v, u) };
            if self.send(from, to) {
                return Proposal::Link(from, to);
            }
        }
    }
}

impl Growth for ActiveCore {
    fn begin(&mut self, start: &GrowingGraph) {
        self.schedule.begin(start.nodes(), start.edges().len());
        self.order = (0..start.nodes() as Node).collect();
        self.order.sort_by_key(|&node| Reverse(start.degree(node)));
        for &[from, to] in start.edges() {
            self.send(from, to);
        }
        self.sender = self.order[0];
        self.resize();
    }

    fn propose(&mut self, graph: &GrowingGraph, rng: &mut Rng, links: &mut Links) -> Proposal {
        if graph.edges().len() < self.due {
            return self.link(rng);
        }
        let (new, target) = (graph.nodes(), self.order[self.ranks.draw(rng)]);
        self.order.push(new as Node);
        if rng.coin(self.turnover) {
            self.order.swap(new, self.ranks.draw(rng));
        }
        self.resize();
        if graph.edges().len() < self.due {
            self.send(new as Node, target);
            links.chosen.push(target);
        }
        Proposal::Node
    }

    fn reads_neighbours(&self) -> bool {
        false
    }

    fn scheduled_edges(&self, nodes: usize) -> Option<usize> {
        Some(self.schedule.edges(nodes))
    }
}
