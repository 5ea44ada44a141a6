//! Numbers node names in the order in which they are first met.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use crate::graph::Node;
use crate::{Error, Result};

/// The most nodes that a source may have.
pub const MAX_NODES: usize = 200_000_000;

/// Names that are plain integers of this many digits index a table instead of being hashed.
const DIRECT_DIGITS: usize = 7;

/// A name in the hash table. Its first bytes settle most comparisons without a second cache miss.
#[derive(Debug)]
struct Entry {
    start: u64,
    length: u32,
    node: Node,
}

/// Distinct names. They are compared as text, so `007` is not `7`.
#[derive(Debug, Default)]
pub struct Names {
    text: String,
    ends: Vec<usize>,
    /// One more than the node that each small integer names, or 0.
    direct: Vec<Node>,
    hashed: HashTable<Entry>,
    hasher: DefaultHashBuilder,
}

impl Names {
    /// The name's node, which is new if the name is.
    ///
    /// # Errors
    /// [`Error::Limit`] past [`MAX_NODES`] names.
    #[inline]
    pub fn number(&mut self, name: &str) -> Result<Node> {
        let Some(index) = small_integer(name) else {
            return self.number_by_hash(name);
        };
        if index >= self.direct.len() {
            self.direct.resize((index + 1).next_power_of_two(), 0);
        }
        if self.direct[index] == 0 {
            self.direct[index] = self.add(name)? + 1;
        }
        Ok(self.direct[index] - 1)
    }

    /// As [`number`](Self::number), for the name that is this integer in decimal.
    pub fn number_integer(&mut self, value: i64) -> Result<Node> {
        match usize::try_from(value).map(|index| self.direct.get(index)) {
            Ok(Some(&slot)) if slot > 0 => Ok(slot - 1),
            _ => self.number(itoa::Buffer::new().format(value)),
        }
    }

    /// The names, by node.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> {
        (0..self.ends.len()).map(|node| name_of(&self.text, &self.ends, node as Node))
    }

    fn number_by_hash(&mut self, name: &str) -> Result<Node> {
        let start = (name.bytes().take(8)).fold(0, |word, byte| word << 8 | u64::from(byte));
        let length = name.len() as u32;
        let hash = self.hasher.hash_one(name);
        let same = |entry: &Entry| {
            (entry.start, entry.length) == (start, length)
                && (length <= 8 || name_of(&self.text, &self.ends, entry.node) == name)
        };
        if let Some(entry) = self.hashed.find(hash, same) {
            return Ok(entry.node);
        }
        let node = self.add(name)?;
        let rehash = |entry: &Entry| {
            let name = name_of(&self.text, &self.ends, entry.node);
            self.hasher.hash_one(name)
        };
        let entry = Entry {
            start,
            length,
            node,
        };
        self.hashed.insert_unique(hash, entry, rehash);
        Ok(node)
    }

    fn add(&mut self, name: &str) -> Result<Node> {
        if self.ends.len() == MAX_NODES {
            return Err(Error::Limit(format!(
                "more than {MAX_NODES} nodes, which is the limit"
            )));
        }
        self.text.push_str(name);
        self.ends.push(self.text.len());
        Ok(self.ends.len() as Node - 1)
    }
}

fn name_of<'a>(text: &'a str, ends: &[usize], node: Node) -> &'a str {
    let node = node as usize;
    &text[node.checked_sub(1).map_or(0, |before| ends[before])..ends[node]]
}

#[inline]
fn small_integer(name: &str) -> Option<usize> {
    if name.len() > DIRECT_DIGITS || matches!(name.as_bytes(), [b'0', _, ..]) {
        return None;
    }
    super::numbers::digits(name).map(|value| value as usize)
}
