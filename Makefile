PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable

.PHONY: demo test check spark lock reference

demo: .venv/core
	$(BIN)/topicite demo

test: .venv/dev
	$(BIN)/pytest --numprocesses 2 --dist loadgroup

check: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Adds PySpark, after which `make test` runs the Spark tests too.
spark: .venv/spark

reference: .venv/dev
	$(BIN)/python -m tests.command_reference

lock: .venv/dev
	$(BIN)/uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 \
		--no-annotate --custom-compile-command "make lock" --quiet --output-file constraints.txt

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/core: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) .
	touch $@

.venv/dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) ".[dev,embeddings]"
	touch $@

.venv/spark: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) ".[spark]"
	touch $@
