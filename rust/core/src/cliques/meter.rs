//! Measures work in steps, which are the same on every machine and instruction set.

use crate::{Control, Error, Result};

/// Counts steps, and stops the search when they run out or the user cancels.
pub struct Meter<'a> {
    control: &'a Control,
    pub steps: u64,
    pub ceiling: u64,
}

impl<'a> Meter<'a> {
    pub fn new(control: &'a Control) -> Self {
        Self {
            control,
            steps: 0,
            ceiling: u64::MAX,
        }
    }

    #[inline(always)]
    pub fn charge(&mut self, steps: u64) -> Result<()> {
        self.steps += steps;
        if self.steps > self.ceiling {
            return Err(Error::OutOfSteps);
        }
        self.control.check()
    }
}
