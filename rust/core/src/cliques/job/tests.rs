//! However a job is split, shared out or interrupted, it gives what brute force does.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use super::*;
use crate::cliques::tests::{assert_counts, brute_force, random_graph};

/// Hands out tickets to a second copy, answers them late, and starts again from saves.
fn count_roughly(nodes: u32, edges: &[Edge], cuts: &[usize], options: Options) -> Vec<Counts> {
    let control = Control::default();
    let new = || Job {
        most_steps: 300,
        ..Job::new(nodes as usize, edges, cuts, options, &control).unwrap()
    };
    let (mut job, worker) = (new(), new());
    for round in 0..12 {
        let tickets = Vec::from_iter((0..40).filter_map(|_| job.take(4)));
        for (ticket, tasks) in tickets.into_iter().rev().skip(round % 2) {
            let outcome = worker.work(&tasks, &control).unwrap();
            (0..2).for_each(|_| job.commit(ticket, &outcome).unwrap());
        }
        let saved = job.save().unwrap();
        job = new();
        job.restore(&saved).unwrap();
    }
    assert!(job.restore(b"other bytes").is_err());
    job.finish(&control).unwrap()
}

#[test]
fn split_and_resumed_jobs_match_brute_force() {
    let random = &mut Random::seed_from_u64(1);
    let edges = random_graph(260, 0.45, random);
    let cuts = [edges.len() / 2, edges.len() - 40, edges.len()];
    let expected = cuts.map(|cut| brute_force(260, &edges[..cut]));
    for max_k in [None, Some(5)] {
        let options = Options {
            max_k,
            ..Options::default()
        };
        let whole = count_roughly(260, &edges, &cuts[2..], options);
        assert_counts(&whole[0], &expected[2], options, "the whole");
        let mut running = Counts::default();
        for (born, expected) in count_roughly(260, &edges, &cuts, options)
            .iter()
            .zip(&expected)
        {
            running.absorb(born);
            assert_counts(&running, expected, options, "a snapshot");
        }
    }
}

/// A clique of `c` nodes, joined to all of a random graph, multiplies its polynomial by `(1 + x)^c`.
#[test]
fn twins_match_theory() {
    let (control, random) = (Control::default(), &mut Random::seed_from_u64(2));
    let (others, nodes) = (20, 160);
    let mut edges = random_graph(others, 0.5, random);
    let (mut expected, mut cuts) = (vec![brute_force(others, &edges)], vec![edges.len()]);
    for new in others..nodes {
        edges.extend((0..new).map(|old| [old, new]));
        let before = expected.last().unwrap();
        let term = |k: usize| before.iter().take(k + 1).skip(k.saturating_sub(1)).sum();
        expected.push((0..=before.len()).map(term).collect());
        cuts.push(edges.len());
    }
    for max_k in [None, Some(3), Some(7)] {
        let options = Options {
            max_k,
            ..Options::default()
        };
        let job = Job::new(nodes as usize, &edges, &cuts, options, &control).unwrap();
        let mut running = Counts::default();
        for (born, expected) in job.finish(&control).unwrap().iter().zip(&expected) {
            running.absorb(born);
            assert_counts(&running, expected, options, "a snapshot");
        }
        let mut shuffled = edges.clone();
        shuffled.shuffle(random);
        for edges in [&edges, &shuffled] {
            let whole = crate::cliques::count(nodes as usize, edges, options, &control).unwrap();
            assert_counts(&whole, expected.last().unwrap(), options, "the whole");
        }
    }
}
