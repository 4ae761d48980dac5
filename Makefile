PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
# The Pythons for which constraints.txt has wheels, which `make test-wheels` checks.
CHECK_PYTHON := -c 'import platform, sys; \
	intel_mac = (platform.system(), platform.machine()) == ("Darwin", "x86_64"); \
	newest = 13 if intel_mac else 14; \
	sys.exit(not (3, 11) <= sys.version_info[:2] <= (3, newest) and \
	"Game night needs Python 3.11 to 3.%d, not %d.%d: install one, then run make again with, say, PYTHON=python3.%d." \
	% (newest, sys.version_info[0], sys.version_info[1], newest))'
# A .venv that an unsuitable Python left behind is made afresh.
MAKE_VENV := $(BIN)/python $(CHECK_PYTHON) 2>/dev/null || \
	{ $(PYTHON) $(CHECK_PYTHON) && $(PYTHON) -m venv --clear .venv; }
DECLARATIONS := src/gamenight/web/static/server.d.ts
DECLARE := $(BIN)/python -m gamenight.web.schema | npm run --silent declare

.PHONY: run test test-full test-webkit test-windows test-wheels pocket test-pocket soak-pocket bench-pocket \
	lint format types gallery soak bench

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
	$(BIN)/python -m tests.platforms.windows.wine tests/platforms/windows tests/test_workers.py $(ARGS)

test-wheels: .venv/.dev
	$(BIN)/pytest tests/platforms/test_wheels.py $(ARGS)

pocket:
	$(PYTHON) scripts/pocket/build.py

test-pocket: .venv/.dev pocket
	$(BIN)/python -m tests.support.browser.chromium
	$(BIN)/python -m tests.platforms.webkit.install
	$(BIN)/pytest -n 2 --dist worksteal tests/platforms/pocket $(ARGS)

soak-pocket: .venv/.dev pocket
	$(BIN)/python -m tests.support.browser.chromium
	$(BIN)/pytest -m full --timeout 3600 tests/platforms/pocket $(ARGS)

bench-pocket: .venv/.dev pocket
	$(BIN)/python -m tests.support.browser.chromium
	$(BIN)/python -m benchmarks.pocket $(ARGS)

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

.venv/.app: pyproject.toml constraints.txt
	@$(MAKE_VENV)
	$(INSTALL) -e .
	@touch $@

.venv/.dev: pyproject.toml constraints.txt
	@$(MAKE_VENV)
	$(INSTALL) -e '.[dev]'
	@touch $@ .venv/.app
