# make run                 serve on this computer
# make run HOST=0.0.0.0    serve to the local network too; also PORT=9000 and ARGS="--workers 2"
# make test                run every test, on all cores
# make test-quick          run the tests of the rules and of a race, in under a minute
# make check               run the linters and type checkers (needs Node)
# make types               write the site's types.d.ts from the server's OpenAPI document
# make messages            bring the catalogues up to date, and list what is left to translate

PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
# The tests start hundreds of processes, which must not each compile the sources.
PYTEST := PYTHONDONTWRITEBYTECODE= $(BIN)/pytest --numprocesses auto --dist loadfile --no-loadscope-reorder
QUICK_SERVER_TESTS := $(wildcard tests/server/*/test_*rules*.py) \
	$(foreach name,moves lobby endings events,tests/server/races/test_$(name).py)

.PHONY: run test test-quick check types messages

# Some shells export HOST, so only one given on the command line counts.
run: .venv/installed
	@exec $(BIN)/saratoga serve $(if $(findstring command,$(origin HOST)),--host $(HOST)) $(ARGS)

test: .venv/installed-dev $(if $(shell command -v npm),node_modules/installed)
	$(PYTEST) $(ARGS)

test-quick: .venv/installed-dev
	$(PYTEST) -m 'not slow' tests/engine $(QUICK_SERVER_TESTS) $(ARGS)

types: .venv/installed-dev node_modules/installed
	WRITE_TYPES=yes $(BIN)/pytest --quiet tests/server/site/test_types.py

messages: .venv/installed-dev
	$(BIN)/python -m saratoga_web.catalogues update

check: .venv/installed-dev node_modules/installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy --strict
	$(BIN)/lint-imports --no-cache
	npm run --silent lint
	npm run --silent types

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Saratoga needs Python 3.11 or later. Try: make run PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/pip
	$(PIP) --editable .
	@touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/pip
	$(PIP) --editable '.[dev]'
	@touch .venv/installed $@

node_modules/installed: package.json
	npm install --no-package-lock --no-audit --no-fund --silent
	@touch $@
