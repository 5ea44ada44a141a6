//! Fits a Kronecker initiator by maximum likelihood.
