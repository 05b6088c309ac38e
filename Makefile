PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
BOOK_TOOLS := $(VENV)/.book-tools
TEST_TOOLS := $(VENV)/.test-tools
# Tests start dozens of Pythons, which should share compiled files even where a container forbids it.
PYTEST := OPENBLAS_NUM_THREADS=1 PYTHONDONTWRITEBYTECODE= $(BIN)/pytest
# This file, which web/build.mjs writes last, stands for all that it writes.
ASSETS := lib/logitlab/assets/LICENSE.md
# Folders are listed too, since deleting a file changes only its folder.
ASSET_SOURCES := web/build.mjs LICENSE.md $(shell find web/src) \
	$(shell find web/runtime lib/logitlab -type f \( -name '*.py' -o -name '*.mjs' -o -name '*.txt' \))

.PHONY: serve build test test-quick test-install test-torch test-firefox test-webkit lint refresh benchmark assets prerequisites

serve: assets
	$(BIN)/logitlab serve $(if $(PORT),--port $(PORT))

build: assets
	$(BIN)/logitlab build

# One worker more than there are cores, since the browser tests spend part of their time waiting.
test: lint build
	$(PYTEST) -q -n 3 --dist loadfile

test-quick: lint assets
	$(PYTEST) -q -n 2 --dist loadfile -k "not pyodide" \
		$(addprefix --ignore=tests/,browser grading install kit publish)

# Installs the last commit into fresh environments, which is too slow for every run.
test-install: $(TEST_TOOLS) build
	$(PYTEST) -q -m install tests/install

# PyTorch is large, and only one listing uses it. TORCH can name another build.
TORCH ?= torch==2.13.0
test-torch: $(TEST_TOOLS) assets
	$(BIN)/python -m pip install --quiet -c requirements.txt $(TORCH)
	$(BIN)/pytest -q -m torch tests/book/test_pytorch.py

# These need Firefox and geckodriver, or WebKitGTK's driver and Xvfb: see docs/site.md.
test-firefox: $(TEST_TOOLS) build
	$(BIN)/pytest -q -m engine -k firefox tests/browser/test_engines.py

test-webkit: $(TEST_TOOLS) build
	xvfb-run -a $(BIN)/pytest -q -m engine -k webkit tests/browser/test_engines.py

lint: $(TEST_TOOLS)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	cd web && npm run --silent check

# Rewrites the notebooks' stored outputs and answer cells.
refresh: assets
	$(BIN)/python -m logitlab.publish.authoring.refresh chapters/*.ipynb

benchmark: $(TEST_TOOLS) build
	$(BIN)/python -m pip install --quiet -c requirements.txt glum threadpoolctl
	$(BIN)/python -m benchmarks

assets: $(ASSETS)

$(ASSETS): $(BOOK_TOOLS) $(ASSET_SOURCES)
	cd web && PYTHON=$(abspath $(BIN))/python node build.mjs
	touch $@

$(BOOK_TOOLS): requirements.txt pyproject.toml web/package-lock.json | prerequisites
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet -c requirements.txt -e '.[book]'
	touch $@

$(TEST_TOOLS): $(BOOK_TOOLS)
	$(BIN)/python -m pip install --quiet -r requirements.txt
	touch $@

prerequisites:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null \
		|| { echo "Python 3.11 or newer is needed. If it has another name: make PYTHON=python3.12"; exit 1; }
	@$(PYTHON) -c 'import ensurepip' 2>/dev/null \
		|| { echo "Python's venv module is needed. On Debian or Ubuntu: apt install python3-venv"; exit 1; }
	@node -e 'process.exit(+(parseInt(process.versions.node) < 20))' 2>/dev/null \
		|| { echo "Node.js 20 or newer is needed."; exit 1; }
	@command -v npm >/dev/null || { echo "npm is needed. It usually comes with Node.js."; exit 1; }
