//! Clique polynomials, as slices of coefficients from `x^0` up. A slice's length truncates it.

use std::ops::{AddAssign, SubAssign};

use num_bigint::BigUint;
use num_traits::{One, ToPrimitive, Zero};

/// An integer wide enough for every clique count of a set: `n` bits do for `n` nodes.
pub trait Coefficient:
    Clone
    + Ord
    + Zero
    + One
    + ToPrimitive
    + From<u64>
    + for<'a> AddAssign<&'a Self>
    + for<'a> SubAssign<&'a Self>
{
    /// The steps that so many multiplications are charged.
    fn steps_for(products: usize) -> u64;

    /// `self += number`, for a sum that is known to fit.
    fn add_number(&mut self, number: u128);

    /// `self += a * b`.
    fn add_product(&mut self, a: &Self, b: &Self);

    fn add_to(&self, total: &mut BigUint);

    /// Multiplies by `(1 + x)^power`, keeping at most `terms` coefficients.
    #[inline(always)]
    fn times_binomial(polynomial: &mut Vec<Self>, power: usize, terms: usize) {
        for _ in 0..power {
            if polynomial.len() < terms {
                polynomial.push(Self::zero());
            }
            let mut below = Self::zero();
            for term in polynomial.iter_mut() {
                let old = term.clone();
                *term += &below;
                below = old;
            }
        }
    }
}

macro_rules! impl_fixed_width {
    ($($integer:ty),*) => {$(
        impl Coefficient for $integer {
            #[inline(always)]
            fn steps_for(products: usize) -> u64 {
                products as u64 / 32
            }

            #[inline(always)]
            fn add_number(&mut self, number: u128) {
                *self += number as $integer;
            }

            #[inline(always)]
            fn add_product(&mut self, a: &Self, b: &Self) {
                *self += a * b;
            }

            fn add_to(&self, total: &mut BigUint) {
                *total += *self;
            }
        }
    )*};
}

impl_fixed_width!(u64, u128);

impl Coefficient for BigUint {
    fn steps_for(products: usize) -> u64 {
        products as u64
    }

    #[inline(always)]
    fn add_number(&mut self, number: u128) {
        if number > 0 {
            *self += number;
        }
    }

    fn add_product(&mut self, a: &Self, b: &Self) {
        if a.is_one() {
            *self += b;
        } else {
            *self += a * b;
        }
    }

    fn add_to(&self, total: &mut BigUint) {
        *total += self;
    }

    // Linear in `power`, which a large clique makes far greater than the polynomial's length.
    fn times_binomial(polynomial: &mut Vec<Self>, power: usize, terms: usize) {
        let mut binomials = vec![Self::one()];
        for k in 1..terms.min(power + 1) {
            binomials.push(match binomials.get(power - k) {
                Some(mirrored) => mirrored.clone(),
                None => &binomials[k - 1] * (power + 1 - k) / k,
            });
        }
        multiply(&std::mem::take(polynomial), &binomials, terms, polynomial);
    }
}

/// `sum += terms`, as far as both reach.
#[inline(always)]
pub fn add<C: Coefficient>(sum: &mut [C], terms: &[C]) {
    for (total, term) in sum.iter_mut().zip(terms) {
        *total += term;
    }
}

/// `sum -= terms`, as far as both reach. No coefficient may fall below zero.
#[inline(always)]
pub fn subtract<C: Coefficient>(sum: &mut [C], terms: &[C]) {
    for (total, term) in sum.iter_mut().zip(terms) {
        *total -= term;
    }
}

/// Makes `result` the first `terms` coefficients of `a * b`, neither of which may be empty.
#[inline(always)]
pub fn multiply<C: Coefficient>(a: &[C], b: &[C], terms: usize, result: &mut Vec<C>) {
    reset(result, terms.min(a.len() + b.len() - 1));
    let (short, long) = if a.len() < b.len() { (a, b) } else { (b, a) };
    for (shift, factor) in short.iter().enumerate().take(terms) {
        for (total, term) in result[shift..].iter_mut().zip(long) {
            C::add_product(total, factor, term);
        }
    }
}

/// The zero polynomial, with room for `terms` coefficients.
#[inline(always)]
pub fn zeros<C: Coefficient>(terms: usize) -> Vec<C> {
    std::iter::repeat_n(C::zero(), terms).collect()
}

/// Drops trailing zeros.
#[inline(always)]
pub fn trim<C: Coefficient>(polynomial: &mut Vec<C>) {
    while polynomial.last().is_some_and(C::is_zero) {
        polynomial.pop();
    }
}

/// Makes `polynomial` zero, with room for `terms` coefficients.
#[inline(always)]
pub fn reset<C: Coefficient>(polynomial: &mut Vec<C>, terms: usize) {
    polynomial.clear();
    polynomial.resize(terms, C::zero());
}

/// Divides by `1 + x`, which must be a factor of the polynomial before it was truncated.
#[inline(always)]
pub fn divide<C: Coefficient>(polynomial: &mut [C]) {
    let mut below = &C::zero();
    for term in polynomial {
        *term -= below;
        below = term;
    }
}
