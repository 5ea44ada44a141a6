//! The fit scores, from the logarithms of counts that may pass the range of a double.

use std::f64::consts::LN_10;

/// For each snapshot, the base-10 logarithms of its clique counts from k = 2 to its largest.
pub type Profile = Vec<Vec<f64>>;

/// Which score a search minimises.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Score {
    /// The mean Kullback-Leibler divergence between the distributions of clique sizes.
    Kl,
    /// The root mean square difference of ln(1 + count).
    Counts,
}

/// The terms of one snapshot, or their sums over several.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Scores {
    /// The sum of P ln(P / Q).
    pub kl: f64,
    /// The sum of P ln Q.
    pub log_likelihood: f64,
    /// The mean square difference of ln(1 + count).
    pub squared_error: f64,
    /// The same from k = 3 up, for models that are given their number of edges.
    pub squared_error_3: f64,
}

impl Scores {
    /// Adds `term`, so many times over.
    pub(super) fn plus(self, term: Self, times: f64) -> Self {
        Self {
            kl: self.kl + times * term.kl,
            log_likelihood: self.log_likelihood + times * term.log_likelihood,
            squared_error: self.squared_error + times * term.squared_error,
            squared_error_3: self.squared_error_3 + times * term.squared_error_3,
        }
    }

    /// Turns these sums into a score over so many snapshots.
    pub fn value(&self, score: Score, snapshots: usize) -> f64 {
        match score {
            Score::Kl => self.kl / snapshots as f64,
            Score::Counts => (self.squared_error / snapshots as f64).sqrt(),
        }
    }
}

/// One snapshot's counts, each with 1 added.
#[derive(Debug, Clone)]
pub(super) struct Sizes {
    /// ln(1 + count) from k = 2, and 1 + count relative to the greatest.
    cells: Vec<(f64, f64)>,
    peak: f64,
    /// The relative weight of a size that has no clique.
    absent: f64,
    total: f64,
}

impl Sizes {
    pub fn new(log10_counts: &[f64]) -> Self {
        let smoothed = |log10: &f64| match log10 * LN_10 {
            ln if ln > 0.0 => ln + libm::log1p(libm::exp(-ln)),
            ln => libm::log1p(libm::exp(ln)),
        };
        let mut cells: Vec<_> = log10_counts.iter().map(|c| (smoothed(c), 0.0)).collect();
        let peak = cells.iter().fold(0.0, |peak, cell| cell.0.max(peak));
        for (ln, weight) in &mut cells {
            *weight = libm::exp(*ln - peak);
        }
        Self {
            total: cells.iter().map(|cell| cell.1).sum(),
            absent: libm::exp(-peak),
            cells,
            peak,
        }
    }

    fn cell(&self, index: usize) -> (f64, f64) {
        self.cells.get(index).copied().unwrap_or((0.0, self.absent))
    }

    fn padded_total(&self, width: usize) -> f64 {
        self.total + (width - self.cells.len()) as f64 * self.absent
    }

    /// Scores `model` against these counts, over all sizes up to `largest` at least.
    fn terms(&self, model: &Self, largest: usize) -> Scores {
        let width = (largest.max(2) - 1)
            .max(self.cells.len())
            .max(model.cells.len());
        let total = self.padded_total(width);
        let data_scale = self.peak + libm::log(total);
        let model_scale = model.peak + libm::log(model.padded_total(width));
        let mut sums = Scores::default();
        for index in 0..width {
            let ((data, weight), (model, _)) = (self.cell(index), model.cell(index));
            let (ln_p, ln_q) = (data - data_scale, model - model_scale);
            sums.kl += weight * (ln_p - ln_q);
            sums.log_likelihood += weight * ln_q;
            let square = (data - model) * (data - model);
            sums.squared_error += square;
            sums.squared_error_3 += if index > 0 { square } else { 0.0 };
        }
        Scores {
            // Rounding must not make a term negative, or a partial sum would be no bound.
            kl: (sums.kl / total).max(0.0),
            log_likelihood: sums.log_likelihood / total,
            squared_error: sums.squared_error / width as f64,
            squared_error_3: sums.squared_error_3 / (width - 1).max(1) as f64,
        }
    }
}

/// The snapshots that realizations are scored against.
#[derive(Debug, Clone)]
pub struct Target {
    pub(super) nodes: Vec<usize>,
    pub(super) edges: Vec<usize>,
    sizes: Vec<Sizes>,
    largest: usize,
}

impl Target {
    /// Takes each snapshot's nodes, which must not decrease, its edges and its counts. Every
    /// distribution is padded to the size `largest`.
    pub fn new(nodes: Vec<usize>, edges: Vec<usize>, profile: &Profile, largest: usize) -> Self {
        assert!(nodes.len() == profile.len() && nodes.len() == edges.len() && nodes.is_sorted());
        Self {
            nodes,
            edges,
            sizes: profile.iter().map(|row| Sizes::new(row)).collect(),
            largest,
        }
    }

    /// The number of snapshots.
    pub fn snapshots(&self) -> usize {
        self.nodes.len()
    }

    pub(super) fn terms(&self, snapshot: usize, model: &Sizes) -> Scores {
        self.sizes[snapshot].terms(model, self.largest)
    }
}

/// Scores profiles against each other: entry `[i][j]` is the score of `j` if `i` were the data.
pub fn scores_among(profiles: &[Profile], score: Score) -> Vec<Vec<f64>> {
    let prepare = |profile: &Profile| profile.iter().map(|row| Sizes::new(row)).collect();
    let prepared: Vec<Vec<Sizes>> = profiles.iter().map(prepare).collect();
    let between = |data: &[Sizes], model: &[Sizes]| {
        let largest = data.last().map_or(2, |last| last.cells.len() + 1);
        let terms = data.iter().zip(model).map(|(d, m)| d.terms(m, largest));
        let sums = terms.fold(Scores::default(), |sums, term| sums.plus(term, 1.0));
        sums.value(score, data.len())
    };
    let row = |data: &Vec<Sizes>| prepared.iter().map(|model| between(data, model)).collect();
    prepared.iter().map(row).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sizes(counts: &[f64], scale: f64) -> Sizes {
        let logarithms: Vec<f64> = counts.iter().map(|count| count.log10() + scale).collect();
        Sizes::new(&logarithms)
    }

    #[test]
    fn worked_example() {
        let terms = sizes(&[10.0, 4.0, 1.0], 0.0).terms(&sizes(&[12.0, 3.0], 0.0), 4);
        assert!((terms.kl - 0.036912).abs() < 1e-6);
        assert!((terms.log_likelihood + 0.937821).abs() < 1e-6);
    }

    #[test]
    fn counts_may_pass_the_range_of_a_double() {
        let terms = sizes(&[1.0, 1.0], 500.0).terms(&sizes(&[1.0, 3.0], 900.0), 3);
        assert!((terms.kl - 0.5 * (4.0f64 / 3.0).ln()).abs() < 1e-9);
    }
}
