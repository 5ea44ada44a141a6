//! Numbers node names in the order in which they are first met.

use std::hash::BuildHasher;
use std::hint::black_box;

use hashbrown::{DefaultHashBuilder, HashTable};

use crate::graph::Node;
use crate::{Error, Result};

/// The most nodes that a source may have.
pub const MAX_NODES: usize = 200_000_000;

/// Names that are plain integers of this many digits index a table instead of being hashed.
const DIRECT_DIGITS: usize = 7;

/// Look-ups that wait for memory side by side.
const BATCH: usize = 64;

/// A name of up to 15 bytes and then its length; or a longer name's hash, and then [`LONG`].
/// Most look-ups thus never visit the text, which would be another cache miss.
type Key = [u8; 16];

const LONG: u8 = u8::MAX;

/// Where to look for a name.
#[derive(Clone, Copy)]
enum Place {
    Direct(usize),
    Hashed(Key, u64),
}

/// Distinct names. They are compared as text, so `007` is not `7`.
#[derive(Debug, Default)]
pub struct Names {
    text: String,
    ends: Vec<usize>,
    /// One more than the node that each small integer names, or 0.
    direct: Vec<Node>,
    hashed: HashTable<(Key, Node)>,
    hasher: DefaultHashBuilder,
}

impl Names {
    /// Appends each name's node, which is new if the name is, to `nodes`.
    ///
    /// # Errors
    /// [`Error::Limit`] past [`MAX_NODES`] names.
    pub fn number(&mut self, names: &[impl AsRef<str>], nodes: &mut Vec<Node>) -> Result<()> {
        let mut places = Vec::with_capacity(BATCH);
        for batch in names.chunks(BATCH) {
            places.clear();
            places.extend(batch.iter().map(|name| self.place(name.as_ref())));
            // A loop this short lets the cache misses overlap, and the next one finds all loaded.
            for place in &places {
                match *place {
                    Place::Direct(index) => black_box(self.direct.get(index).copied()),
                    Place::Hashed(_, hash) => {
                        black_box(self.hashed.iter_hash(hash).next().map(|entry| entry.1))
                    }
                };
            }
            for (name, &place) in batch.iter().zip(&places) {
                nodes.push(match place {
                    Place::Direct(index) => self.by_index(name.as_ref(), index)?,
                    Place::Hashed(key, hash) => self.by_hash(name.as_ref(), key, hash)?,
                });
            }
        }
        Ok(())
    }

    /// As [`number`](Self::number), for the names that are these integers in decimal.
    pub fn number_integers(&mut self, values: &[i64], nodes: &mut Vec<Node>) -> Result<()> {
        for batch in values.chunks(BATCH) {
            let known = |&value: &i64| self.direct.get(usize::try_from(value).ok()?).copied();
            let slots = batch.iter().map(|value| known(value).unwrap_or(0));
            if slots.clone().min() > Some(0) {
                nodes.extend(slots.map(|slot| slot - 1));
            } else {
                let mut buffers = [itoa::Buffer::new(); BATCH];
                let texts = buffers.iter_mut().zip(batch);
                let texts: Vec<_> = texts.map(|(buffer, &value)| buffer.format(value)).collect();
                self.number(&texts, nodes)?;
            }
        }
        Ok(())
    }

    /// The names, by node.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> {
        (0..self.ends.len()).map(|node| self.name(node))
    }

    fn name(&self, node: usize) -> &str {
        &self.text[node.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[node]]
    }

    #[inline]
    fn place(&self, name: &str) -> Place {
        if let Some(index) = small_integer(name) {
            return Place::Direct(index);
        }
        let word = match name.len() {
            ..16 => {
                let bytes = name.bytes().fold(0, |word, b| word << 8 | u128::from(b));
                bytes | (name.len() as u128) << 120
            }
            _ => u128::from(self.hasher.hash_one(name)) | u128::from(LONG) << 120,
        };
        Place::Hashed(word.to_le_bytes(), self.hasher.hash_one(word))
    }

    #[inline]
    fn by_index(&mut self, name: &str, index: usize) -> Result<Node> {
        if index >= self.direct.len() {
            self.direct.resize((index + 1).next_power_of_two(), 0);
        }
        if self.direct[index] == 0 {
            self.direct[index] = self.add(name)? + 1;
        }
        Ok(self.direct[index] - 1)
    }

    #[inline]
    fn by_hash(&mut self, name: &str, key: Key, hash: u64) -> Result<Node> {
        let same = |&(other, node): &(Key, Node)| {
            other == key && (key[15] != LONG || self.name(node as usize) == name)
        };
        if let Some(&(_, node)) = self.hashed.find(hash, same) {
            return Ok(node);
        }
        let node = self.add(name)?;
        let rehash = |&(key, _): &(Key, Node)| self.hasher.hash_one(u128::from_le_bytes(key));
        self.hashed.insert_unique(hash, (key, node), rehash);
        Ok(node)
    }

    fn add(&mut self, name: &str) -> Result<Node> {
        if self.ends.len() == MAX_NODES {
            return Err(Error::Limit(format!(
                "more than {MAX_NODES} nodes, which is the limit."
            )));
        }
        self.text.push_str(name);
        self.ends.push(self.text.len());
        Ok(self.ends.len() as Node - 1)
    }
}

#[inline]
fn small_integer(name: &str) -> Option<usize> {
    if name.len() > DIRECT_DIGITS || matches!(name.as_bytes(), [b'0', _, ..]) {
        return None;
    }
    super::numbers::digits(name).map(|value| value as usize)
}
