//! Grows, counts and scores realizations of a model.
