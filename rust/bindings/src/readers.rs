//! Bindings for `cliquedb_core::readers`.
//!
//! Python hands over text and arrays in pieces, so it sees Ctrl-C between calls.

use std::fmt::Write;

use cliquedb_core::graph::Node;
use cliquedb_core::readers::{self, Layout, RowKind, Rows, Ticks, TimeFormat, TimeKind, Times};
use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyString, PyTuple};

use crate::arrays::to_array;
use crate::run::to_python;

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("MAX_NODES", readers::MAX_NODES)?;
    module.add("MAX_ROW_BYTES", readers::MAX_ROW_BYTES)?;
    module.add_class::<EdgeReader>()?;
    module.add_class::<Names>()?;
    module.add_class::<TimeColumn>()?;
    module.add_function(wrap_pyfunction!(split_rows, module)?)?;
    module.add_function(wrap_pyfunction!(time_kinds, module)?)
}

/// The first `limit` rows that have fields, each with its line and whether it starts with a mark.
#[pyfunction]
fn split_rows(text: &str, separator: Option<char>, limit: usize) -> Vec<(u64, Vec<String>, bool)> {
    let mut rows = Rows::new(text, ascii(separator), 1);
    let mut found = Vec::new();
    while let Some(kind) = rows.advance().filter(|_| found.len() < limit) {
        if !rows.fields.is_empty() {
            let fields = rows.fields.iter().map(|field| field.to_string());
            found.push((rows.line, fields.collect(), kind == RowKind::Marked));
        }
    }
    found
}

/// For each text: "number", "date" or "text".
#[pyfunction]
fn time_kinds(texts: Vec<PyBackedStr>, time_format: Option<String>) -> Vec<&'static str> {
    let format = format_for(time_format, None);
    let name = |text: &PyBackedStr| match format.kind(text) {
        Some(TimeKind::Number) => "number",
        Some(TimeKind::Date) => "date",
        None => "text",
    };
    texts.iter().map(name).collect()
}

/// The attributes of `cliquedb.readers.layout.Layout` that the rows are read by.
#[derive(FromPyObject)]
struct PyLayout {
    separator: Option<char>,
    ends: [usize; 2],
    time: Vec<usize>,
    dated: bool,
    widths: [usize; 2],
    header: Vec<String>,
    marked_names: bool,
    dimacs: bool,
    first_line: u64,
}

#[pyclass]
struct EdgeReader(Option<readers::EdgeReader>);

#[pymethods]
impl EdgeReader {
    #[new]
    fn new(layout: PyLayout, timed: bool, time_format: Option<String>, skip_bad: bool) -> Self {
        let first_line = layout.first_line;
        let layout = Layout {
            separator: ascii(layout.separator),
            ends: layout.ends,
            time: layout.time,
            time_format: format_for(time_format, layout.separator),
            time_kind: timed.then_some(kind(layout.dated)),
            widths: layout.widths,
            header: layout.header,
            marked_names: layout.marked_names,
            dimacs: layout.dimacs,
            skip_bad_rows: skip_bad,
        };
        Self(Some(readers::EdgeReader::new(layout, first_line)))
    }

    fn feed(&mut self, py: Python<'_>, text: &str) -> PyResult<()> {
        let reader = self.0.as_mut().ok_or_else(finished)?;
        py.detach(|| reader.feed(text)).map_err(to_python)
    }

    fn next_line(&self) -> PyResult<u64> {
        Ok(self.0.as_ref().ok_or_else(finished)?.next_line())
    }

    fn finish<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let reader = self.0.take().ok_or_else(finished)?;
        let (names, edges, times, tally) = py.detach(|| reader.finish()).map_err(to_python)?;
        let times = times.map(|times| times_to_python(py, times)).transpose()?;
        let skipped = [
            ("comment", tally.comment),
            ("header", tally.header),
            ("empty", tally.empty),
            ("bad", tally.bad),
        ];
        let (names, edges) = (Names(names).texts(py), to_array(py, edges)?);
        (names, edges, times, skipped, tally.first_bad).into_pyobject(py)
    }
}

#[pyclass]
struct Names(readers::Names);

#[pymethods]
impl Names {
    #[new]
    fn new() -> Self {
        Self(readers::Names::default())
    }

    fn number_integers<'py>(
        &mut self,
        py: Python<'py>,
        values: PyReadonlyArray1<'py, i64>,
    ) -> PyResult<Bound<'py, PyArray1<Node>>> {
        let mut nodes = Vec::new();
        let numbered = self.0.number_integers(values.as_slice()?, &mut nodes);
        numbered.map_err(to_python)?;
        Ok(PyArray1::from_vec(py, nodes))
    }

    fn number_texts<'py>(
        &mut self,
        py: Python<'py>,
        texts: Vec<PyBackedStr>,
    ) -> PyResult<Bound<'py, PyArray1<Node>>> {
        let mut nodes = Vec::new();
        self.0.number(&texts, &mut nodes).map_err(to_python)?;
        Ok(PyArray1::from_vec(py, nodes))
    }

    fn texts<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<Py<PyAny>>> {
        let text = |name| PyString::new(py, name).into_any().unbind();
        PyArray1::from_iter(py, self.0.iter().map(text))
    }
}

#[pyclass]
struct TimeColumn {
    column: Option<readers::TimeColumn>,
    rows: u64,
}

#[pymethods]
impl TimeColumn {
    #[new]
    fn new(time_format: Option<String>, dated: bool) -> Self {
        let column = readers::TimeColumn::new(format_for(time_format, None), kind(dated), "row");
        Self {
            column: Some(column),
            rows: 0,
        }
    }

    fn push_texts<'py>(
        &mut self,
        py: Python<'py>,
        texts: Vec<PyBackedStr>,
    ) -> PyResult<Bound<'py, PyArray1<bool>>> {
        let read = texts.iter().map(|text| self.push(text));
        Ok(PyArray1::from_vec(py, read.collect::<PyResult<_>>()?))
    }

    /// Reads each float as the shortest decimal that gives it back.
    fn push_floats<'py>(
        &mut self,
        py: Python<'py>,
        values: PyReadonlyArray1<'py, f64>,
    ) -> PyResult<Bound<'py, PyArray1<bool>>> {
        let (values, mut text) = (values.as_array(), String::new());
        let read = values.iter().map(|value| {
            text.clear();
            write!(text, "{value}").expect("a String takes any text");
            self.push(&text)
        });
        Ok(PyArray1::from_vec(py, read.collect::<PyResult<_>>()?))
    }

    fn finish<'py>(&mut self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, u32)> {
        let column = self.column.take().ok_or_else(finished)?;
        times_to_python(py, column.finish().map_err(to_python)?)
    }
}

impl TimeColumn {
    fn push(&mut self, text: &str) -> PyResult<bool> {
        self.rows += 1;
        let column = self.column.as_mut().ok_or_else(finished)?;
        column.push(text, self.rows).map_err(to_python)
    }
}

fn times_to_python(py: Python<'_>, times: Times) -> PyResult<(Bound<'_, PyAny>, u32)> {
    let ticks = match times.ticks {
        Ticks::Narrow(ticks) => PyArray1::from_vec(py, ticks).into_any(),
        Ticks::Wide(ticks) => {
            let integer = |tick: i128| Ok(tick.into_pyobject(py)?.into_any().unbind());
            let integers: PyResult<Vec<Py<PyAny>>> = ticks.into_iter().map(integer).collect();
            PyArray1::from_vec(py, integers?).into_any()
        }
    };
    Ok((ticks, times.decimals))
}

fn ascii(separator: Option<char>) -> Option<u8> {
    separator.filter(char::is_ascii).map(|c| c as u8)
}

fn format_for(given: Option<String>, separator: Option<char>) -> TimeFormat {
    TimeFormat {
        given,
        dotted_thousands: separator == Some(';'),
    }
}

fn kind(dated: bool) -> TimeKind {
    if dated {
        TimeKind::Date
    } else {
        TimeKind::Number
    }
}

fn finished() -> PyErr {
    PyValueError::new_err("finish() was already called")
}
