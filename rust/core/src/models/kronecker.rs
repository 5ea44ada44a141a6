//! Kronecker graphs in which every cell is its own coin, in time near nodes plus edges.
//!
//! The matrix is the product of three factors: the levels before the middle one, that level, and
//! those after it. The outer two have at most n cells each, so all three can be listed. Each
//! factor's cells are grouped by probability, to within a quarter. One group from each makes a box
//! of nearly equal cells, which is crossed in geometric skips at its highest probability; a cell
//! that is landed on is kept with its share of that. So the sampling is exact, no cell comes twice,
//! and the levels may all differ.
//!
//! Reference: Leskovec et al., JMLR 11, 2010. On skipping: Ramani, Eikmeier and Gleich, arXiv 1709.03438.

use std::cmp::Ordering;

use super::random::Coins;
use super::{Rng, probability, room_for, whole};
use crate::graph::{Edge, Lists, Node};
use crate::{Control, Error, Result};

/// Four classes to each halving. The last takes all under 2^-64, where no box expects a landing.
const CLASSES: u64 = 4 * 64 + 2;

/// One initiator, by rows.
struct Level<'a> {
    side: Node,
    cells: &'a [f64],
}

/// A non-zero cell of a factor, with what it adds to a row and a column of the whole matrix.
#[derive(Clone, Copy, Default)]
struct Cell {
    row: Node,
    column: Node,
    p: f64,
}

/// Cells of like probability, and on one side of the diagonal if the graph is undirected.
struct Group<'a> {
    cells: &'a [Cell],
    side: Ordering,
    highest: f64,
    sum: f64,
}

/// Takes `[directed]`, then for each level, outermost first, its side and its cells by rows.
/// The undirected graph is the upper triangle, without the diagonal.
pub fn sample(values: &[f64], nodes: Node, rng: &mut Rng, control: &Control) -> Result<Vec<Edge>> {
    let (directed, levels) = parse(values, nodes)?;
    let (outer, rest) = levels.split_at(middle(&levels, nodes));
    let (centre, inner) = rest.split_at(rest.len().min(1));
    let factors = [
        tabulate(outer, size(rest), directed, control)?,
        tabulate(centre, size(inner), directed, control)?,
        tabulate(inner, 1, directed, control)?,
    ];
    let [outer, centre, inner] = factors.each_ref().map(groups);
    let (centre, inner) = (&centre, &inner);
    let boxes = outer
        .iter()
        .flat_map(|a| centre.iter().map(move |b| (a, b)))
        .flat_map(|(a, b)| inner.iter().map(move |c| [a, b, c]))
        .filter(|[a, b, c]| directed || a.side.then(b.side).then(c.side).is_lt());

    let mut edges = room_for(boxes.clone().map(|[a, b, c]| a.sum * b.sum * c.sum).sum())?;
    for groups in boxes {
        control.check()?;
        cross(groups, rng, &mut edges, control)?;
    }
    Ok(edges)
}

fn cross(
    groups: [&Group; 3],
    rng: &mut Rng,
    edges: &mut Vec<Edge>,
    control: &Control,
) -> Result<()> {
    let [outer, centre, inner] = groups.map(|group| group.cells);
    let highest = groups[0].highest * groups[1].highest * groups[2].highest;
    let coins = Coins::new(highest);
    let (depth, width) = (centre.len() as u64, inner.len() as u64);
    let total = outer.len() as u64 * depth * width;
    let mut next = 0;
    while let Some(index) = coins.next_head(next, total, rng) {
        control.check()?;
        let line = index / width;
        let a = outer[(line / depth) as usize];
        let b = centre[(line % depth) as usize];
        let c = inner[(index % width) as usize];
        if rng.unit() * highest < a.p * b.p * c.p {
            edges.push([a.row + b.row + c.row, a.column + b.column + c.column]);
        }
        next = index + 1;
    }
    Ok(())
}

fn parse(values: &[f64], nodes: Node) -> Result<(bool, Vec<Level<'_>>)> {
    let mismatch = || Error::Parameter(format!("the initiators do not make {nodes} nodes"));
    let (&directed, mut rest) = values.split_first().ok_or_else(mismatch)?;
    let mut levels = Vec::new();
    let mut product: Node = 1;
    while let Some((&side, tail)) = rest.split_first() {
        let side = u16::try_from(whole(side)?).map_err(|_| mismatch())?;
        let cells;
        (cells, rest) = tail
            .split_at_checked(usize::from(side).pow(2))
            .ok_or_else(mismatch)?;
        cells.iter().try_for_each(|&p| probability(p).map(drop))?;
        let side = Node::from(side);
        product = product.checked_mul(side).ok_or_else(mismatch)?;
        levels.push(Level { side, cells });
    }
    if product != nodes {
        return Err(mismatch());
    }
    Ok((directed != 0.0, levels))
}

fn size(levels: &[Level]) -> Node {
    levels.iter().map(|level| level.side).product()
}

/// The level that leaves at most √nodes rows before it, and at most as many after it.
fn middle(levels: &[Level], nodes: Node) -> usize {
    (1..levels.len())
        .take_while(|&count| size(&levels[..count]) <= nodes.isqrt())
        .count()
}

/// The product of some levels, by side and class. One of its rows spans `stride` of the whole.
fn tabulate(
    levels: &[Level],
    mut stride: Node,
    directed: bool,
    control: &Control,
) -> Result<Lists<Cell>> {
    let mut cells = vec![Cell {
        p: 1.0,
        ..Cell::default()
    }];
    for level in levels.iter().rev() {
        let mut product = Vec::new();
        for (index, &p) in (0..).zip(level.cells).filter(|&(_, &p)| p > 0.0) {
            control.check()?;
            product.extend(cells.iter().map(|cell| Cell {
                row: cell.row + index / level.side * stride,
                column: cell.column + index % level.side * stride,
                p: cell.p * p,
            }));
        }
        cells = product;
        stride *= level.side;
    }
    let keyed = cells.iter().map(|&cell| {
        // A double's exponent and two leading bits, counted down from those of 1.
        let class = ((1f64.to_bits() >> 50) - (cell.p.to_bits() >> 50)).min(CLASSES - 1);
        let side = if directed {
            0
        } else {
            (cell.row.cmp(&cell.column) as i8 + 1) as u64
        };
        ((side * CLASSES + class) as Node, cell)
    });
    Ok(Lists::group(3 * CLASSES as usize, keyed))
}

fn groups(factor: &Lists<Cell>) -> Vec<Group<'_>> {
    (0..factor.owners() as Node)
        .map(|key| factor.of(key))
        .filter(|cells| !cells.is_empty())
        .map(|cells| Group {
            cells,
            side: cells[0].row.cmp(&cells[0].column),
            highest: cells.iter().map(|cell| cell.p).fold(0.0, f64::max),
            sum: cells.iter().map(|cell| cell.p).sum(),
        })
        .collect()
}
