//! Every instruction set against brute force and theory.

use num_bigint::BigUint;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use super::*;
use crate::Error;

pub fn random_graph(nodes: u32, density: f64, random: &mut Random) -> Vec<Edge> {
    let pairs = (0..nodes).flat_map(|v| (0..v).map(move |u| [u, v]));
    let mut edges: Vec<Edge> = pairs.filter(|_| random.random_bool(density)).collect();
    edges.shuffle(random);
    edges
}

/// Lists every clique. Entry `k` counts those of size `k`.
pub fn brute_force(nodes: u32, edges: &[Edge]) -> Vec<BigUint> {
    fn extend(size: usize, candidates: &[u32], linked: &[Vec<bool>], counts: &mut Vec<u64>) {
        counts.resize(counts.len().max(size + 1), 0);
        counts[size] += 1;
        for (index, &node) in candidates.iter().enumerate() {
            let mut rest = candidates[..index].to_vec();
            rest.retain(|&other| linked[node as usize][other as usize]);
            extend(size + 1, &rest, linked, counts);
        }
    }
    let mut linked = vec![vec![false; nodes as usize]; nodes as usize];
    for &[u, v] in edges {
        (
            linked[u as usize][v as usize],
            linked[v as usize][u as usize],
        ) = (true, true);
    }
    let mut counts = Vec::new();
    extend(0, &Vec::from_iter(0..nodes), &linked, &mut counts);
    counts.into_iter().map(BigUint::from).collect()
}

pub fn assert_counts(found: &Counts, expected: &[BigUint], options: Options, case: &str) {
    let found: Vec<BigUint> = (2..=found.largest()).map(|k| found.get(k).into()).collect();
    let sizes = options.max_k.map_or(usize::MAX, |max_k| max_k + 1);
    let expected: Vec<BigUint> = expected.iter().take(sizes).skip(2).cloned().collect();
    assert_eq!(found, expected, "{case}, {options:?}");
}

fn every_option() -> impl Iterator<Item = Options> {
    Instructions::available()
        .into_iter()
        .flat_map(|instructions| {
            [None, Some(1), Some(2), Some(3), Some(4), Some(7)].map(|max_k| Options {
                max_k,
                instructions,
            })
        })
}

/// Counts the whole graph as one neighbourhood, so that its size is exactly `nodes`.
fn as_one_set(nodes: u32, edges: &[Edge], counter: &mut Counter) -> Result<Counts> {
    let links = crate::graph::Lists::group(nodes as usize, edges.iter().map(|&[u, v]| (u, v)));
    let mut counts = Counts::default();
    counter.count_among(&Vec::from_iter(0..nodes), |u| links.of(u), 0, &mut counts)?;
    Ok(counts)
}

/// Joins small random graphs by every edge between them. The polynomial is the product of theirs.
fn joined_graph(nodes: u32, random: &mut Random) -> (Vec<Edge>, Vec<BigUint>) {
    let (mut edges, mut product, mut first) = (Vec::new(), vec![BigUint::from(1u8)], 0);
    while first < nodes {
        let size = random.random_range(1..=24).min(nodes - first);
        let part = random_graph(size, 0.85, random);
        let factor = brute_force(size, &part);
        let mut next = vec![BigUint::ZERO; product.len() + factor.len() - 1];
        for (i, a) in product.iter().enumerate() {
            for (j, b) in factor.iter().enumerate() {
                next[i + j] += a * b;
            }
        }
        product = next;
        edges.extend(part.iter().map(|&[u, v]| [first + u, first + v]));
        edges.extend((first..first + size).flat_map(|v| (0..first).map(move |u| [u, v])));
        first += size;
    }
    (edges, product)
}

const AROUND_BOUNDARIES: [u32; 15] = [
    31, 32, 33, 63, 64, 65, 66, 127, 128, 129, 130, 191, 192, 193, 257,
];

#[test]
fn one_set_of_each_size_matches_brute_force() {
    let control = Control::default();
    for nodes in (1..=24).chain(AROUND_BOUNDARIES) {
        let densest = match nodes {
            ..=18 => 1.0,
            19..=33 => 0.85,
            34..=66 => 0.65,
            _ => 0.35,
        };
        for density in [0.0, 0.4 * densest, 0.8 * densest, densest] {
            let edges = random_graph(nodes, density, &mut Random::seed_from_u64(nodes.into()));
            let expected = brute_force(nodes, &edges);
            for options in every_option() {
                let found = as_one_set(nodes, &edges, &mut Counter::new(options, &control));
                let case = format!("{nodes} nodes, density {density}");
                assert_counts(&found.unwrap(), &expected, options, &case);
            }
        }
    }
}

#[test]
fn dense_graphs_match_the_product_of_their_parts() {
    let control = Control::default();
    for nodes in AROUND_BOUNDARIES {
        let (edges, expected) = joined_graph(nodes, &mut Random::seed_from_u64(nodes.into()));
        for options in every_option() {
            let found = count(nodes as usize, &edges, options, &control).unwrap();
            assert_counts(&found, &expected, options, &format!("{nodes} nodes"));
        }
    }
}

/// Its complement is connected, so it needs branching and the cache. A path's k-subsets without
/// neighbours number `C(n - k + 1, k)`.
#[test]
fn complement_of_a_path_matches_theory() {
    let control = Control::default();
    let choose = |n: u32, k| (0..k).fold(BigUint::from(1u8), |c, i| c * (n - i) / (i + 1));
    for nodes in AROUND_BOUNDARIES {
        let edges: Vec<Edge> = (1..nodes)
            .flat_map(|v| (0..v - 1).map(move |u| [u, v]))
            .collect();
        let expected = Vec::from_iter((0..=nodes.div_ceil(2)).map(|k| choose(nodes - k + 1, k)));
        for options in every_option() {
            let found = as_one_set(nodes, &edges, &mut Counter::new(options, &control));
            assert_counts(
                &found.unwrap(),
                &expected,
                options,
                &format!("{nodes} nodes"),
            );
        }
    }
}

#[test]
fn one_pass_matches_a_count_of_each_snapshot() {
    let control = Control::default();
    let dense = [36, 67, 134].map(|nodes| (nodes, None));
    let sparse = [(5, 0.9), (20, 0.8), (70, 0.5), (260, 0.3)].map(|(n, p)| (n, Some(p)));
    for (nodes, density) in sparse.into_iter().chain(dense) {
        let random = &mut Random::seed_from_u64(nodes.into());
        let (edges, fixed) = match density {
            Some(density) => (random_graph(nodes, density, random), 0),
            // Only the last edges come in random order, or the early snapshots would be too hard.
            None => {
                let mut edges = joined_graph(nodes, random).0;
                let fixed = edges.len() - 30;
                edges[fixed..].shuffle(random);
                edges.rotate_left(12);
                (edges, fixed)
            }
        };
        let mut cuts = Vec::from_iter((0..6).map(|_| random.random_range(fixed..=edges.len())));
        cuts.sort_unstable();
        let expected = cuts.iter().map(|&cut| match density {
            Some(_) => brute_force(nodes, &edges[..cut]),
            None => {
                let all =
                    count(nodes as usize, &edges[..cut], Options::default(), &control).unwrap();
                (0..=all.largest()).map(|k| all.get(k).into()).collect()
            }
        });
        let expected: Vec<Vec<BigUint>> = expected.collect();
        for options in every_option() {
            let job = Job::new(nodes as usize, &edges, &cuts, options, &control).unwrap();
            let births = job.finish(&control).unwrap();
            let mut running = Counts::default();
            for (born, expected) in births.iter().zip(&expected) {
                running.absorb(born);
                assert_counts(&running, expected, options, &format!("{nodes} nodes"));
            }
        }
    }
}

#[test]
fn steps_are_the_same_on_every_instruction_set_and_can_be_limited() {
    let control = Control::default();
    let edges = random_graph(70, 0.85, &mut Random::seed_from_u64(1));
    let mut agreed = None;
    for instructions in Instructions::available() {
        let max_k = None;
        let mut counter = Counter::new(
            Options {
                max_k,
                instructions,
            },
            &control,
        );
        as_one_set(70, &edges, &mut counter).unwrap();
        let steps = *agreed.get_or_insert(counter.steps());
        assert_eq!(counter.steps(), steps);
        counter.allow_steps(steps - 1);
        let stopped = as_one_set(70, &edges, &mut counter);
        assert_eq!(stopped.unwrap_err(), Error::OutOfSteps);
        counter.allow_steps(steps);
        assert!(as_one_set(70, &edges, &mut counter).is_ok());
    }
}

#[test]
fn totals_carry_past_128_bits() {
    let mut counts = Counts::default();
    counts.add(2, &[u128::MAX]);
    counts.add(2, &[3u64]);
    assert_eq!(counts.get(2), Count::Large(BigUint::from(u128::MAX) + 3u8));
    assert!((counts.get(2).log10() - 128.0 * 2f64.log10()).abs() < 1e-12);
}

#[test]
fn a_cancelled_count_gives_no_result() {
    let control = Control::default();
    control.cancel();
    let result = count(2, &[[0, 1]], Options::default(), &control);
    assert_eq!(result.unwrap_err(), Error::Cancelled);
}
