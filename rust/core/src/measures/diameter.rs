//! Bounds on the diameter, from a fixed number of searches.
//!
//! A node's eccentricity is at most its distance to another node of its strong component plus
//! that node's eccentricity. So searching from central nodes lowers everyone's ceiling, searching
//! from remote ones raises the longest distance seen, and on most real networks the two soon meet.
//!
//! References: Takes and Kosters, "Determining the Diameter of Small World Networks", 2011; Akiba,
//! Iwata and Kawata, "An Exact Algorithm for Diameters of Large Real Directed Graphs", 2015.

use std::cmp::Reverse;

use super::components::strong_labels;
use super::layout::Layout;
use super::wave::{LANES, SEARCHES, Wave};
use crate::graph::{Lists, Node};
use crate::{Control, Result};

const ROUNDS: usize = 3;

/// The most nodes that are searched from.
pub const SOURCES: usize = ROUNDS * SEARCHES;

const UNKNOWN: u32 = u32::MAX;

/// Returns the least and the most that the diameter can be, given that no node but those in
/// `open` has an eccentricity above `longest`, and that some node's is just that.
pub fn bounds(
    layout: &Layout,
    open: &[Node],
    mut longest: usize,
    control: &Control,
) -> Result<[usize; 2]> {
    let mut ceilings = Ceilings::new(layout, control)?;
    let (mut open, mut unsearched) = (open.to_vec(), open.to_vec());
    let (mut wave, mut farthest_source) = (Wave::default(), vec![0; layout.nodes()]);
    for round in 0.. {
        open.retain(|&node| ceilings.of[node as usize] as usize > longest);
        if open.is_empty() || round == ROUNDS {
            break;
        }
        let remoteness = |node: Node| (ceilings.of[node as usize], farthest_source[node as usize]);
        let remote = if open.len() > SEARCHES {
            SEARCHES / 2
        } else {
            SEARCHES
        };
        let mut sources = take_least(&mut open, remote, |node| Reverse((remoteness(node), node)));
        sources.extend(take_least(&mut unsearched, SEARCHES - remote, |node| {
            let links = layout.forward.of(node).len();
            (farthest_source[node as usize], Reverse(links), node)
        }));
        sources.sort_unstable();
        sources.dedup();

        let mut levels: Vec<[u32; LANES]> = Vec::new();
        wave.run(layout, &sources, control, |distance, node, searches| {
            levels.resize(distance, [0; LANES]);
            (0..LANES).for_each(|lane| levels[distance - 1][lane] |= searches[lane]);
            farthest_source[node as usize] = distance.max(farthest_source[node as usize]);
        })?;
        longest = longest.max(levels.len());
        for (search, &source) in sources.iter().enumerate() {
            let going = |level: &[u32; LANES]| level[search % LANES] >> (search / LANES) & 1 == 1;
            ceilings.of[source as usize] = levels.partition_point(going) as u32;
        }
        ceilings.tighten(control)?;
        control.advance(SEARCHES as u64);
    }
    let highest = open.iter().map(|&node| ceilings.of[node as usize]).max();
    Ok([longest, highest.map_or(longest, |most| most as usize)])
}

/// Removes and returns the `count` nodes with the least keys.
fn take_least<K: Ord>(nodes: &mut Vec<Node>, count: usize, key: impl Fn(Node) -> K) -> Vec<Node> {
    if count < nodes.len() {
        nodes.select_nth_unstable_by_key(count, |&node| key(node));
    }
    nodes.drain(..count.min(nodes.len())).collect()
}

/// An upper bound on each node's eccentricity.
struct Ceilings<'a> {
    of: Vec<u32>,
    layout: &'a Layout,
    labels: Vec<u32>,
    members: Lists<Node>,
    /// Each node's distance from the first member of its strong component.
    depths: Vec<u32>,
}

impl<'a> Ceilings<'a> {
    fn new(layout: &'a Layout, control: &Control) -> Result<Self> {
        let labels = strong_labels(&layout.forward, control)?;
        let count = labels.iter().max().map_or(0, |&last| last as usize + 1);
        let members = Lists::group(count, labels.iter().copied().zip(0..));
        let mut depths = vec![UNKNOWN; layout.nodes()];
        let firsts: Vec<Node> = (0..count as u32).map(|at| members.of(at)[0]).collect();
        firsts.iter().for_each(|&first| depths[first as usize] = 0);
        spread(&mut depths, &firsts, &layout.forward, &labels, control)?;
        let of = vec![UNKNOWN; layout.nodes()];
        let mut ceilings = Self {
            of,
            layout,
            labels,
            members,
            depths,
        };
        ceilings.tighten(control)?;
        Ok(ceilings)
    }

    /// Takes the components in an order that bounds each before any that leads to it.
    fn tighten(&mut self, control: &Control) -> Result<()> {
        for label in 0..self.members.owners() as u32 {
            let members = self.members.of(label);
            let through = |&member: &Node| {
                let onward = self.layout.forward.of(member).iter();
                let outside = onward.filter(|&&next| self.labels[next as usize] != label);
                let beyond = outside.map(|&next| self.of[next as usize] + 1).max();
                self.depths[member as usize] + beyond.unwrap_or(0)
            };
            let most = members.iter().map(through).max().unwrap_or(0);
            let first = &mut self.of[members[0] as usize];
            *first = most.min(*first);
            spread(
                &mut self.of,
                members,
                self.layout.backward(),
                &self.labels,
                control,
            )?;
        }
        Ok(())
    }
}

/// Lowers each value to one more than that of any node with an arc to it and the same label.
fn spread(
    values: &mut [u32],
    starts: &[Node],
    arcs: &Lists<Node>,
    labels: &[u32],
    control: &Control,
) -> Result<()> {
    let valued = starts.iter().map(|&node| (values[node as usize], node));
    let mut waiting: Vec<_> = valued.filter(|&(value, _)| value != UNKNOWN).collect();
    waiting.sort_unstable_by_key(|&start| Reverse(start));
    let (mut level, mut value) = (Vec::new(), 0);
    while !level.is_empty() || !waiting.is_empty() {
        if level.is_empty() {
            value = waiting[waiting.len() - 1].0;
        }
        while let Some((_, node)) = waiting.pop_if(|start| start.0 == value) {
            level.extend((values[node as usize] == value).then_some(node));
        }
        value += 1;
        for node in std::mem::take(&mut level) {
            control.check()?;
            for &next in arcs.of(node) {
                if values[next as usize] > value && labels[next as usize] == labels[node as usize] {
                    values[next as usize] = value;
                    level.push(next);
                }
            }
        }
    }
    Ok(())
}
