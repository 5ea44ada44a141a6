//! The exact likelihood of a labelled graph.
//!
//! A pair's probability depends only on how often its labels' bits pick each cell of the initiator.
//! So the pairs fall into about levels³ / 6 classes, and the edges need only be counted by class.

use super::Initiator;
use crate::graph::{Edge, Node};

/// The bounds of a cell, which keep every logarithm finite.
pub const LEAST: f64 = 1e-6;
pub const MOST: f64 = 1.0 - LEAST;

/// One more than the most levels.
const SIDE: usize = 33;

/// A value for each class, at its [`slot`].
pub type ByClass<T> = [T; SIDE * SIDE * SIDE];

/// The place of the class of the arc between two labels.
#[inline(always)]
pub fn slot(source: Node, target: Node) -> usize {
    let ones = |label: Node| label.count_ones() as usize;
    (ones(source) * SIDE + ones(target)) * SIDE + ones(source & target)
}

struct Class {
    slot: usize,
    /// How often each cell is a factor. Undirected, the second cell stands for the third too.
    powers: [usize; 4],
    pairs: f64,
    edges: f64,
}

pub struct Classes {
    classes: Vec<Class>,
    directed: bool,
}

impl Classes {
    /// The classes of the pairs of distinct labels.
    pub fn new(levels: u32, directed: bool) -> Self {
        let levels = levels as usize;
        let factorial = |n: usize| (1..=n).map(|factor| factor as f64).product::<f64>();
        let mut classes = Vec::new();
        for d in 0..=levels {
            for c in 0..=levels - d {
                for b in usize::from(c == 0)..=levels - d - c {
                    let a = levels - d - c - b;
                    let arcs =
                        factorial(levels) / [a, b, c, d].map(factorial).iter().product::<f64>();
                    classes.push(Class {
                        slot: ((c + d) * SIDE + b + d) * SIDE + d,
                        powers: if directed {
                            [a, b, c, d]
                        } else {
                            [a, b + c, 0, d]
                        },
                        pairs: if directed { arcs } else { arcs / 2.0 },
                        edges: 0.0,
                    });
                }
            }
        }
        Self { classes, directed }
    }

    /// Counts the edges of each class. An undirected edge is half an arc each way.
    pub fn count(&mut self, labelled: impl Iterator<Item = Edge>) {
        let mut arcs = vec![0u32; SIDE * SIDE * SIDE];
        labelled.for_each(|[source, target]| arcs[slot(source, target)] += 1);
        for class in &mut self.classes {
            class.edges = f64::from(arcs[class.slot]);
            if !self.directed {
                class.edges = (class.edges + f64::from(arcs[reversed(class.slot)])) / 2.0;
            }
        }
    }

    pub fn log_likelihood(&self, initiator: &Initiator) -> f64 {
        self.with_chances(initiator)
            .map(|(class, p)| {
                class.edges * libm::log(p) + (class.pairs - class.edges) * libm::log1p(-p)
            })
            .sum()
    }

    /// What an edge of each class adds to the log-likelihood: for arcs out, then for arcs in.
    pub fn log_odds(&self, initiator: &Initiator) -> Box<[ByClass<f32>; 2]> {
        let mut odds = Box::new([[0.0; SIDE * SIDE * SIDE]; 2]);
        for (class, p) in self.with_chances(initiator) {
            let gain = libm::log(p / (1.0 - p)) as f32;
            odds[0][class.slot] = gain;
            odds[1][reversed(class.slot)] = gain;
        }
        odds
    }

    /// Climbs to the best initiator by Newton's method on one cell's logarithm at a time. The
    /// log-likelihood is concave in those logarithms.
    pub fn maximise(&self, initiator: &mut Initiator) {
        const MOST_ROUNDS: usize = 200;
        const CLOSE_ENOUGH: f64 = 1e-5;
        let cells: &[usize] = if self.directed {
            &[0, 1, 2, 3]
        } else {
            &[0, 1, 3]
        };
        for _ in 0..MOST_ROUNDS {
            let mut moved = 0.0;
            for &cell in cells {
                let old = initiator[cell];
                let factor = libm::exp(self.newton_step(initiator, cell));
                initiator[cell] = (old * factor).clamp(LEAST, MOST);
                moved += (initiator[cell] - old).abs();
            }
            if moved < CLOSE_ENOUGH {
                break;
            }
        }
        if !self.directed {
            initiator[2] = initiator[1];
        }
    }

    fn newton_step(&self, initiator: &Initiator, cell: usize) -> f64 {
        const LONGEST: f64 = 0.25;
        let (mut slope, mut bend) = (0.0, f64::MIN_POSITIVE);
        for (class, p) in self.with_chances(initiator) {
            let (power, inverse) = (class.powers[cell] as f64, 1.0 / (1.0 - p));
            let pull = (class.pairs - class.edges) * p * inverse;
            slope += power * (class.edges - pull);
            bend += power * power * pull * inverse;
        }
        (slope / bend).clamp(-LONGEST, LONGEST)
    }

    fn with_chances(&self, initiator: &Initiator) -> impl Iterator<Item = (&Class, f64)> {
        let raised = initiator.map(|cell| {
            let mut powers = [1.0; SIDE];
            (1..SIDE).for_each(|power| powers[power] = powers[power - 1] * cell);
            powers
        });
        self.classes.iter().map(move |class| {
            let factors = (0..4).map(|cell| raised[cell][class.powers[cell]]);
            (class, factors.product())
        })
    }
}

/// The slot of the opposite arc.
fn reversed(slot: usize) -> usize {
    let (source, target, both) = (slot / (SIDE * SIDE), slot / SIDE % SIDE, slot % SIDE);
    (target * SIDE + source) * SIDE + both
}
