"""The DuckDB file: its format, and reading and writing what it holds."""
