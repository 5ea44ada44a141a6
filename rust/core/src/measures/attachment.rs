//! The attachment ratio: do newcomers prefer the better-linked neighbours of their target?
//!
//! The newcomers of one target are handled together. Each neighbour of the target then costs the
//! lesser of its degree and their number, so hubs do not make the work quadratic.

use rayon::prelude::*;

use super::paths::{Link, before, history};
use crate::graph::{Edge, Lists, Node};
use crate::{Control, Result};

/// Returns, for each node that links to a candidate, the number of its first edge and its ratio,
/// in order of arrival.
///
/// # Errors
/// [`Error::Cancelled`](crate::Error::Cancelled) if `control` was told to stop.
pub fn ratios(nodes: usize, edges: &[Edge], control: &Control) -> Result<Vec<(u32, f64)>> {
    let links = &history(nodes, edges);
    control.begin(nodes as u64);
    let turns = rayon::current_num_threads();
    let found = (0..turns).into_par_iter().map(|turn| {
        let (mut linked_at, mut ratios) = (vec![u32::MAX; nodes], Vec::new());
        for target in (turn as Node..nodes as Node).step_by(turns) {
            ratios.extend(of_target(links, target, &mut linked_at, control)?);
            control.advance(1);
        }
        Ok(ratios)
    });
    let mut ratios = found.collect::<Result<Vec<_>>>()?.concat();
    ratios.sort_unstable_by_key(|ratio| ratio.0);
    Ok(ratios)
}

/// `linked_at` is all `u32::MAX` before and after.
fn of_target(
    links: &Lists<Link>,
    target: Node,
    linked_at: &mut [u32],
    control: &Control,
) -> Result<Vec<(u32, f64)>> {
    let around = links.of(target);
    (around.iter()).for_each(|&(node, edge)| linked_at[node as usize] = edge);
    // For each newcomer: its first edge, and the mean degree of the candidates that it chose.
    let mut chosen_means = Vec::new();
    for &(node, moment) in around.iter().filter(|link| links.of(link.0)[0].1 == link.1) {
        let partners = links.of(node).iter().map(|link| link.0);
        let chosen = partners.filter(|&partner| linked_at[partner as usize] < moment);
        let degrees = chosen.map(|partner| before(links.of(partner), moment).len());
        let (count, sum) = degrees.fold((0, 0), |(count, sum), degree| (count + 1, sum + degree));
        if count > 0 {
            chosen_means.push((moment, sum as f64 / f64::from(count)));
        }
    }
    (around.iter()).for_each(|&(node, _)| linked_at[node as usize] = u32::MAX);

    // How much the sum of all candidates' degrees rises from each newcomer to the next.
    let mut rises = vec![0; chosen_means.len()];
    let first_after = |edge: u32| chosen_means.partition_point(|mean| mean.0 <= edge);
    let last = chosen_means.last().map_or(0, |mean| mean.0);
    for &(candidate, since) in before(around, last) {
        control.check()?;
        let (own, start) = (before(links.of(candidate), last), first_after(since));
        if own.len() < rises.len() - start {
            (own.iter()).for_each(|link| rises[first_after(link.1).max(start)] += 1);
        } else {
            let mut counted = 0;
            for (rise, &(moment, _)) in rises.iter_mut().zip(&chosen_means).skip(start) {
                let more = before(&own[counted..], moment).len();
                *rise += more;
                counted += more;
            }
        }
    }
    let mut sum = 0;
    for ((moment, mean), rise) in chosen_means.iter_mut().zip(rises) {
        sum += rise;
        *mean *= before(around, *moment).len() as f64 / sum as f64;
    }
    Ok(chosen_means)
}
