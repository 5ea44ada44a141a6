//! One realization, from its first step to its score.

use std::collections::VecDeque;

use super::given::Given;
use super::score::{Profile, Score, Scores, Sizes, Target};
use crate::cliques::{Counter, Counts, Options};
use crate::graph::{Edge, Node};
use crate::models::{GrowingGraph, Growth, Realization, Step};
use crate::{Control, Error, Result};

/// What an edge costs. It takes up to 40 bytes, so the limit on steps limits memory too.
const STEPS_PER_EDGE: u64 = 4;

/// A scheduled model is counted afresh each time that it has this many times the edges.
const STAGE: usize = 4;
const FIRST_STAGE: usize = 1000;

/// How to score a realization, and when to give it up.
#[derive(Debug, Clone, Copy)]
pub struct Rule {
    /// The score that `bound` applies to.
    pub score: Score,
    /// A realization is dropped once its score is certain to pass this.
    pub bound: f64,
    /// The most work to spend on growing and counting.
    pub max_steps: u64,
    /// A realization is dropped after this many snapshots.
    pub snapshots: usize,
}

/// How a realization ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Status {
    /// It was scored at every snapshot.
    Complete,
    /// Its score was certain to pass the bound, or no more snapshots were asked for.
    Dropped,
    /// It ran out of steps.
    OverLimit,
}

/// What is known of a realization.
#[derive(Debug, Clone)]
pub struct Outcome {
    /// How it ended.
    pub status: Status,
    /// The sums over the snapshots reached, which are bounds unless it is complete.
    pub sums: Scores,
    /// The score if each snapshot not reached repeated the last term; infinite if none was reached.
    pub projected: f64,
    /// The counts at the snapshots reached.
    pub profile: Profile,
    /// The work spent, up to the limit.
    pub steps: u64,
    /// The work that all the snapshots would take, if it went on growing as it did.
    pub projected_steps: f64,
}

/// Runs realizations one after another, reusing their memory.
pub struct Trials<'a> {
    target: &'a Target,
    start: &'a GrowingGraph,
    start_counts: Counts,
    rule: Rule,
    run: Realization,
    /// Some rising sizes, and the work spent on reaching them: edges if the model is scheduled,
    /// and otherwise nodes.
    milestones: Vec<(usize, u64)>,
    /// What each of the next snapshots adds, where they have been counted together.
    births: VecDeque<Counts>,
    tally: Tally<'a>,
}

impl<'a> Trials<'a> {
    /// Prepares for realizations that grow from `start`.
    ///
    /// # Errors
    /// [`Error::Cancelled`] if `control` was told to stop.
    pub fn new(
        target: &'a Target,
        start: &'a GrowingGraph,
        rule: Rule,
        options: Options,
        control: &'a Control,
    ) -> Result<Self> {
        Ok(Self {
            target,
            start,
            start_counts: crate::cliques::count(start.nodes(), start.edges(), options, control)?,
            rule,
            run: Realization::new(Box::new(Given::new(Vec::new())), 0, start),
            milestones: Vec::new(),
            births: VecDeque::new(),
            tally: Tally {
                control,
                counter: Counter::new(options, control),
                counts: Counts::default(),
                steps_left: 0,
                common: Vec::new(),
                marked: Vec::new(),
            },
        })
    }

    /// Scores the network that [`grow`](crate::models::grow) makes from this model and seed.
    ///
    /// # Errors
    /// [`Error::Cancelled`] if the control was told to stop.
    pub fn grow(&mut self, model: Box<dyn Growth>, seed: u64) -> Result<Outcome> {
        self.run.restart(model, seed, self.start);
        self.score(self.target.nodes.last().copied().unwrap_or(0))
    }

    /// Scores the edges that follow the start's. They must be distinct, and have no loops.
    ///
    /// # Errors
    /// As for [`grow`](Self::grow).
    pub fn replay(&mut self, edges: Vec<Edge>) -> Result<Outcome> {
        self.run.restart(Box::new(Given::new(edges)), 0, self.start);
        self.score(usize::MAX)
    }

    /// The edges of the latest realization, as far as it was grown.
    pub fn edges(&self) -> &[Edge] {
        self.run.graph().edges()
    }

    /// A snapshot is all that precedes the next node, but no step follows the node `last`.
    fn score(&mut self, last: usize) -> Result<Outcome> {
        let Rule { score, bound, .. } = self.rule;
        let snapshots = self.target.snapshots();
        self.tally.counts.clone_from(&self.start_counts);
        self.tally.steps_left = self.rule.max_steps;
        self.milestones.clear();
        self.births.clear();
        let (mut sums, mut term) = (Scores::default(), Scores::default());
        let (mut status, mut profile, mut uncounted) = (Status::Complete, Vec::new(), None);
        for (snapshot, &nodes) in self.target.nodes.iter().enumerate() {
            if sums.value(score, snapshots) > bound || snapshot == self.rule.snapshots {
                status = Status::Dropped;
                break;
            }
            let advanced = if self.run.is_scheduled() {
                self.advance_to(snapshot)
            } else {
                self.advance(nodes, last, &mut uncounted)
            };
            let edges = match advanced {
                Err(Error::OutOfSteps) => {
                    (status, self.tally.steps_left) = (Status::OverLimit, 0);
                    break;
                }
                other => other?,
            };
            let row = self.tally.log10_counts(edges);
            term = self.target.terms(snapshot, &Sizes::new(&row));
            sums = sums.plus(term, 1.0);
            profile.push(row);
        }
        let projected = match profile.len() {
            0 => f64::INFINITY,
            reached => (sums.plus(term, (snapshots - reached) as f64)).value(score, snapshots),
        };
        Ok(Outcome {
            status,
            sums,
            projected,
            profile,
            steps: self.steps(),
            projected_steps: self.project_steps(),
        })
    }

    fn steps(&self) -> u64 {
        self.rule.max_steps - self.tally.steps_left
    }

    /// Continues the power law that work has followed since the last milestone but one.
    fn project_steps(&self) -> f64 {
        let (graph, target, start) = (self.run.graph(), self.target, self.start);
        // A closed population's work grows with its edges, when its nodes no longer do.
        let (reached, sizes, given) = if self.run.is_scheduled() {
            (graph.edges().len(), &target.edges, start.edges().len())
        } else {
            (graph.nodes(), &target.nodes, start.nodes())
        };
        let added = |size: usize| size.saturating_sub(given).max(1) as f64;
        let (size, steps) = (added(reached), self.steps() as f64);
        let power = self.milestones.len().checked_sub(2).map_or(1.0, |at| {
            let (earlier, spent) = self.milestones[at];
            libm::log(steps / spent as f64) / libm::log(size / added(earlier))
        });
        let last = added(sizes.last().copied().unwrap_or(0));
        steps * libm::pow((last / size).max(1.0), power.max(1.0))
    }

    /// Counts up to the snapshot of `nodes`, and returns its edges. The node that shows it to be
    /// over waits in `uncounted`.
    fn advance(
        &mut self,
        nodes: usize,
        last: usize,
        uncounted: &mut Option<Node>,
    ) -> Result<usize> {
        loop {
            let step = match uncounted.take() {
                Some(node) => Step::Node(node),
                None if self.run.graph().nodes() >= last => return Ok(self.edges().len()),
                None => self.run.step(),
            };
            let graph = self.run.graph();
            match step {
                Step::Node(node) if node as usize >= nodes => {
                    *uncounted = Some(node);
                    return Ok(graph.edges().len() - graph.degree(node) as usize);
                }
                Step::Node(node) => {
                    self.tally.add_node(graph, node)?;
                    let added = node as usize + 1 - self.start.nodes();
                    if added.is_power_of_two() {
                        self.milestones.push((node as usize + 1, self.steps()));
                    }
                }
                Step::Link(u, v) => self.tally.add_link(graph, u, v)?,
            }
        }
    }

    /// Counts up to a snapshot of a model that passes through its sizes, and returns its edges.
    fn advance_to(&mut self, snapshot: usize) -> Result<usize> {
        if self.births.is_empty() {
            self.count_stage(snapshot)?;
        }
        if let Some(born) = self.births.pop_front() {
            self.tally.counts.absorb(&born);
        }
        Ok(self.target.edges[snapshot])
    }

    /// Grows and counts some snapshots from `first` on. Where most links join old nodes, one pass
    /// over them all is far quicker than a search at each link. Stages let a bad run end early.
    fn count_stage(&mut self, first: usize) -> Result<()> {
        let sizes = &self.target.edges[first..self.rule.snapshots];
        let mut most = sizes[sizes.len() - 1];
        while most / STAGE >= sizes[0].max(FIRST_STAGE) {
            most /= STAGE;
        }
        let cuts = &sizes[..sizes.partition_point(|&edges| edges <= most)];
        let (nodes, edges) = (
            self.target.nodes[first + cuts.len() - 1],
            cuts[cuts.len() - 1],
        );
        while self.run.graph().nodes() < nodes || self.edges().len() < edges {
            self.tally.charge(STEPS_PER_EDGE)?;
            self.run.step_unlisted();
        }
        self.births = self.tally.count_afresh(self.run.graph(), cuts)?.into();
        self.milestones.push((edges, self.steps()));
        Ok(())
    }
}

/// The counts of a growing graph, and the work that is left for it.
struct Tally<'a> {
    control: &'a Control,
    counter: Counter<'a>,
    /// Right from k = 3 up. The graph itself knows its edges.
    counts: Counts,
    steps_left: u64,
    common: Vec<Node>,
    marked: Vec<bool>,
}

impl Tally<'_> {
    fn add_node(&mut self, graph: &GrowingGraph, node: Node) -> Result<()> {
        let members = graph.neighbours(node);
        self.charge(1 + STEPS_PER_EDGE * members.len() as u64)?;
        self.count_among(graph, members, 1)
    }

    fn add_link(&mut self, graph: &GrowingGraph, u: Node, v: Node) -> Result<()> {
        let mut lists = [graph.neighbours(u), graph.neighbours(v)];
        lists.sort_by_key(|list| list.len());
        let [short, long] = lists;
        self.charge(STEPS_PER_EDGE + long.len() as u64 / 32)?;
        let (mut common, marked) = (std::mem::take(&mut self.common), &mut self.marked);
        marked.resize(graph.nodes(), false);
        short.iter().for_each(|&node| marked[node as usize] = true);
        common.clear();
        common.extend(long.iter().filter(|&&node| marked[node as usize]));
        short.iter().for_each(|&node| marked[node as usize] = false);
        let counted = self.count_among(graph, &common, 2);
        self.common = common;
        counted
    }

    fn count_among(&mut self, graph: &GrowingGraph, members: &[Node], held: usize) -> Result<()> {
        // The bit matrix is paid for before it is made.
        self.charge((members.len() as u64).pow(2) / 128)?;
        self.counter.allow_steps(self.steps_left);
        let older = |node| graph.older(node);
        (self.counter).count_among(members, older, held, &mut self.counts)?;
        self.charge(self.counter.steps())
    }

    /// Forgets the counts so far, and returns what each cut of the edges adds.
    fn count_afresh(&mut self, graph: &GrowingGraph, cuts: &[usize]) -> Result<Vec<Counts>> {
        self.counts.clear();
        self.charge(graph.edges().len() as u64)?;
        self.counter.allow_steps(self.steps_left);
        let births =
            (self.counter).count_births(graph.nodes(), graph.edges(), cuts, self.control)?;
        self.charge(self.counter.steps()).map(|()| births)
    }

    fn charge(&mut self, steps: u64) -> Result<()> {
        self.steps_left = (self.steps_left.checked_sub(steps)).ok_or(Error::OutOfSteps)?;
        self.control.check()
    }

    fn log10_counts(&self, edges: usize) -> Vec<f64> {
        let pairs = (edges > 0).then(|| libm::log10(edges as f64));
        let larger = (3..=self.counts.largest()).map(|k| self.counts.get(k).log10());
        pairs.into_iter().chain(larger).collect()
    }
}
