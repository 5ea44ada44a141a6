//! How many ordered pairs of nodes lie at each distance: exactly, or from a sample of sources.

use rayon::prelude::*;

use super::diameter;
use super::layout::Layout;
use super::wave::{LANES, SEARCHES, SHARED_FROM, Wave};
use crate::graph::{Edge, Node};
use crate::models::Rng;
use crate::{Control, Result};

/// Distances are exact while nodes × (nodes + edges), summed over components, is at most this.
/// A deep component counts for more, as the searches of a wave share little in it.
const EXACT_WORK: u128 = 50_000_000_000;

/// The sources in a sample. Components with no more nodes than this are searched in full.
const SAMPLE: usize = 2 * SEARCHES;

/// Entry `d` is a number of ordered pairs at distance `d + 1`.
pub type Histogram = Vec<u64>;

/// What the searches found.
#[derive(Debug, Default)]
pub struct Distances {
    /// The pairs that start at nodes which were certain to be searched from.
    pub certain: Histogram,
    /// The pairs that start at sampled nodes, in equal, random groups. Empty if none was sampled.
    pub groups: Vec<Histogram>,
    /// The share of the other nodes that the sample holds.
    pub sampled_share: f64,
    /// The least and the most that the diameter can be.
    pub diameter: [usize; 2],
}

/// Measures distances. `exact` overrides the rule of [`EXACT_WORK`]. Bounding the diameter takes
/// more searches than the sample does, so it is left loose unless `with_diameter`.
///
/// # Errors
/// [`Error::Cancelled`](crate::Error::Cancelled) if `control` was told to stop.
pub fn measure(
    nodes: usize,
    edges: &[Edge],
    directed: bool,
    (exact, with_diameter): (Option<bool>, bool),
    seed: u64,
    control: &Control,
) -> Result<Distances> {
    let layout = &Layout::new(nodes, edges, directed, control)?;
    let exact = exact.unwrap_or_else(|| work(layout, directed) <= EXACT_WORK);
    let (mut certain, mut pool) = (Vec::new(), Vec::new());
    for members in layout.components() {
        let in_full = exact || members.len() <= SAMPLE;
        let sources = if in_full { &mut certain } else { &mut pool };
        sources.extend(members.filter(|&node| !layout.forward.of(node).is_empty()));
    }
    if pool.len() <= SAMPLE {
        certain.append(&mut pool);
    }
    let sampled = if pool.is_empty() { 0 } else { SAMPLE };
    let bounding = if sampled > 0 && with_diameter {
        diameter::SOURCES
    } else {
        0
    };
    control.begin((certain.len() + sampled + bounding) as u64);

    let mut found = Distances::default();
    for lane in search(layout, &certain, control)? {
        found.certain.resize(found.certain.len().max(lane.len()), 0);
        (found.certain.iter_mut().zip(lane)).for_each(|(total, pairs)| *total += pairs);
    }
    found.diameter = [found.certain.len(); 2];
    if sampled > 0 {
        let mut rng = Rng::new(seed);
        for taken in 0..SAMPLE {
            let chosen = taken + rng.below(pool.len() - taken);
            pool.swap(taken, chosen);
        }
        found.sampled_share = SAMPLE as f64 / pool.len() as f64;
        found.groups = search(layout, &pool[..SAMPLE], control)?;
        let longest = found.groups.iter().map(Vec::len).max().unwrap_or(0);
        let longest = longest.max(found.certain.len());
        found.diameter = match with_diameter {
            true => diameter::bounds(layout, &pool[SAMPLE..], longest, control)?,
            false => [longest, nodes - 1],
        };
    }
    Ok(found)
}

fn work(layout: &Layout, directed: bool) -> u128 {
    let of_component = |members: std::ops::Range<Node>| {
        let nodes = members.len() as u128;
        let unshared = (layout.depth(members.end - 1).pow(2) / 256).clamp(1, SEARCHES as u128);
        let arcs: usize = members.map(|node| layout.forward.of(node).len()).sum();
        unshared * nodes * (nodes + arcs as u128 / if directed { 1 } else { 2 })
    };
    layout.components().map(of_component).sum()
}

/// Returns a histogram for each lane of each wave.
fn search(layout: &Layout, sources: &[Node], control: &Control) -> Result<Vec<Histogram>> {
    // Waves take turns among a few tallies, so that memory does not grow with their number.
    let waves: Vec<&[Node]> = sources.chunks(SEARCHES).collect();
    let tallies = waves.len().min(4 * rayon::current_num_threads());
    let tally = |wave: &mut Wave, turn: usize| {
        let mut levels: Vec<[u64; LANES]> = Vec::new();
        for sources in waves[turn..].iter().step_by(tallies) {
            wave.run(layout, sources, control, |distance, _, searches| {
                if levels.len() < distance {
                    levels.push([0; LANES]);
                }
                for (pairs, lane) in levels[distance - 1].iter_mut().zip(searches) {
                    *pairs += u64::from(lane.count_ones());
                }
            })?;
            control.advance(sources.len() as u64);
        }
        let of_lane = |lane: usize| levels.iter().map(|level| level[lane]).collect();
        Ok((0..LANES).map(of_lane).collect::<Vec<Histogram>>())
    };
    let found: Result<Vec<_>> = if layout.nodes() >= SHARED_FROM {
        let mut wave = Wave::default();
        (0..tallies).map(|turn| tally(&mut wave, turn)).collect()
    } else {
        let turns = (0..tallies).into_par_iter();
        turns.map_init(Wave::default, tally).collect()
    };
    Ok(found?.concat())
}
