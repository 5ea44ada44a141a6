//! Roots whose members are the same but for each other, as the pages of a site or the authors of a
//! paper are. Such roots are nearly always numbered in a row, with their lists in the same order, so
//! only that case is looked for.

use super::counter::{Counter, with_workspace};
use super::counts::Counts;
use super::hubs::Prepared;
use super::order::Neighbour;
use super::polynomial;
use crate::graph::{Lists, Node};

/// Whether the members of `outer` are `inner` and those of `inner`.
#[inline]
pub fn is_nested<T: Neighbour>(later: &Lists<T>, outer: Node, inner: Node) -> bool {
    let [outer, members] = [outer, inner].map(|root| later.of(root).iter().map(|each| each.node()));
    outer.len() == members.len() + 1 && outer.filter(|&node| node != inner).eq(members)
}

impl Counter<'_> {
    /// Adds the cliques of `root` if they follow from those of the root that was counted just
    /// `before`, and says whether they do.
    pub(super) fn count_twin(
        &mut self,
        graph: &Prepared,
        before: Node,
        root: Node,
        counts: &mut Counts,
    ) -> bool {
        let members = graph.later.of(root);
        // The polynomial of one member more must be in the same workspace.
        let is_nested = !matches!(members.len(), 64 | 128) && is_nested(&graph.later, before, root);
        let is_twin =
            self.terms(members.len(), 1) > 3 && (is_nested || graph.later.of(before) == members);
        if is_twin {
            with_workspace!(self, members.len(), |_isa, space| {
                if is_nested {
                    polynomial::divide(&mut space.solver.found);
                }
                counts.add(2, &space.solver.found[1..]);
            });
        }
        is_twin
    }
}
