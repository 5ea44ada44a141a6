PYTHON ?= python3
BIN := .venv/bin
SOURCES := pyproject.toml Cargo.toml Cargo.lock $(shell find rust -name '*.rs' -o -name Cargo.toml)

.PHONY: demo test test-long lint bench empty-database

demo: .venv/with-default
	$(BIN)/cliquedb demo

test: .venv/with-test
	cargo test -p cliquedb-core
	$(BIN)/pytest -n auto -m 'not slow'

test-long: .venv/with-test
	$(BIN)/pytest -n auto -m slow

lint: .venv/with-lint
	cargo fmt --check
	PYO3_PYTHON=$(abspath $(BIN)/python) cargo clippy --workspace --all-targets -- -D warnings
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/with-bench
	$(BIN)/python -m benchmarks

# Run after a change to cliquedb/sql.
empty-database: .venv/with-default
	$(BIN)/python -m cliquedb.store.empty

$(BIN)/python:
	$(PYTHON) -m venv .venv

# One stamp per extra: an editable install, rebuilt when the Rust sources change.
.venv/with-%: $(SOURCES) | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.$(if $(filter default,$*),,[$*])'
	touch $@
