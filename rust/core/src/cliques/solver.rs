//! The polynomial of any subset of one bit matrix.
//!
//! A sparse set is peeled: `C(S) = C(S - v) + x C(S & N(v))` for the node `v` of least degree,
//! until [`pivot`] can take what is left. A dense set is first split into the components of its
//! complement, since `C` is their product, and each component's `C` is cached: the branches of a
//! dense set meet the same components again and again.

use num_traits::{One, ToPrimitive, Zero};

use super::cache::Cache;
use super::degrees::{Degrees, Survey};
use super::isa::Isa;
use super::meter::Meter;
use super::pivot;
use super::polynomial::{self, Coefficient};
use super::set::{self, Double, Set, Word};
use crate::Result;

/// Smaller components are quicker to count again than to remember.
const REMEMBERED_FROM: usize = 20;

/// A matrix, and what is known of its subsets.
pub struct Solver<S: Set> {
    rows: Vec<S>,
    cache: Cache<S>,
    small: Box<pivot::Search>,
    /// The result of the last [`count`](Self::count).
    pub found: Vec<S::Count>,
    /// Memory to reuse, which the recursion would otherwise allocate at every level.
    spare_degrees: Vec<Degrees>,
    spare_polynomials: Vec<Vec<S::Count>>,
    /// They take over once 128 nodes remain, and once 64 do.
    double: Option<Box<Solver<Double>>>,
    word: Option<Box<Solver<Word>>>,
}

impl<S: Set> Default for Solver<S> {
    fn default() -> Self {
        Self {
            rows: Vec::new(),
            cache: Cache::default(),
            small: Box::default(),
            found: Vec::new(),
            spare_degrees: Vec::new(),
            spare_polynomials: Vec::new(),
            double: None,
            word: None,
        }
    }
}

impl<S: Set> Solver<S> {
    /// Starts again with `nodes` nodes and no edges, and returns the rows to fill in.
    #[inline(always)]
    pub fn reset(&mut self, nodes: usize) -> &mut [S] {
        self.cache.clear();
        self.rows.clear();
        self.rows.resize(nodes, S::empty(nodes));
        &mut self.rows
    }

    /// Adds an edge, or removes one that is there.
    #[inline(always)]
    pub fn toggle_edge(&mut self, u: usize, v: usize) {
        set::toggle_edge(&mut self.rows, u, v);
        self.cache.clear();
    }

    #[inline(always)]
    pub fn neighbours(&self, node: usize) -> &S {
        &self.rows[node]
    }

    #[inline(always)]
    pub fn first_nodes(&self, count: usize) -> S {
        S::first_nodes(count, self.rows.len())
    }

    #[inline(always)]
    pub fn everyone(&self) -> S {
        self.first_nodes(self.rows.len())
    }

    /// Returns at most the first `terms` coefficients of `C(set)`.
    #[inline(always)]
    pub fn count<I: Isa>(
        &mut self,
        isa: I,
        meter: &mut Meter,
        set: &S,
        terms: usize,
    ) -> Result<&[S::Count]> {
        let mut found = std::mem::take(&mut self.found);
        polynomial::reset(&mut found, terms.min(set.len() + 1));
        self.add(isa, meter, set, &mut found)?;
        self.found = found;
        Ok(&self.found)
    }

    /// Adds `C(set)` to `sum`, as far as that reaches. After an error, `sum` is of no use.
    #[inline(always)]
    pub fn add<I: Isa>(
        &mut self,
        isa: I,
        meter: &mut Meter,
        set: &S,
        sum: &mut [S::Count],
    ) -> Result<()> {
        let nodes = set.len();
        if nodes <= 3 || sum.len() <= 3 {
            self.add_nodes_and_edges(set, nodes, sum);
            return meter.charge(1 + nodes as u64 / 32);
        }
        if nodes <= pivot::CAPACITY {
            return self.add_small(isa, meter, set, nodes, sum);
        }
        self.add_large(isa, meter, set.clone(), sum)
    }

    /// For up to three nodes or three terms. Three nodes have a triangle if they have six ends.
    #[inline(always)]
    fn add_nodes_and_edges(&self, set: &S, nodes: usize, sum: &mut [S::Count]) {
        let mut ends = 0;
        if sum.len() > 2 {
            set.for_each(|node| ends += self.rows[node].shared(set));
        }
        for (total, term) in sum.iter_mut().zip([1, nodes, ends / 2, ends / 6]) {
            total.add_number(term as u128);
        }
    }

    #[inline(always)]
    fn add_small<I: Isa>(
        &mut self,
        isa: I,
        meter: &mut Meter,
        set: &S,
        nodes: usize,
        sum: &mut [S::Count],
    ) -> Result<()> {
        let small = &mut self.small.rows;
        *small = [0; pivot::CAPACITY];
        set.compact(isa, &self.rows, |row, offset, bits| {
            small[row % pivot::CAPACITY] |= (bits as u32) << offset;
        });
        let (found, steps) = self.small.count(isa, nodes, sum.len() - 1);
        sum[0].add_number(1);
        for (total, &term) in sum[1..].iter_mut().zip(&found[..nodes]) {
            total.add_number(term.into());
        }
        meter.charge(steps)
    }

    #[inline]
    fn add_large<I: Isa>(
        &mut self,
        isa: I,
        meter: &mut Meter,
        mut set: S,
        sum: &mut [S::Count],
    ) -> Result<()> {
        isa.vectorize(
            #[inline(always)]
            move || {
                if set.len() <= S::NARROWS_AT {
                    return match S::NARROWS_AT {
                        64 => self
                            .word
                            .get_or_insert_default()
                            .add_from(isa, meter, &self.rows, &set, sum),
                        _ => self
                            .double
                            .get_or_insert_default()
                            .add_from(isa, meter, &self.rows, &set, sum),
                    };
                }
                let mut survey = self.survey(meter, &set)?;
                if !survey.calls_for_split() {
                    let mut degrees = self.spare_degrees.pop().unwrap_or_default();
                    degrees.measure(&self.rows, &set);
                    let fewest = S::NARROWS_AT.max(pivot::CAPACITY);
                    while survey.nodes > fewest && !survey.calls_for_split() {
                        set.toggle(survey.least_node);
                        let inside = set.and(&self.rows[survey.least_node]);
                        meter.charge(1 + survey.nodes as u64 / 32)?;
                        survey = degrees.remove_least(&survey, &inside);
                        self.add(isa, meter, &inside, &mut sum[1..])?;
                    }
                    self.spare_degrees.push(degrees);
                    if survey.nodes == fewest {
                        return self.add(isa, meter, &set, sum);
                    }
                }
                self.add_split(isa, meter, set, &survey, sum)
            },
        )
    }

    #[inline(always)]
    fn survey(&self, meter: &mut Meter, set: &S) -> Result<Survey> {
        meter.charge(1 + (set.len() * set.words().len()) as u64 / 32)?;
        Ok(Survey::of(&self.rows, set))
    }

    /// Does as [`add`](Self::add) for a set of a wider matrix.
    #[inline(always)]
    fn add_from<I: Isa, W: Set>(
        &mut self,
        isa: I,
        meter: &mut Meter,
        rows: &[W],
        set: &W,
        sum: &mut [W::Count],
    ) -> Result<()> {
        meter.charge((set.len() * set.words().len()) as u64 / 16)?;
        let own = self.reset(set.len());
        set.compact(isa, rows, |row, offset, bits| {
            own[row].insert_word(offset, bits)
        });
        let found = self.count(isa, meter, &self.everyone(), sum.len())?;
        for (total, term) in sum
            .iter_mut()
            .zip(found)
            .take_while(|(_, term)| !term.is_zero())
        {
            total.add_number(term.to_u128().expect("the set has at most 128 nodes"));
        }
        Ok(())
    }

    /// Multiplies the polynomials of the components of the set's complement.
    #[inline(always)]
    fn add_split<I: Isa>(
        &mut self,
        isa: I,
        meter: &mut Meter,
        mut rest: S,
        survey: &Survey,
        sum: &mut [S::Count],
    ) -> Result<()> {
        let mut product: Option<Vec<S::Count>> = None;
        let mut least = Some(survey.least_node);
        while rest.len() > survey.pivots {
            let first = match least.take() {
                Some(node) => node,
                None => self.survey(meter, &rest)?.least_node,
            };
            let part = set::take_component(&self.rows, first, &mut rest, survey.pivots);
            let terms = sum.len().min(part.len() + 1);
            let factor = self.solve_component(isa, meter, part, first, terms)?;
            product = Some(match product {
                None => factor,
                Some(earlier) => {
                    meter.charge(S::Count::steps_for(earlier.len() * factor.len()))?;
                    let mut both = self.polynomial();
                    polynomial::multiply(&earlier, &factor, sum.len(), &mut both);
                    self.spare_polynomials.extend([earlier, factor]);
                    both
                }
            });
        }
        let mut product = product.unwrap_or_else(|| {
            let mut one = self.polynomial();
            one.push(One::one());
            one
        });
        meter.charge(S::Count::steps_for(product.len() * (survey.pivots + 2)))?;
        S::Count::times_binomial(&mut product, survey.pivots, sum.len());
        polynomial::add(sum, &product);
        self.spare_polynomials.push(product);
        Ok(())
    }

    /// A polynomial with no terms.
    #[inline(always)]
    fn polynomial(&mut self) -> Vec<S::Count> {
        let mut spare = self.spare_polynomials.pop().unwrap_or_default();
        spare.clear();
        spare
    }

    #[inline(always)]
    fn solve_component<I: Isa>(
        &mut self,
        isa: I,
        meter: &mut Meter,
        part: S,
        least_node: usize,
        terms: usize,
    ) -> Result<Vec<S::Count>> {
        let nodes = part.len();
        let remembered = nodes >= REMEMBERED_FROM;
        let mut found = self.polynomial();
        if remembered && let Some(known) = self.cache.get(&part, terms) {
            found.extend_from_slice(known);
            return Ok(found);
        }
        polynomial::reset(&mut found, terms);
        if nodes <= pivot::CAPACITY.max(S::NARROWS_AT) {
            self.add(isa, meter, &part, &mut found)?;
        } else {
            let mut others = part.clone();
            others.toggle(least_node);
            self.add(
                isa,
                meter,
                &others.and(&self.rows[least_node]),
                &mut found[1..],
            )?;
            self.add(isa, meter, &others, &mut found)?;
        }
        polynomial::trim(&mut found);
        if remembered {
            self.cache.insert(part, terms, &found);
        }
        Ok(found)
    }
}
