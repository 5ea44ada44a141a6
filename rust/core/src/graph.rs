//! Edge lists and flat adjacency lists.

/// A node's number, from 0.
pub type Node = u32;

/// An edge's two ends.
pub type Edge = [Node; 2];

/// One list of items per node, stored back to back.
#[derive(Debug, Clone)]
pub struct Lists<T> {
    starts: Vec<usize>,
    items: Vec<T>,
}

impl<T: Copy + Default> Lists<T> {
    /// Groups `(owner, item)` pairs by owner, keeping their order. `pairs` is walked twice.
    pub fn group(owners: usize, pairs: impl Iterator<Item = (Node, T)> + Clone) -> Self {
        // Shifted by one, so that filling moves each start into its final place.
        let mut starts = vec![0; owners + 2];
        pairs
            .clone()
            .for_each(|(owner, _)| starts[owner as usize + 2] += 1);
        for owner in 2..starts.len() {
            starts[owner] += starts[owner - 1];
        }
        let mut items = vec![T::default(); starts[owners + 1]];
        pairs.for_each(|(owner, item)| {
            let next = &mut starts[owner as usize + 1];
            items[*next] = item;
            *next += 1;
        });
        starts.pop();
        Self { starts, items }
    }

    /// Returns these owners' lists end to end, in `space`.
    ///
    /// Short lists are copied at one width, since a loop over each would end unpredictably.
    #[inline(always)]
    pub fn join<'a>(&self, owners: &[Node], space: &'a mut Vec<T>) -> &'a [T] {
        const SHORT: usize = 16;
        let mut filled = 0;
        for &owner in owners {
            let (list, start) = (self.of(owner), self.starts[owner as usize]);
            if space.len() < filled + list.len() + SHORT {
                space.resize(filled + list.len() + SHORT, T::default());
            }
            match self.items[start..].first_chunk::<SHORT>() {
                Some(chunk) if list.len() <= SHORT => {
                    space[filled..][..SHORT].copy_from_slice(chunk)
                }
                _ => space[filled..][..list.len()].copy_from_slice(list),
            }
            filled += list.len();
        }
        &space[..filled]
    }

    /// Keeps the items for which `keep(owner, item)` holds, visiting them in order.
    pub fn retain(&mut self, mut keep: impl FnMut(Node, T) -> bool) {
        let (mut kept, mut next) = (0, 0);
        for owner in 0..self.owners() {
            while next < self.starts[owner + 1] {
                let item = self.items[next];
                self.items[kept] = item;
                kept += usize::from(keep(owner as Node, item));
                next += 1;
            }
            self.starts[owner + 1] = kept;
        }
        self.items.truncate(kept);
    }
}

impl<T> Lists<T> {
    /// The number of lists.
    pub fn owners(&self) -> usize {
        self.starts.len() - 1
    }

    /// Where one node's list begins among the items.
    #[inline(always)]
    pub fn start(&self, owner: Node) -> &usize {
        &self.starts[owner as usize]
    }

    /// All the lists, end to end.
    #[inline(always)]
    pub fn items(&self) -> &[T] {
        &self.items
    }

    /// One node's list.
    #[inline(always)]
    pub fn of(&self, owner: Node) -> &[T] {
        &self.items[self.starts[owner as usize]..self.starts[owner as usize + 1]]
    }
}

/// Each node's neighbours, in the order of `edges`, which must have no repeats or loops.
pub fn neighbours(nodes: usize, edges: &[Edge]) -> Lists<Node> {
    Lists::group(nodes, edges.iter().flat_map(|&[u, v]| [(u, v), (v, u)]))
}

/// How many of the `nodes` are listed, or have an edge that is not a loop.
pub fn count_present(nodes: usize, edges: &[Edge], listed: &[Node]) -> usize {
    let mut present = vec![false; nodes];
    listed
        .iter()
        .for_each(|&node| present[node as usize] = true);
    for &[u, v] in edges.iter().filter(|[u, v]| u != v) {
        (present[u as usize], present[v as usize]) = (true, true);
    }
    present.into_iter().filter(|&is| is).count()
}
