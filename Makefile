PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
DECLARATIONS := src/gamenight/web/static/js/server.d.ts
DECLARE := $(BIN)/python -m gamenight.web.schema | npm run --silent declare

.PHONY: run test test-full test-webkit test-windows test-wheels lint format types gallery soak bench

run: .venv/.app
	$(BIN)/gamenight serve $(ARGS)

test: .venv/.dev
	$(BIN)/python -m tests.support.browser.chromium
	$(BIN)/pytest -n 2 --dist worksteal $(ARGS)

test-full: .venv/.dev
	$(BIN)/python -m tests.support.browser.chromium
	$(BIN)/pytest -n 2 --dist worksteal -m full $(ARGS)

test-webkit: .venv/.dev
	$(BIN)/python -m tests.platforms.webkit.install
	$(BIN)/pytest tests/platforms/webkit $(ARGS)

test-windows: .venv/.dev
	$(BIN)/python -m tests.platforms.windows.wine tests/platforms/windows tests/tables/test_worker.py $(ARGS)

test-wheels: .venv/.dev
	$(BIN)/pytest tests/platforms/test_wheels.py $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	@if command -v npm >/dev/null || [ -n "$(CI)" ]; then \
		npm ci --silent && npm run --silent check && { $(DECLARE) | diff $(DECLARATIONS) - || \
		{ echo "$(DECLARATIONS) is stale. Run make types."; exit 1; }; }; \
	else echo "Node is not installed, so the pages' scripts were not checked."; fi

format: .venv/.dev
	$(BIN)/ruff format .
	npm ci --silent && npm run --silent format

types: .venv/.dev
	npm ci --silent && $(DECLARE) > $(DECLARATIONS)

gallery: .venv/.dev
	$(BIN)/python -m tests.support.browser.chromium
	$(BIN)/python -m tests.gallery $(ARGS)

soak: .venv/.dev
	$(BIN)/python -m benchmarks.soak $(ARGS)

bench: .venv/.dev
	$(BIN)/python -m benchmarks.server $(ARGS)

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "gamenight needs Python 3.11 or later.")'
	$(PYTHON) -m venv .venv

.venv/.app: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e .
	@touch $@

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e '.[dev]'
	@touch $@ .venv/.app
