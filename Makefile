PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable
NPM_INSTALL := npm install --no-audit --no-fund --silent

.PHONY: run test lint

# Pass options with ARGS: make run ARGS="--port 8080", make test ARGS="tests/cli -x".
run: .venv/has-app
	$(BIN)/scenthound serve $(ARGS)

test: .venv/has-tools
	@$(BIN)/python -c "from scenthound.analysis.search import compile_kernels; print('Compiling the search kernels, if they changed'); compile_kernels()"
	@$(NPM_INSTALL) || echo "The accessibility test will be skipped: it needs npm, to fetch axe-core."
	$(BIN)/pytest --numprocesses 2 --dist loadfile -ra $(ARGS)
	@command -v chromium >/dev/null || echo "The browser tests were skipped: they need 'chromium' on PATH (on Debian: sudo apt-get install chromium)."

lint: .venv/has-tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(NPM_INSTALL)
	npm run --silent lint

$(BIN)/python:
	@$(PYTHON) -c "import sys; sys.exit(0 if sys.version_info >= (3, 11) else 'Scenthound needs Python 3.11 or later. Name one: make PYTHON=python3.12')"
	@# A failed venv leaves its python behind, without pip.
	$(PYTHON) -m venv .venv || { rm -f $@; exit 1; }

.venv/has-app: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing Scenthound into .venv, which takes a minute or two"
	$(INSTALL) .
	@touch $@

.venv/has-tools: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing Scenthound and its development tools into .venv"
	$(INSTALL) ".[dev]"
	@touch $@ .venv/has-app
