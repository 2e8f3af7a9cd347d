PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin
PYTEST = $(BIN)/pytest --numprocesses 3 --dist worksteal

# The tests start hundreds of Python processes, each of which would compile the project again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: play demo test test-all check check-web generate bench system-packages

play: $(VENV)/.play
	$(BIN)/tetris-client

demo: $(VENV)/.play
	$(BIN)/python -m tetris_client.cli.demo

test: $(VENV)/.develop system-packages
	$(PYTEST) -m "not slow"

test-all: $(VENV)/.develop system-packages
	$(PYTEST)

check: $(VENV)/.develop check-web
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

check-web: node_modules/.installed
	node_modules/.bin/biome check --error-on-warnings
	node_modules/.bin/tsc

generate: $(VENV)/.develop
	$(BIN)/python -m tools.generate

bench: $(VENV)/.develop system-packages
	$(BIN)/python -m benchmarks

system-packages:
	@sh .ci/system-packages

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.play: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

$(VENV)/.develop: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[dev,rl,metrics,cluster]"
	@touch $@ $(VENV)/.play

node_modules/.installed: package.json
	@command -v npm >/dev/null || { echo "Checking the browser client needs Node.js 20 and npm."; exit 1; }
	npm install --silent --no-audit --no-fund
	@touch $@
