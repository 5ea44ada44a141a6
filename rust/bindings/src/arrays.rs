//! Edge lists as NumPy arrays of shape (m, 2), without copying.

use cliquedb_core::graph::{Edge, Node};
use numpy::{PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

/// An array argument that holds edges.
pub type EdgeArray<'py> = PyReadonlyArray2<'py, Node>;

/// Borrows a C-ordered array as edges, after checking that every end is below `nodes`.
pub fn as_edges<'a>(array: &'a EdgeArray<'_>, nodes: usize) -> PyResult<&'a [Edge]> {
    if !array.is_c_contiguous() || array.shape()[1] != 2 {
        return Err(PyValueError::new_err(
            "edges must be a C-ordered (m, 2) array",
        ));
    }
    let ends = array.as_slice()?;
    if ends
        .iter()
        .copied()
        .max()
        .is_some_and(|end| end as usize >= nodes)
    {
        return Err(PyValueError::new_err(
            "an edge names a node that does not exist",
        ));
    }
    Ok(ends.as_chunks().0)
}

/// Hands edges over to NumPy.
pub fn to_array(py: Python<'_>, edges: Vec<Edge>) -> PyResult<Bound<'_, PyArray2<Node>>> {
    let rows = edges.len();
    PyArray1::from_vec(py, edges.into_flattened()).reshape([rows, 2])
}
