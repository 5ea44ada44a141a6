//! Finds a few nodes in many adjacency lists, with few waits for memory.

use crate::graph::Node;

/// Reads a little of every list, so that their cache misses overlap. Returns their total length.
#[inline(always)]
pub fn touch<'g, T: Copy + 'g>(lists: impl Iterator<Item = &'g [T]>) -> usize {
    const CACHE_LINE: usize = 64;
    let mut length = 0;
    for list in lists {
        for &entry in list.iter().step_by(CACHE_LINE / size_of::<T>()) {
            std::hint::black_box(entry);
        }
        length += list.len();
    }
    length
}

/// The places, from 1, of a few members among the nodes of a graph. Any other node has 0.
pub struct Places {
    by_node: Vec<u32>,
    /// Whether a member has these low bits. In a large graph, this spares most trips to memory.
    sieve: Box<[bool; Self::SIEVE]>,
}

impl Default for Places {
    fn default() -> Self {
        Self {
            by_node: Vec::new(),
            sieve: Box::new([false; Self::SIEVE]),
        }
    }
}

impl Places {
    const SIEVE: usize = 1 << 14;
    /// The places of so many nodes stay in the cache.
    const CACHED: usize = 1 << 19;

    /// Numbers the members in order.
    #[inline(always)]
    pub fn enter(&mut self, members: impl Iterator<Item = Node>) {
        for (place, node) in (1..).zip(members) {
            if self.by_node.len() <= node as usize {
                self.by_node.resize(node as usize + 1, 0);
            }
            self.by_node[node as usize] = place;
            self.sieve[node as usize % Self::SIEVE] = true;
        }
    }

    /// Forgets the members that were entered.
    #[inline(always)]
    pub fn clear(&mut self, members: impl Iterator<Item = Node>) {
        for node in members {
            self.by_node[node as usize] = 0;
            self.sieve[node as usize % Self::SIEVE] = false;
        }
    }

    /// Calls `visit(index, place)` for every member among `nodes`, and perhaps for others.
    #[inline(always)]
    pub fn look_up(&self, nodes: impl Iterator<Item = Node>, mut visit: impl FnMut(usize, u32)) {
        let (by_node, sieve) = (&self.by_node[..], &*self.sieve);
        let place = |node: Node| by_node.get(node as usize).copied().unwrap_or(0);
        if by_node.len() <= Self::CACHED {
            for (index, node) in nodes.enumerate() {
                visit(index, place(node));
            }
        } else {
            for (index, node) in nodes.enumerate() {
                if sieve[node as usize % Self::SIEVE] {
                    visit(index, place(node));
                }
            }
        }
    }
}
