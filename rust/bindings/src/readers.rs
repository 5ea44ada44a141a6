//! Bindings for `cliquedb_core::readers`.
//!
//! Python hands over text and arrays in pieces, so it sees Ctrl-C between calls.

use std::fmt::Write;

use cliquedb_core::graph::Node;
use cliquedb_core::readers::{
    self, Cells, Layout, RowKind, Rows, Ticks, TimeFormat, TimeKind, Times,
};
use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyString, PyTuple};

use crate::run::to_python;

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("MAX_NODES", readers::MAX_NODES)?;
    module.add("MAX_ROW_BYTES", readers::MAX_ROW_BYTES)?;
    module.add_class::<RowReader>()?;
    module.add_class::<Names>()?;
    module.add_class::<TimeColumn>()?;
    module.add_function(wrap_pyfunction!(signs, module)?)?;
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

/// For each text: "number", "date", "clock" or "text".
#[pyfunction]
fn time_kinds(texts: Vec<PyBackedStr>, time_format: Option<String>) -> Vec<&'static str> {
    let format = format_for(time_format, None);
    let name = |text: &PyBackedStr| match format.kind(text) {
        Some(TimeKind::Number) => "number",
        Some(TimeKind::Date) => "date",
        Some(TimeKind::Clock) => "clock",
        None => "text",
    };
    texts.iter().map(name).collect()
}

#[pyfunction]
fn signs(py: Python<'_>, texts: Vec<PyBackedStr>) -> Bound<'_, PyArray1<i8>> {
    PyArray1::from_iter(py, texts.iter().map(|text| readers::sign(text)))
}

/// `cliquedb.readers.text.RowLayout`.
#[derive(FromPyObject)]
struct PyLayout {
    separator: Option<char>,
    first_line: u64,
    ends: [usize; 2],
    time: Vec<usize>,
    time_format: Option<String>,
    time_kind: Option<String>,
    weight: Option<usize>,
    columns: Option<Vec<usize>>,
    widths: [usize; 2],
    header: Vec<String>,
    missing: Vec<String>,
    marked_names: bool,
    exact_names: bool,
    dimacs: bool,
}

#[pyclass]
struct RowReader(Option<readers::RowReader>);

#[pymethods]
impl RowReader {
    #[new]
    fn new(layout: PyLayout) -> Self {
        Self(Some(readers::RowReader::new(Layout {
            separator: ascii(layout.separator),
            first_line: layout.first_line,
            ends: layout.ends,
            time: layout.time,
            time_format: format_for(layout.time_format, layout.separator),
            time_kind: layout.time_kind.as_deref().map(kind),
            weight: layout.weight,
            cells: match layout.columns {
                None => Cells::Edge,
                Some(columns) if columns.is_empty() => Cells::All,
                Some(columns) => Cells::Columns(columns),
            },
            widths: layout.widths,
            header: layout.header,
            missing: layout.missing,
            marked_names: layout.marked_names,
            exact_names: layout.exact_names,
            dimacs: layout.dimacs,
        })))
    }

    /// Returns the number of the next line, the bad rows so far, and the first of them.
    fn feed(&mut self, py: Python<'_>, text: &str) -> PyResult<(u64, u64, Option<String>)> {
        let reader = self.0.as_mut().ok_or_else(finished)?;
        py.detach(|| reader.feed(text)).map_err(to_python)?;
        let tally = &reader.found.tally;
        Ok((reader.next_line(), tally.bad, tally.first_bad.clone()))
    }

    /// Hands over the cells that have been collected since the last call.
    fn take_cells<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<Node>>> {
        let reader = self.0.as_mut().ok_or_else(finished)?;
        Ok(PyArray1::from_vec(
            py,
            std::mem::take(&mut reader.found.cells),
        ))
    }

    /// Returns the fields of `cliquedb.readers.text.Found`.
    fn finish<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let reader = self.0.take().ok_or_else(finished)?;
        let found = py.detach(|| reader.finish()).map_err(to_python)?;
        let times = found.times.map(|times| times_to_python(py, times));
        let skipped = [
            ("comment", found.tally.comment),
            ("header", found.tally.header),
            ("empty", found.tally.empty),
            ("bad", found.tally.bad),
        ];
        (
            Names(found.names).texts(py),
            PyArray1::from_vec(py, found.cells),
            times.transpose()?,
            PyArray1::from_vec(py, found.signs),
            PyArray1::from_vec(py, found.lines),
            PyArray1::from_vec(py, found.widths),
            skipped,
            found.tally.first_bad,
        )
            .into_pyobject(py)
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
    fn new(time_format: Option<String>, time_kind: &str, separator: Option<char>) -> Self {
        let format = format_for(time_format, separator);
        let column = readers::TimeColumn::new(format, kind(time_kind), "row");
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

fn kind(name: &str) -> TimeKind {
    match name {
        "date" => TimeKind::Date,
        "clock" => TimeKind::Clock,
        _ => TimeKind::Number,
    }
}

fn finished() -> PyErr {
    PyValueError::new_err("finish() was already called")
}
