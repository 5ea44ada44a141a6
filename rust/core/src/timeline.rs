//! From events to a growing simple graph, in which every snapshot is a prefix of nodes and edges.

use rayon::prelude::*;

use crate::graph::{Edge, Lists, Node};
use crate::{Control, Result};

/// Who arrives when.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Timeline {
    /// The rows that are a pair's first contact, by time and then by row.
    pub first_contacts: Vec<u32>,
    /// The nodes that exist, in order of arrival.
    pub arrivals: Vec<Node>,
    /// The time of each arrival.
    pub arrival_times: Vec<i64>,
}

/// Finds first contacts and arrivals, ignoring direction and loops. There must be fewer than 2^32
/// rows. A node arrives with its first edge, or at its time in `listed` if that is earlier.
///
/// # Errors
/// [`Error::Cancelled`](crate::Error::Cancelled) if `control` was told to stop.
pub fn arrange(
    nodes: usize,
    pairs: &[Edge],
    times: &[i64],
    listed: &[(i64, Node)],
    control: &Control,
) -> Result<Timeline> {
    let first_contacts = first_contacts(nodes, pairs, times, control)?;
    let mut listed = listed.to_vec();
    listed.sort_by_key(|&(time, _)| time);
    let mut listed = listed.into_iter().peekable();

    let (mut arrivals, mut arrival_times) = (Vec::new(), Vec::new());
    let mut present = vec![false; nodes];
    let mut arrive = |(time, node): (i64, Node)| {
        if !std::mem::replace(&mut present[node as usize], true) {
            arrivals.push(node);
            arrival_times.push(time);
        }
    };
    for &row in &first_contacts {
        let (now, [u, v]) = (times[row as usize], pairs[row as usize]);
        std::iter::from_fn(|| listed.next_if(|&(time, _)| time < now)).for_each(&mut arrive);
        arrive((now, u));
        arrive((now, v));
        control.check()?;
    }
    listed.for_each(arrive);
    Ok(Timeline {
        first_contacts,
        arrivals,
        arrival_times,
    })
}

fn first_contacts(
    nodes: usize,
    pairs: &[Edge],
    times: &[i64],
    control: &Control,
) -> Result<Vec<u32>> {
    let mut rows: Vec<u32> = if times.is_sorted() {
        (0..pairs.len() as u32).collect()
    } else {
        let mut timed: Vec<(i64, u32)> = times.iter().copied().zip(0..).collect();
        sort(&mut timed, control)?;
        timed.iter().map(|&(_, row)| row).collect()
    };
    control.check()?;
    let ordered: Vec<Edge> = rows.par_iter().map(|&row| pairs[row as usize]).collect();
    let contacts = control.until_cancelled(&ordered);
    let contacts = Lists::group(
        nodes,
        contacts.map(|(at, &[u, v])| (u.min(v), (u.max(v), at as u32))),
    );
    drop(ordered);
    control.check()?;

    let mut is_first = vec![false; rows.len()];
    let mut last_met_by = vec![Node::MAX; nodes];
    for node in 0..nodes as Node {
        control.check()?;
        for &(other, at) in contacts.of(node) {
            let before = std::mem::replace(&mut last_met_by[other as usize], node);
            is_first[at as usize] = before != node && other != node;
        }
    }
    let mut is_first = is_first.into_iter();
    rows.retain(|_| is_first.next() == Some(true));
    Ok(rows)
}

/// Sorts in parallel, in pieces small enough to be cancelled between.
fn sort(items: &mut [(i64, u32)], control: &Control) -> Result<()> {
    control.check()?;
    if items.len() <= 1 << 16 {
        items.sort_unstable();
        return Ok(());
    }
    let (low, _, high) = items.select_nth_unstable(items.len() / 2);
    let (low, high) = rayon::join(|| sort(low, control), || sort(high, control));
    low.and(high)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pair_takes_its_earliest_time_and_ties_keep_row_order() {
        let pairs = [[2, 0], [1, 0], [0, 1], [4, 4], [1, 2], [0, 2]];
        let times = [40, 20, 10, 5, 35, 35];
        let timeline = arrange(5, &pairs, &times, &[(12, 3), (99, 0)], &Control::default());
        let expected = Timeline {
            first_contacts: vec![2, 4, 5],
            arrivals: vec![0, 1, 3, 2],
            arrival_times: vec![10, 10, 12, 35],
        };
        assert_eq!(timeline.unwrap(), expected);
    }
}
