//! Refuses a table of counts that would not fit in memory, before any of it is made.
//!
//! The longest list of later neighbours bounds a table at no cost, and that settles nearly every
//! case. Otherwise the graph's own counts are taken, which bound those of every row, or those of
//! a sample of its windows.

use super::order::Neighbour;
use super::{Options, count};
use crate::graph::{Edge, Lists, Node};
use crate::{Control, Error, Result};

const GIB: f64 = (1u64 << 30) as f64;
const MOST_BYTES: f64 = 8.0 * GIB;

// What a count takes on its way to Python or the database, with every copy of it.
const LOCAL_BYTES: f64 = 16.0;
const SNAPSHOT_BYTES: f64 = 48.0;
/// A window's count is also held as what it gains and what it loses.
const WINDOW_BYTES: f64 = 2.0 * SNAPSHOT_BYTES;
const EMPTY_WINDOW_BYTES: f64 = 256.0;
/// A count that passes a machine word is an object of its own, and takes this much more.
const WIDE_BYTES: f64 = 256.0;
const BYTES_PER_BIT: f64 = 0.6;
const WORD_BITS: usize = 63;

/// Snapshots are sized in so many stretches, each by its last.
const STRETCHES: usize = 8;
/// Windows are sized by so many of them, evenly spaced.
const SAMPLED_WINDOWS: usize = 64;
const FEWER_WINDOWS: &str = "Take fewer windows, or set --max-k";

/// What a table of local counts has a row for.
#[derive(Clone, Copy)]
pub enum Rows {
    Nodes,
    Edges,
}

/// For each size from 0 up, the bytes that wide counts add to a row that reaches it.
struct Widths(Vec<f64>);

impl Widths {
    fn new(bits_by_size: impl Iterator<Item = f64>) -> Self {
        let running = bits_by_size.scan(0.0, |total, bits| {
            if bits > WORD_BITS as f64 {
                *total += WIDE_BYTES + BYTES_PER_BIT * bits;
            }
            Some(*total)
        });
        Self(running.collect())
    }

    /// As if every root's later neighbours were a clique, as large as any of them.
    fn at_most<T: Neighbour>(later: &Lists<T>, options: Options) -> Self {
        let roots = 0..later.owners() as Node;
        let most = roots.map(|root| later.of(root).len()).max().unwrap_or(0);
        let sizes = options.max_k.unwrap_or(usize::MAX).min(most + 1);
        let (most, roots) = (most.max(1) as f64, later.owners().max(1) as f64);
        Self::new((0..=sizes).map(|k| most.min(k as f64 * most.log2()) + roots.log2()))
    }

    fn counted(nodes: usize, edges: &[Edge], options: Options, control: &Control) -> Result<Self> {
        let counts = count(nodes, edges, options, control)?;
        let bits = |k| counts.get(k).log10() * std::f64::consts::LOG2_10;
        Ok(Self::new((0..=counts.largest()).map(bits)))
    }

    fn sizes(&self) -> usize {
        self.0.len() - 1
    }

    /// The bytes of a row with a cell for every size, and no clique past the size `reach`.
    fn row_bytes(&self, cell_bytes: f64, reach: usize) -> f64 {
        let wide = match reach > WORD_BITS {
            true => self.0[reach.min(self.sizes())],
            false => 0.0,
        };
        cell_bytes * self.sizes() as f64 + wide
    }
}

/// Refuses too large a table of counts per node or per edge.
pub fn check_local<T: Neighbour>(
    rows: Rows,
    later: &Lists<T>,
    edges: &[Edge],
    options: Options,
    control: &Control,
) -> Result<()> {
    let nodes = later.owners();
    let (length, name) = match rows {
        Rows::Nodes => (nodes, "nodes"),
        Rows::Edges => (edges.len(), "edges"),
    };
    let widest = Widths::at_most(later, options).row_bytes(LOCAL_BYTES, usize::MAX);
    if length as f64 * widest <= MOST_BYTES {
        return Ok(());
    }
    // A clique lies within some root's later neighbours, so most rows stay narrow.
    let mut reach = vec![0; nodes];
    for root in 0..nodes as Node {
        let members = later.of(root);
        for node in members.iter().map(|member| member.node()).chain([root]) {
            reach[node as usize] = reach[node as usize].max(members.len() + 1);
        }
    }
    let widths = Widths::counted(nodes, edges, options, control)?;
    let row = |reach| widths.row_bytes(LOCAL_BYTES, reach);
    let edge_reach = |&[u, v]: &Edge| reach[u as usize].min(reach[v as usize]);
    let bytes = match rows {
        Rows::Nodes => reach.iter().copied().map(row).sum(),
        Rows::Edges => edges.iter().map(edge_reach).map(row).sum(),
    };
    require_room(bytes, length, name, "Set --max-k")
}

/// Refuses too large a table of counts at snapshots.
pub fn check_snapshots<T: Neighbour>(
    later: &Lists<T>,
    edges: &[Edge],
    cuts: &[usize],
    options: Options,
    control: &Control,
) -> Result<()> {
    let row = |widths: Widths| widths.row_bytes(SNAPSHOT_BYTES, usize::MAX);
    if cuts.len() as f64 * row(Widths::at_most(later, options)) <= MOST_BYTES {
        return Ok(());
    }
    let mut bytes = 0.0;
    for stretch in cuts.chunks(cuts.len().div_ceil(STRETCHES)) {
        let last = &edges[..stretch[stretch.len() - 1]];
        let widths = Widths::counted(later.owners(), last, options, control)?;
        bytes += stretch.len() as f64 * row(widths);
        let remedy = "Take fewer snapshots, or set --max-k";
        require_room(bytes, cuts.len(), "snapshots", remedy)?;
    }
    Ok(())
}

/// Refuses more windows than there is room for, whatever they hold.
pub fn check_empty_windows(windows: usize) -> Result<()> {
    let bytes = windows as f64 * EMPTY_WINDOW_BYTES;
    require_room(bytes, windows, "windows", "Take fewer windows")
}

/// Refuses too large a table of counts in windows. `graph_of` gives one's nodes and edges.
pub fn check_windows<T: Neighbour>(
    later: &Lists<T>,
    windows: usize,
    graph_of: impl Fn(usize) -> (usize, Vec<Edge>),
    options: Options,
    control: &Control,
) -> Result<()> {
    let row = |widths: Widths| EMPTY_WINDOW_BYTES + widths.row_bytes(WINDOW_BYTES, usize::MAX);
    if windows as f64 * row(Widths::at_most(later, options)) <= MOST_BYTES {
        return Ok(());
    }
    let (mut bytes, step) = (0.0, windows.div_ceil(SAMPLED_WINDOWS));
    for window in (step / 2..windows).step_by(step) {
        let (nodes, edges) = graph_of(window);
        bytes += step as f64 * row(Widths::counted(nodes, &edges, options, control)?);
        require_room(bytes, windows, "windows", FEWER_WINDOWS)?;
    }
    Ok(())
}

fn require_room(bytes: f64, rows: usize, name: &str, remedy: &str) -> Result<()> {
    if bytes <= MOST_BYTES {
        return Ok(());
    }
    let limit = MOST_BYTES / GIB;
    Err(Error::Limit(format!(
        "the counts of every size for {rows} {name} would pass the limit of {limit} GiB. {remedy}."
    )))
}
