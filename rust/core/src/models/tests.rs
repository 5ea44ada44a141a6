use super::lpam::Lpam;
use super::*;

fn chances(degrees: &[u32], p: f64, r: f64, proportional: bool) -> Vec<f64> {
    let chance = Lpam::new(p, r, proportional).chance(degrees);
    degrees.iter().map(|&degree| chance(degree)).collect()
}

/// The paper's rule: hand each excess to the other neighbours until none is left. In proportion,
/// the shares follow the present probabilities.
fn iterated(degrees: &[u32], p: f64, r: f64, proportional: bool) -> Vec<f64> {
    let cap = p + (1.0 - p) * r;
    let mean = f64::from(degrees.iter().sum::<u32>()) / degrees.len() as f64;
    let mut q: Vec<f64> = degrees.iter().map(|&k| p * f64::from(k) / mean).collect();
    loop {
        let over = (0..q.len()).max_by(|&i, &j| q[i].total_cmp(&q[j])).unwrap();
        let excess = q[over] - cap;
        if excess < 1e-13 {
            return q;
        }
        let weight = |value: f64| if proportional { value } else { 1.0 };
        let others = q.iter().map(|&value| weight(value)).sum::<f64>() - weight(q[over]);
        q.iter_mut()
            .for_each(|value| *value += excess * weight(*value) / others);
        q[over] = cap;
    }
}

fn assert_close(found: &[f64], expected: &[f64], tolerance: f64) {
    let close = found
        .iter()
        .zip(expected)
        .all(|(a, b)| (a - b).abs() < tolerance);
    assert!(close, "found {found:?}, expected {expected:?}");
}

#[test]
fn lpam_gives_the_worked_values() {
    let degrees = [1, 1, 2, 8, 20];
    let equal = [0.307292, 0.307292, 0.385417, 0.75, 0.75];
    assert_close(&chances(&degrees, 0.5, 0.5, false), &equal, 1e-6);
    let proportional = [0.25, 0.25, 0.5, 0.75, 0.75];
    assert_close(&chances(&degrees, 0.5, 0.5, true), &proportional, 1e-12);
}

#[test]
fn lpam_closed_form_equals_the_iteration() {
    let mut rng = Rng::new(1);
    for case in 0..4000 {
        let degrees: Vec<u32> = (0..1 + rng.below(9))
            .map(|_| (1.0 / (rng.unit() + 0.002)).ceil() as u32)
            .collect();
        let [p, r] = [(); 2].map(|()| rng.below(21) as f64 / 20.0);
        let proportional = case % 2 == 1;
        let found = chances(&degrees, p, r, proportional);
        assert_close(&found, &iterated(&degrees, p, r, proportional), 1e-9);
    }
}

/// Node 0 and its neighbours 1, 2, ..., which have leaves enough to give them these degrees.
fn hub_with_neighbours(degrees: &[u32]) -> GrowingGraph {
    let mut edges: Vec<Edge> = (1..=degrees.len() as Node).map(|v| [v, 0]).collect();
    for (neighbour, &degree) in (1..).zip(degrees) {
        for _ in 1..degree {
            edges.push([edges.len() as Node + 1, neighbour]);
        }
    }
    GrowingGraph::from_edges(edges.len() + 1, &edges)
}

/// The largest gap, in standard errors, between how often the hub's neighbours are linked when it is
/// the target and how often they should be.
fn worst_gap(name: &str, values: &[f64], degrees: &[u32], expected: &[f64]) -> f64 {
    let graph = hub_with_neighbours(degrees);
    let mut model = growth_model(name, values).unwrap();
    let (mut rng, mut links) = (Rng::new(2), Links::default());
    let mut linked = vec![0.0; degrees.len() + 1];
    while linked[0] < 100_000.0 {
        links.clear(graph.nodes());
        model.propose(&graph, &mut rng, &mut links);
        if links.chosen[0] == 0 {
            links.chosen.iter().for_each(|&v| linked[v as usize] += 1.0);
        }
    }
    let trials: f64 = linked[0];
    let gap = |(hits, q): (&f64, &f64)| (hits - trials * q).abs() / (trials * q * (1.0 - q)).sqrt();
    linked[1..]
        .iter()
        .zip(expected)
        .map(gap)
        .fold(0.0, f64::max)
}

#[test]
fn lpam_links_each_neighbour_with_its_own_probability() {
    let degrees = [1, 1, 2, 8, 20];
    for spread in [0.0, 1.0] {
        let expected = iterated(&degrees, 0.5, 0.5, spread == 1.0);
        let gap = |p, r| worst_gap("lpam", &[p, r, spread], &degrees, &expected);
        assert!(gap(0.5, 0.5) < 4.0);
        assert!(gap(0.515, 0.5) > 4.0);
        assert!(gap(0.5, 0.515) > 4.0);
    }
}

#[test]
fn copying_skips_along_a_hub_without_bias() {
    let gap = |p| worst_gap("copying", &[p], &[1; 20], &[0.1; 20]);
    assert!(gap(0.1) < 4.0);
    assert!(gap(0.103) > 4.0);
}

const GROWTH_MODELS: [(&str, &[f64]); 5] = [
    ("copying", &[0.5]),
    ("lpam", &[0.45, 0.9, 0.0]),
    ("lpam-links", &[0.2, 0.5, 0.4, 0.0]),
    ("forest-fire", &[0.4, 0.3]),
    ("barabasi-albert", &[3.0]),
];

/// Checks every list against the edges, which must make a simple graph.
fn assert_consistent(graph: &GrowingGraph) {
    let mut expected = vec![std::collections::BTreeSet::new(); graph.nodes()];
    for &[u, v] in graph.edges() {
        assert!(expected[u as usize].insert(v) && expected[v as usize].insert(u));
    }
    for (node, expected) in (0..).zip(expected) {
        let mut listed = graph.neighbours(node).to_vec();
        listed.sort_unstable();
        assert!(listed.iter().eq(&expected));
        assert!(graph.older(node).iter().all(|&other| other < node));
        assert!(graph.newer(node).iter().all(|&other| other > node));
    }
}

fn step_to(run: &mut Realization, nodes: usize) {
    while run.graph().nodes() < nodes {
        run.step();
    }
}

#[test]
fn a_restarted_run_steps_through_the_network_that_is_generated_whole() {
    let start = GrowingGraph::default();
    let mut run = Realization::new(growth_model("copying", &[0.9]).unwrap(), 0, &start);
    step_to(&mut run, 700);
    for (name, values) in GROWTH_MODELS {
        run.restart(growth_model(name, values).unwrap(), 5, &start);
        step_to(&mut run, 500);
        assert_consistent(run.graph());
        let whole = generate(name, values, 500, 5, usize::MAX, &Control::default());
        assert_eq!(run.graph().edges(), whole.unwrap(), "{name}");
    }
}

#[test]
fn a_scheduled_run_steps_through_the_network_that_is_generated_whole() {
    let values = [5.0, 0.5, 2.0, 0.2, 0.5, 0.0, 1.0, 30.0, 40.0, 30.0, 435.0];
    let model = growth_model("active-core", &values).unwrap();
    let mut run = Realization::new(model, 5, &GrowingGraph::default());
    assert!(run.is_scheduled());
    while run.graph().edges().len() < 435 {
        run.step();
    }
    assert_consistent(run.graph());
    assert_eq!(run.step(), Step::Node(30));
    let whole = generate("active-core", &values, 30, 5, 435, &Control::default());
    assert_eq!(run.graph().edges(), whole.unwrap());
}

#[test]
fn a_restarted_run_stays_in_its_memory() {
    let (start, model) = (GrowingGraph::default(), || {
        growth_model("copying", &[0.5]).unwrap()
    });
    let places = |graph: &GrowingGraph| (graph.edges().as_ptr(), graph.neighbours(0).as_ptr());
    let mut run = Realization::new(model(), 3, &start);
    step_to(&mut run, 2000);
    let before = places(run.graph());
    run.restart(model(), 3, &start);
    assert_eq!(run.graph().edges().as_ptr(), before.0);
    step_to(&mut run, 2000);
    assert_eq!(places(run.graph()), before);
}

#[test]
fn every_growth_model_builds_on_a_starting_graph() {
    // In no order, and node 5 is isolated.
    let edges = [[3, 4], [0, 4], [2, 1], [4, 1], [0, 1], [4, 2], [6, 4]];
    let start = GrowingGraph::from_edges(7, &edges);
    assert_consistent(&start);
    for (name, values) in GROWTH_MODELS {
        let mut run = Realization::new(growth_model(name, values).unwrap(), 1, &start);
        assert_eq!(run.step(), Step::Node(7));
        step_to(&mut run, 300);
        assert_consistent(run.graph());
        assert_eq!(run.graph().edges()[..edges.len()], edges);
    }
}

/// Links a uniform pair of old nodes half the time, and otherwise copies.
struct WithShortcuts(Box<dyn Growth>);

impl Growth for WithShortcuts {
    fn propose(&mut self, graph: &GrowingGraph, rng: &mut Rng, links: &mut Links) -> Proposal {
        let [u, v] = [(); 2].map(|()| rng.below(graph.nodes()) as Node);
        if rng.coin(0.5) && u != v && !graph.has_edge(u, v) {
            return Proposal::Link(u, v);
        }
        self.0.propose(graph, rng, links)
    }
}

#[test]
fn steps_between_old_nodes_account_for_every_triangle() {
    let model = WithShortcuts(growth_model("copying", &[0.5]).unwrap());
    let mut run = Realization::new(Box::new(model), 1, &GrowingGraph::default());
    let common = |graph: &GrowingGraph, u, v| {
        let shared = |w: &&Node| graph.neighbours(v).contains(w);
        graph.neighbours(u).iter().filter(shared).count()
    };
    let (mut triangles, mut shortcuts) = (0, 0);
    while run.graph().nodes() < 200 {
        let (step, graph) = (run.step(), run.graph());
        match step {
            Step::Node(new) => {
                let ends = graph.neighbours(new).iter().map(|&v| common(graph, new, v));
                triangles += ends.sum::<usize>() / 2;
            }
            Step::Link(u, v) => {
                assert_eq!(graph.edges().last(), Some(&[u, v]));
                triangles += common(graph, u, v);
                shortcuts += 1;
            }
        }
    }
    let graph = run.graph();
    assert_consistent(graph);
    assert!(shortcuts > 100);
    let sides: usize = graph
        .edges()
        .iter()
        .map(|&[u, v]| common(graph, u, v))
        .sum();
    assert_eq!(3 * triangles, sides);
}

#[test]
fn the_registry_refuses_what_it_cannot_build() {
    for (name, values) in [
        ("nothing", &[0.5][..]),
        ("gnp", &[0.5]),
        ("copying", &[]),
        ("copying", &[f64::NAN]),
        ("barabasi-albert", &[1.5]),
        ("active-core", &[0.0, 0.5, 2.0, 0.2, 0.5, 5.0, 1.0]),
        ("active-core", &[5.0, 0.5, 2.0, 0.2, 0.5, 5.0, 1.0, 9.0]),
    ] {
        assert!(
            matches!(growth_model(name, values), Err(Error::Parameter(_))),
            "{name}"
        );
    }
}

#[test]
fn every_model_stops_when_told() {
    let control = Control::default();
    control.cancel();
    let fixed: [(&str, &[f64]); 4] = [
        ("gnp", &[0.5]),
        ("gnm", &[50.0]),
        ("watts-strogatz", &[2.0, 0.5]),
        ("kronecker", &[1.0, 2.0, 1.0, 1.0, 1.0, 1.0]),
    ];
    for (name, values) in GROWTH_MODELS.into_iter().chain(fixed) {
        let nodes = if name == "kronecker" { 2 } else { 64 };
        assert_eq!(
            generate(name, values, nodes, 1, 1000, &control),
            Err(Error::Cancelled)
        );
    }
}
