//! The ways a computation can fail.

/// Why a computation gave no result. The messages are written for users.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// The [`Control`](crate::Control) was told to stop.
    #[error("cancelled")]
    Cancelled,
    /// A count used up the steps that it was allowed.
    #[error("the work limit was reached")]
    OutOfSteps,
    /// An argument is out of range.
    #[error("{0}")]
    Parameter(String),
    /// The data cannot be read.
    #[error("{0}")]
    Input(String),
    /// The request passes a stated limit.
    #[error("{0}")]
    Limit(String),
}

/// A result that fails with this crate's [`Error`].
pub type Result<T> = std::result::Result<T, Error>;
