# make run                 serve on this computer
# make run HOST=0.0.0.0    serve to the local network too; also PORT=9000 and ARGS="--workers 2"
# make test                run every test
# make check               run the linters and type checkers (needs Node)

PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check

.PHONY: run test check

# Some shells export HOST, so only one given on the command line counts.
run: .venv/installed
	@exec $(BIN)/saratoga serve $(if $(findstring command,$(origin HOST)),--host $(HOST)) $(ARGS)

test: .venv/installed-dev $(if $(shell command -v npm),node_modules/installed)
	$(BIN)/pytest $(ARGS)

check: .venv/installed-dev node_modules/installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy --strict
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
