//! Random network models.
