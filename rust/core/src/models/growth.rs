//! The interface that growth models share: a model proposes a step, and a realization takes it.

use super::{GrowingGraph, Rng};
use crate::graph::{Edge, Node};
use crate::{Control, Error, Result};

/// A rule for growing a graph.
pub trait Growth: Send {
    /// Sees the graph that it is to grow, once and before the first step.
    fn begin(&mut self, _start: &GrowingGraph) {}

    /// Chooses the next step. `links` comes empty; for a new node, fill it with the node's neighbours.
    fn propose(&mut self, graph: &GrowingGraph, rng: &mut Rng, links: &mut Links) -> Proposal;

    /// False if the model reads only the graph's size and edge list as it grows. Then [`grow`]
    /// saves the cost of the adjacency lists.
    fn reads_neighbours(&self) -> bool {
        true
    }

    /// True if edges grow as a steady power of nodes, and [`grow`] should give up on a network
    /// that is on course to pass its limit several times over.
    fn can_be_projected(&self) -> bool {
        false
    }

    /// The edges that a network of `nodes` has once it is complete, if the model follows a
    /// schedule. Its links then go on after its last node has arrived.
    fn scheduled_edges(&self, _nodes: usize) -> Option<usize> {
        None
    }
}

/// The step that a model asks for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Proposal {
    /// Add a node, linked to those in the [`Links`].
    Node,
    /// Link two distinct old nodes that are not yet neighbours.
    Link(Node, Node),
}

/// The step that was taken.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Step {
    /// This node arrived. Each new clique is the node plus a clique among its neighbours.
    Node(Node),
    /// These nodes were linked. Each new clique is the pair plus a clique among their common neighbours.
    Link(Node, Node),
}

/// A new node's neighbours as they are chosen, with working space that outlives any one model.
#[derive(Debug, Default)]
pub struct Links {
    /// Distinct nodes, in the order of their edges. Push to it, or use [`insert`](Self::insert).
    pub chosen: Vec<Node>,
    /// Free for a model's use within a step.
    pub spare: Vec<u32>,
    /// A bit per node, set for those that were inserted.
    marks: Vec<u64>,
}

impl Links {
    /// Chooses a node unless it has been inserted already, and says whether it was new.
    #[inline]
    pub fn insert(&mut self, node: Node) -> bool {
        let new = !self.inserted(node);
        if new {
            self.marks[node as usize / 64] |= 1 << (node % 64);
            self.chosen.push(node);
        }
        new
    }

    /// Whether a node has been inserted in this step.
    #[inline]
    pub fn inserted(&self, node: Node) -> bool {
        self.marks[node as usize / 64] >> (node % 64) & 1 == 1
    }

    /// Empties the set, ready for a graph of `nodes`.
    #[inline]
    pub(super) fn clear(&mut self, nodes: usize) {
        for node in self.chosen.drain(..) {
            self.marks[node as usize / 64] = 0;
        }
        if self.marks.len() * 64 < nodes {
            self.marks.resize(nodes.div_ceil(64), 0);
        }
    }
}

/// One run of a growth model. [`restart`](Self::restart) reuses its memory for the next.
///
/// ```
/// use cliquedb_core::models::{GrowingGraph, Realization, Step, growth_model};
///
/// let mut run = Realization::new(growth_model("copying", &[1.0])?, 7, &GrowingGraph::default());
/// assert_eq!(run.step(), Step::Node(1));
/// assert_eq!(run.step(), Step::Node(2));
/// assert_eq!(run.graph().neighbours(2).len(), 2);
/// # Ok::<(), cliquedb_core::Error>(())
/// ```
pub struct Realization {
    model: Box<dyn Growth>,
    rng: Rng,
    graph: GrowingGraph,
    links: Links,
}

impl Realization {
    /// Starts a run from a copy of `start`.
    pub fn new(mut model: Box<dyn Growth>, seed: u64, start: &GrowingGraph) -> Self {
        model.begin(start);
        Self {
            model,
            rng: Rng::new(seed),
            graph: start.clone(),
            links: Links::default(),
        }
    }

    /// Starts afresh, exactly as [`new`](Self::new) would.
    pub fn restart(&mut self, model: Box<dyn Growth>, seed: u64, start: &GrowingGraph) {
        self.model = model;
        self.model.begin(start);
        self.rng = Rng::new(seed);
        self.graph.reset(start);
    }

    /// The graph so far.
    #[inline]
    pub fn graph(&self) -> &GrowingGraph {
        &self.graph
    }

    /// Whether the model passes through given numbers of nodes and edges.
    pub fn is_scheduled(&self) -> bool {
        self.model.scheduled_edges(1).is_some()
    }

    /// Takes one step.
    #[inline]
    pub fn step(&mut self) -> Step {
        self.advance(true)
    }

    /// Takes one step, and saves the cost of the graph's adjacency lists unless the model reads
    /// them. Only the graph's size and edges may be read from then on.
    #[inline]
    pub fn step_unlisted(&mut self) -> Step {
        self.advance(self.model.reads_neighbours())
    }

    #[inline]
    fn advance(&mut self, listed: bool) -> Step {
        let Self { graph, links, .. } = self;
        links.clear(graph.nodes());
        match self.model.propose(graph, &mut self.rng, links) {
            Proposal::Node if listed => Step::Node(graph.add_node(&links.chosen)),
            Proposal::Node => Step::Node(graph.add_unlisted_node(&links.chosen)),
            Proposal::Link(u, v) if !listed => {
                graph.add_unlisted_link(u, v);
                Step::Link(u, v)
            }
            Proposal::Link(u, v) => {
                debug_assert!(u != v && !graph.has_edge(u, v));
                graph.link(u, v);
                Step::Link(u, v)
            }
        }
    }
}

/// Grows a copy of `start` until it has `nodes`, and returns all its edges in order of arrival.
///
/// # Errors
/// [`Error::Limit`] on passing `max_edges`; [`Error::Cancelled`] if `control` was told to stop.
pub fn grow(
    model: Box<dyn Growth>,
    seed: u64,
    start: &GrowingGraph,
    nodes: Node,
    max_edges: usize,
    control: &Control,
) -> Result<Vec<Edge>> {
    const STEPS_PER_REPORT: usize = 1024;
    const FIRST_PROJECTION: usize = 1 << 20;
    let listed = model.reads_neighbours();
    let projected = model.can_be_projected() && start.edges().is_empty();
    let mut next_look = max_edges.min(if projected {
        FIRST_PROJECTION
    } else {
        usize::MAX
    });
    let mut run = Realization::new(model, seed, start);
    let edges = run.model.scheduled_edges(nodes as usize).unwrap_or(0);
    control.begin(u64::from(nodes).saturating_sub(start.nodes() as u64));
    while run.graph.nodes() < nodes as usize || run.graph.edges().len() < edges {
        control.check()?;
        if matches!(run.advance(listed), Step::Node(node) if (node as usize).is_multiple_of(STEPS_PER_REPORT))
        {
            control.advance(STEPS_PER_REPORT as u64);
        }
        if run.graph.edges().len() > next_look {
            check_course(&run.graph, nodes, max_edges)?;
            next_look = max_edges.min(2 * run.graph.edges().len());
        }
    }
    Ok(run.graph.into_edges())
}

/// Projects the final size from the growth since the graph had half its nodes.
fn check_course(graph: &GrowingGraph, nodes: Node, max_edges: usize) -> Result<()> {
    const MARGIN: f64 = 4.0;
    let (reached, edges) = (graph.nodes(), graph.edges().len() as f64);
    let half = (reached / 2) as Node;
    let earlier = graph
        .edges()
        .iter()
        .filter(|&&[u, v]| u.max(v) < half)
        .count();
    let exponent = libm::log2(edges / earlier as f64).clamp(1.0, 2.0);
    let expected = edges * libm::pow(f64::from(nodes) / reached as f64, exponent);
    if graph.edges().len() <= max_edges && expected <= MARGIN * max_edges as f64 {
        return Ok(());
    }
    Err(Error::Limit(format!(
        "the network has {edges} edges at {reached} of its {nodes} nodes, on course for about \
         {expected:.1e} edges, and the limit is {max_edges}"
    )))
}
