PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint benchmark

demo: .venv/.product
	$(BIN)/askwell ask

test: .venv/.tools
	$(BIN)/pytest -n 2

lint: .venv/.tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

benchmark: .venv/.tools
	$(BIN)/python benchmarks/speed.py

.venv/.product: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	$(BIN)/python -m compileall -q src
	touch $@

.venv/.tools: .venv/.product
	$(BIN)/pip install --quiet --editable ".[dev]"
	touch $@
