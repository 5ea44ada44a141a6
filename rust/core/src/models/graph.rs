//! A simple graph that only gains nodes and edges.
//!
//! All adjacency lists live in one arena, in blocks whose sizes are powers of two. A list that fills
//! its block moves to one twice the size and leaves the old one for the next list that needs it. So
//! adding an edge takes constant amortised time, and a graph that is reset keeps all its memory.

use super::Rng;
use crate::graph::{Edge, Node};

const SMALLEST_BLOCK: u32 = 4;

#[derive(Debug, Clone, Copy)]
struct List {
    start: usize,
    len: u32,
    /// How many neighbours have lower numbers than the owner. They come first.
    older: u32,
}

/// A graph whose nodes are numbered by arrival. The default is a single node.
#[derive(Debug, Clone)]
pub struct GrowingGraph {
    nodes: usize,
    lists: Vec<List>,
    arena: Vec<Node>,
    /// Where the vacant blocks start, by the logarithm of their size.
    vacant: [Vec<usize>; 33],
    edges: Vec<Edge>,
}

impl Default for GrowingGraph {
    fn default() -> Self {
        Self::from_edges(1, &[])
    }
}

impl GrowingGraph {
    /// A starting graph, of at least one node. `edges` must have no repeats or loops.
    pub fn from_edges(nodes: usize, edges: &[Edge]) -> Self {
        let mut graph = Self {
            nodes: 0,
            lists: Vec::new(),
            arena: Vec::new(),
            vacant: std::array::from_fn(|_| Vec::new()),
            edges: Vec::with_capacity(edges.len()),
        };
        for _ in 0..nodes.max(1) {
            graph.add_node(&[]);
        }
        edges.iter().for_each(|&[u, v]| graph.link(u, v));
        graph
    }

    /// The number of nodes.
    #[inline]
    pub fn nodes(&self) -> usize {
        self.nodes
    }

    /// The edges in order of arrival. A new node is the first end of those that it brings.
    #[inline]
    pub fn edges(&self) -> &[Edge] {
        &self.edges
    }

    /// A node's number of neighbours.
    #[inline]
    pub fn degree(&self, node: Node) -> u32 {
        self.lists[node as usize].len
    }

    /// A node's neighbours: the [`older`](Self::older), then the [`newer`](Self::newer).
    #[inline]
    pub fn neighbours(&self, node: Node) -> &[Node] {
        let list = self.lists[node as usize];
        &self.arena[list.start..][..list.len as usize]
    }

    /// The neighbours that arrived before a node. Every edge is in just one such list, and a hub's
    /// is short, so these are the lists to read for the edges within a set of nodes.
    #[inline]
    pub fn older(&self, node: Node) -> &[Node] {
        &self.neighbours(node)[..self.lists[node as usize].older as usize]
    }

    /// The neighbours that arrived after a node.
    #[inline]
    pub fn newer(&self, node: Node) -> &[Node] {
        &self.neighbours(node)[self.lists[node as usize].older as usize..]
    }

    /// Whether two nodes are neighbours.
    pub fn has_edge(&self, u: Node, v: Node) -> bool {
        self.older(u.max(v)).contains(&u.min(v))
    }

    /// A uniform node. A large graph grows at the pace of its cache misses, so this also starts to
    /// fetch the lists of the nodes that the next two steps will draw.
    #[inline]
    pub fn uniform_node(&self, rng: &mut Rng) -> Node {
        let [node, next, after_next] = rng.foreseen(self.nodes);
        prefetch(
            self.lists
                .get(next)
                .and_then(|list| self.arena.get(list.start)),
        );
        prefetch(self.lists.get(after_next));
        node as Node
    }

    /// Becomes a copy of `start`, allocating only if it has never been that large.
    pub(super) fn reset(&mut self, start: &Self) {
        self.nodes = start.nodes;
        self.lists.clone_from(&start.lists);
        self.arena.clone_from(&start.arena);
        self.vacant.clone_from(&start.vacant);
        self.edges.clone_from(&start.edges);
    }

    /// Adds a node with edges to `links`, which must be distinct.
    #[inline]
    pub(super) fn add_node(&mut self, links: &[Node]) -> Node {
        let node = self.add_unlisted_node(links);
        let len = links.len() as u32;
        let start = self.take_block(len.max(SMALLEST_BLOCK).next_power_of_two());
        self.arena[start..][..links.len()].copy_from_slice(links);
        let older = len;
        self.lists.push(List { start, len, older });
        links.iter().for_each(|&old| self.append(old, node));
        node
    }

    /// Adds a node and its edges, leaving the adjacency lists out of date.
    #[inline]
    pub(super) fn add_unlisted_node(&mut self, links: &[Node]) -> Node {
        let node = self.nodes as Node;
        self.nodes += 1;
        self.edges.extend(links.iter().map(|&old| [node, old]));
        node
    }

    /// Adds an edge between two distinct nodes that are not yet neighbours.
    pub(super) fn link(&mut self, u: Node, v: Node) {
        self.edges.push([u, v]);
        self.append(u, v);
        self.append(v, u);
        let list = &mut self.lists[u.max(v) as usize];
        self.arena[list.start..].swap(list.older as usize, list.len as usize - 1);
        list.older += 1;
    }

    /// Adds an edge, leaving the adjacency lists out of date.
    #[inline]
    pub(super) fn add_unlisted_link(&mut self, u: Node, v: Node) {
        self.edges.push([u, v]);
    }

    pub(super) fn into_edges(self) -> Vec<Edge> {
        self.edges
    }

    #[inline(always)]
    fn append(&mut self, owner: Node, neighbour: Node) {
        let List { mut start, len, .. } = self.lists[owner as usize];
        if len >= SMALLEST_BLOCK && len.is_power_of_two() {
            start = self.move_to_larger_block(start, len);
        }
        self.arena[start + len as usize] = neighbour;
        let list = &mut self.lists[owner as usize];
        (list.start, list.len) = (start, len + 1);
    }

    fn move_to_larger_block(&mut self, start: usize, len: u32) -> usize {
        let larger = self.take_block(2 * len);
        self.arena.copy_within(start..start + len as usize, larger);
        self.vacant[len.ilog2() as usize].push(start);
        larger
    }

    #[inline]
    fn take_block(&mut self, size: u32) -> usize {
        self.vacant[size.ilog2() as usize].pop().unwrap_or_else(|| {
            let start = self.arena.len();
            self.arena.resize(start + size as usize, 0);
            start
        })
    }
}

#[inline(always)]
fn prefetch<T>(_item: Option<&T>) {
    #[cfg(target_arch = "x86_64")]
    if let Some(item) = _item {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        // SAFETY: every x86-64 has SSE, and a prefetch neither reads nor writes.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(item).cast()) }
    }
}
