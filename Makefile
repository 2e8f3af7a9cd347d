PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin

.PHONY: play demo test check bench window-packages

play: $(VENV)/.play
	$(BIN)/tetris-client

demo: $(VENV)/.play
	$(BIN)/python -m tetris_client.cli.demo

test: $(VENV)/.develop window-packages
	$(BIN)/pytest --numprocesses 3 --dist worksteal

check: $(VENV)/.develop
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/.develop window-packages
	$(BIN)/python -m benchmarks

window-packages:
	@sh .ci/window-packages

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.play: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

$(VENV)/.develop: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[dev,rl,fumen,metrics]"
	@touch $@ $(VENV)/.play
