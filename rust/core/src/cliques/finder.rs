//! Finds the edges among a few *members* of a large graph.

use super::hubs::{Hubs, MOST_HUBS, Prepared};
use super::isa::Isa;
use super::order::Neighbour;
use super::set::{self, Set, Word};
use crate::graph::{Lists, Node};
use crate::places::{Places, touch};

/// Hits are handed over in batches of about this many.
const BATCH: usize = 1024;

/// One thread's working space.
pub struct EdgeFinder {
    places: Places,
    /// The same as flags, which take less cache where positions are not needed.
    marks: Vec<bool>,
    /// The members' lists, end to end.
    joined: Vec<Node>,
    /// An edge as its owner's position, the other end's place, and its index in the owner's list.
    hits: Vec<[u32; 3]>,
    /// The members that are hubs, as a set and by number.
    hub_set: [u64; MOST_HUBS / 64],
    hub_numbers: Vec<u16>,
    /// The members in the order of the last matrix made by [`fill`](Self::fill).
    members: Vec<Node>,
}

impl Default for EdgeFinder {
    fn default() -> Self {
        Self {
            places: Places::default(),
            marks: Vec::new(),
            joined: Vec::new(),
            hits: Vec::new(),
            hub_set: [0; MOST_HUBS / 64],
            hub_numbers: Vec::new(),
            members: Vec::new(),
        }
    }
}

impl EdgeFinder {
    /// Calls `found(position, position, list index)` for each edge to a member in the lists of the
    /// first `scanned` members. Returns the length of those lists.
    #[inline(always)]
    pub fn scan<'g, T: Neighbour + 'g>(
        &mut self,
        members: &[impl Neighbour],
        scanned: usize,
        links: impl Fn(Node) -> &'g [T],
        mut found: impl FnMut(usize, usize, usize),
    ) -> usize {
        self.places
            .enter(members.iter().map(|member| member.node()));
        let length = touch(members[..scanned].iter().map(|member| links(member.node())));
        if self.hits.len() < BATCH + members.len() {
            self.hits.resize(BATCH + members.len(), [0; 3]);
        }
        let (places, hits, mut count) = (&self.places, &mut self.hits[..], 0);
        for (position, member) in members[..scanned].iter().enumerate() {
            // Every entry is written and only hits are kept, as a branch here cannot be predicted.
            places.look_up(
                links(member.node()).iter().map(|entry| entry.node()),
                #[inline(always)]
                |index, place| {
                    hits[count] = [position as u32, place, index as u32];
                    count += usize::from(place != 0);
                },
            );
            if count >= BATCH || position + 1 == scanned {
                for &[owner, place, index] in &hits[..std::mem::take(&mut count)] {
                    found(owner as usize, place as usize - 1, index as usize);
                }
            }
        }
        self.places
            .clear(members.iter().map(|member| member.node()));
        length
    }

    /// Counts the edges among the members, which is all that triangles need.
    #[inline(always)]
    pub fn count_edges(&mut self, members: &[Node], Prepared { later, hubs }: &Prepared) -> u64 {
        let used_words = self.set_hubs_apart(members, hubs);
        let mut hub_ends = 0;
        used_words.for_each(
            #[inline(always)]
            |word| {
                let (mask, column) = (std::mem::take(&mut self.hub_set[word]), hubs.column(word));
                for &number in &self.hub_numbers {
                    hub_ends += u64::from((column[usize::from(number)] & mask).count_ones());
                }
            },
        );
        let mut edges = hub_ends / 2;
        if !self.members.is_empty() {
            self.marks.resize(later.owners(), false);
            members
                .iter()
                .for_each(|&member| self.marks[member as usize] = true);
            for &node in later.join(&self.members, &mut self.joined) {
                edges += u64::from(self.marks[node as usize]);
            }
            members
                .iter()
                .for_each(|&member| self.marks[member as usize] = false);
        }
        edges
    }

    /// Notes the hubs among the members, lists the others, and returns the hub set's words in use.
    #[inline(always)]
    fn set_hubs_apart(&mut self, members: &[Node], hubs: &Hubs) -> Word {
        self.members.clear();
        self.hub_numbers.clear();
        let mut used_words = [0];
        for &member in members {
            match hubs.number(member) {
                None => self.members.push(member),
                Some(number) => {
                    self.hub_numbers.push(number as u16);
                    self.hub_set[number / 64] |= 1 << (number % 64);
                    used_words[0] |= 1 << (number / 64);
                }
            }
        }
        used_words
    }

    /// Fills empty `rows` with the edges among the members, which it puts in an order of its own.
    #[inline(always)]
    pub fn fill<I: Isa, S: Set>(
        &mut self,
        isa: I,
        members: &[Node],
        Prepared { later, hubs }: &Prepared,
        rows: &mut [S],
    ) -> &[Node] {
        let used_words = self.set_hubs_apart(members, hubs);
        let mut ordered = std::mem::take(&mut self.members);
        let others = ordered.len();
        // Bits are extracted in the order of the hubs' numbers, so the rows must be in it too.
        self.hub_numbers.clear();
        used_words.for_each(|word| {
            [self.hub_set[word]].for_each(|bit| self.hub_numbers.push((64 * word + bit) as u16));
        });
        ordered.extend(self.hub_numbers.iter().map(|&number| hubs.node(number)));

        let mut offset = others;
        used_words.for_each(
            #[inline(always)]
            |word| {
                let mask = std::mem::take(&mut self.hub_set[word]);
                let (extract, column) = (isa.extractor(mask), hubs.column(word));
                for (row, &number) in rows[others..].iter_mut().zip(&self.hub_numbers) {
                    row.insert_word(offset, extract(column[usize::from(number)]));
                }
                offset += mask.count_ones() as usize;
            },
        );
        if others > 0 && rows.len() < 64 {
            self.scan_into_words(&ordered, others, later, rows);
        } else if others > 0 {
            let link = |u, v, _| set::toggle_edge(rows, u, v);
            self.scan(&ordered, others, |node| later.of(node), link);
        }
        self.members = ordered;
        &self.members
    }

    /// Does as [`scan`](Self::scan) for under 64 members, and gathers each one's hits in a word.
    #[inline(always)]
    fn scan_into_words<S: Set>(
        &mut self,
        members: &[Node],
        scanned: usize,
        later: &Lists<Node>,
        rows: &mut [S],
    ) {
        self.places.enter(members.iter().copied());
        touch(members[..scanned].iter().map(|&member| later.of(member)));
        for (u, &member) in members[..scanned].iter().enumerate() {
            let mut places = 0u64;
            self.places.look_up(
                later.of(member).iter().copied(),
                #[inline(always)]
                |_, place| places |= 1 << (place % 64),
            );
            for (v, row) in rows.iter_mut().enumerate() {
                row.words_mut()[0] |= (places >> 1 >> v & 1) << u;
            }
            rows[u].words_mut()[0] |= places >> 1;
        }
        self.places.clear(members.iter().copied());
    }
}
