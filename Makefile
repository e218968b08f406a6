PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check

.PHONY: run test lint pins words

## Start the service. Flags go in ARGS: make run ARGS="--host 0.0.0.0 --port 8080"
run: .venv/run-ready
	@exec $(BIN)/spider-server serve $(ARGS)

## Run the tests, or some: make test ARGS=tests/spider
test: .venv/test-ready
	$(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 --dist loadgroup \
	  --no-loadscope-reorder $(ARGS)

## Run the linters and type checkers. The front end's need Node.js.
lint: .venv/test-ready frontend/node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	SPIDER_DATA_DIR=.venv/lint-data $(BIN)/mypy
	SPIDER_DATA_DIR=.venv/lint-data $(BIN)/spider-server makemigrations --check --dry-run
	cd frontend && npm run --silent lint && npm run --silent types

## Bring the catalogues up to date with the source, and compile them. It needs GNU gettext.
words: export SPIDER_DATA_DIR := .venv/lint-data
words: .venv/run-ready
	$(BIN)/spider-server makemessages --all --domain django
	$(BIN)/spider-server makemessages --all --domain djangojs
	cd frontend && for po in locale/*/*/*.po; do msgfmt --check-format -o $${po%.po}.mo $$po || exit; done

## Pin the dependencies of pyproject.toml again. ARGS=--upgrade takes newer versions.
pins: COMPILE := $(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate
pins: | $(BIN)/uv
	$(COMPILE) pyproject.toml --extra dev -o requirements-dev.txt $(ARGS)
	$(COMPILE) pyproject.toml -c requirements-dev.txt -o requirements.txt $(ARGS)

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or newer is needed: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

$(BIN)/uv: | $(BIN)/python
	@$(PIP) --constraint requirements-dev.txt uv

.venv/run-ready: pyproject.toml requirements.txt | $(BIN)/python
	@echo "Installing the dependencies into .venv"
	@$(PIP) -r requirements.txt -e .
	@touch $@

.venv/test-ready: pyproject.toml requirements-dev.txt | $(BIN)/uv
	@echo "Installing the dependencies and the test tools into .venv"
	@$(BIN)/uv pip install --quiet --python $(BIN)/python -r requirements-dev.txt -e .
	@touch $@ .venv/run-ready

frontend/node_modules/.package-lock.json: frontend/package-lock.json
	cd frontend && npm ci --no-audit --no-fund --silent
