//! What every interval shares.

use statrs::distribution::{ContinuousCDF, StudentsT};

/// The 97.5% point of Student's t: a 95% interval reaches so many standard errors either way.
/// With no degrees of freedom it is infinite.
pub fn student_t(degrees: usize) -> f64 {
    // By here the point has settled to four decimals, and far beyond, statrs loses them.
    let degrees = degrees.min(100_000);
    StudentsT::new(0.0, 1.0, degrees as f64).map_or(f64::INFINITY, |t| t.inverse_cdf(0.975))
}

#[cfg(test)]
mod tests {
    use super::student_t;

    #[test]
    fn agrees_with_the_tables() {
        for (degrees, point) in [(1, 12.7062), (4, 2.7764), (31, 2.0395), (1 << 40, 1.96)] {
            assert!((student_t(degrees) - point).abs() < 1e-4, "{degrees}");
        }
        assert_eq!(student_t(0), f64::INFINITY);
    }
}
