PYTHON ?= python3
BIN := .venv/bin
SOURCES := pyproject.toml Cargo.toml Cargo.lock $(shell find rust -name '*.rs' -o -name Cargo.toml)

.PHONY: demo test test-long test-arm lint bench empty-database

demo: .venv/with-default
	$(BIN)/cliquedb demo

test: .venv/with-test
	cargo test -p cliquedb-core
	$(BIN)/pytest -n auto -m 'not slow'

test-long: .venv/with-test
	$(BIN)/pytest -n auto -m slow

# The core's tests and clippy for 64-bit Arm. It needs Rust's target, a cross linker and qemu:
# rustup target add aarch64-unknown-linux-gnu; apt-get install gcc-aarch64-linux-gnu qemu-user
test-arm: export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER = aarch64-linux-gnu-gcc
test-arm: export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER = qemu-aarch64 -L /usr/aarch64-linux-gnu
test-arm:
	cargo clippy -p cliquedb-core --all-targets --target aarch64-unknown-linux-gnu -- -D warnings
	cargo test -p cliquedb-core --target aarch64-unknown-linux-gnu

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
