//! Cliques per node and per edge, and one largest clique.
//!
//! Within a root's matrix, a member `u` lies in `x^2 C(N(u))` of the root's cliques, and an edge
//! between members in `x^3 C(N(u) & N(v))`. All these sets share the solver's cache.

use super::counter::{Counter, with_workspace};
use super::counts::{Counts, Ledger};
use super::hubs::Prepared;
use super::order::{Link, Order};
use super::set::{self, Set};
use super::table::{self, Rows};
use super::{Options, roots};
use crate::graph::{Edge, Lists, Node};
use crate::{Control, Result};

/// For each node, counts the cliques of two or more nodes that hold it.
///
/// # Errors
/// [`Error::Cancelled`](crate::Error::Cancelled) if `control` was told to stop;
/// [`Error::Limit`](crate::Error::Limit) if the counts would take too much memory.
pub fn count_per_node(
    nodes: usize,
    edges: &[Edge],
    options: Options,
    control: &Control,
) -> Result<Vec<Counts>> {
    let graph = Prepared::new(nodes, edges, options, control)?;
    table::check_local(Rows::Nodes, &graph.later, edges, options, control)?;
    roots::fill_ledger(
        nodes,
        &graph.later,
        options,
        control,
        |counter, root, ledger| counter.credit_nodes(&graph, root, ledger),
    )
}

/// For each edge, counts the cliques that hold it. A loop or a repeat gets none.
///
/// # Errors
/// [`Error::Cancelled`](crate::Error::Cancelled) if `control` was told to stop;
/// [`Error::Limit`](crate::Error::Limit) if the counts would take too much memory.
pub fn count_per_edge(
    nodes: usize,
    edges: &[Edge],
    options: Options,
    control: &Control,
) -> Result<Vec<Counts>> {
    let link = |edge: usize, node| Link {
        node,
        tag: edge as u32,
    };
    let later = Order::new(nodes, edges, options).later_neighbours(edges, link, control)?;
    table::check_local(Rows::Edges, &later, edges, options, control)?;
    roots::fill_ledger(
        edges.len(),
        &later,
        options,
        control,
        |counter, root, ledger| counter.credit_edges(&later, root, ledger),
    )
}

/// Returns the nodes of one largest clique, the same on any number of threads, or none if there is
/// no edge.
///
/// # Errors
/// [`Error::Cancelled`](crate::Error::Cancelled) if `control` was told to stop.
pub fn largest_clique(
    nodes: usize,
    edges: &[Edge],
    options: Options,
    control: &Control,
) -> Result<Vec<Node>> {
    let graph = Prepared::new(nodes, edges, options, control)?;
    let later = |node| graph.later.of(node);
    let bests = roots::share_out(&graph.later, control, |roots| {
        let (mut counter, mut counts) = (Counter::new(options, control), Counts::default());
        let mut best = None;
        for root in roots {
            let root = root?;
            if Some((later(root).len() + 1, root)) > best {
                counts.clear();
                counter.count_root(&graph, root, &mut counts)?;
                best = best.max(Some((counts.largest(), root)));
            }
        }
        Ok(best)
    })?;
    let Some((size, root)) = bests.into_iter().max().flatten() else {
        return Ok(Vec::new());
    };

    // Each round finds the clique's next node: one whose later candidates can still complete it.
    let (mut clique, mut candidates) = (vec![root], later(root).to_vec());
    let mut counter = Counter::new(options, control);
    while clique.len() < size {
        candidates.sort_unstable();
        let mut firsts: Vec<(Node, Vec<Node>)> = Vec::new();
        for &node in &candidates {
            let rest = later(node)
                .iter()
                .filter(|n| candidates.binary_search(n).is_ok());
            firsts.push((node, rest.copied().collect()));
        }
        firsts.retain(|(_, rest)| clique.len() + 1 + rest.len() >= size);
        let (mut next, held) = (
            firsts.pop().expect("the count found a clique"),
            clique.len() + 1,
        );
        while let Some(other) = firsts.pop().filter(|_| held < size) {
            let mut counts = Counts::default();
            counter.count_among(&next.1, later, held, &mut counts)?;
            if counts.largest() == size {
                break;
            }
            next = other;
        }
        clique.push(next.0);
        candidates = next.1;
    }
    clique.sort_unstable();
    Ok(clique)
}

impl Counter<'_> {
    fn credit_nodes(&mut self, graph: &Prepared, root: Node, ledger: &mut Ledger) -> Result<()> {
        let members = graph.later.of(root);
        let terms = self.terms(members.len(), 1);
        with_workspace!(self, members.len(), |isa, space| {
            let (solver, meter) = (&mut space.solver, &mut self.meter);
            let ordered = self
                .finder
                .fill(isa, members, graph, solver.reset(members.len()));
            let all = solver.everyone();
            ledger
                .at(root)
                .add(2, &solver.count(isa, meter, &all, terms)?[1..]);
            for (position, &member) in ordered.iter().enumerate() {
                let inside = solver.neighbours(position).to_owned();
                ledger
                    .at(member)
                    .add(2, solver.count(isa, meter, &inside, terms - 1)?);
            }
            Ok(())
        })
    }

    fn credit_edges(&mut self, later: &Lists<Link>, root: Node, ledger: &mut Ledger) -> Result<()> {
        let members = later.of(root);
        let terms = self.terms(members.len(), 1);
        let mut inner = Vec::new();
        self.finder.scan(
            members,
            members.len(),
            |node| later.of(node),
            |u, v, index| {
                inner.push((u, v, later.of(members[u].node)[index].tag));
            },
        );
        with_workspace!(self, members.len(), |isa, space| {
            let (solver, meter) = (&mut space.solver, &mut self.meter);
            let rows = solver.reset(members.len());
            inner
                .iter()
                .for_each(|&(u, v, _)| set::toggle_edge(rows, u, v));
            for (position, member) in members.iter().enumerate() {
                let inside = solver.neighbours(position).to_owned();
                ledger
                    .at(member.tag)
                    .add(2, solver.count(isa, meter, &inside, terms - 1)?);
            }
            for &(u, v, edge) in &inner {
                let common = solver.neighbours(u).and(solver.neighbours(v));
                let found = solver.count(isa, meter, &common, terms.saturating_sub(2))?;
                ledger.at(edge).add(3, found);
            }
            Ok(())
        })
    }
}
