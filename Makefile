PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
READY := .venv/.ready
# With the extras: the linters, the tests' libraries and the site's.
DEV_READY := .venv/.dev-ready
# pip would compile on one core. Some libraries ship files that are not valid Python.
COMPILE := $(BIN)/python -m compileall -qq -j 0 src .venv || true

# `make autograde A=02` works on one assignment; without A, on all of them.
A ?=

.DEFAULT_GOAL := help
.PHONY: help demo test test-slow lint lint-python lab release site autograde feedback export bench

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / {printf "  make %-10s %s\n", $$1, $$2}' Makefile

$(READY): pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Low Rank needs Python 3.11 or newer: try make PYTHON=python3.12")'
	test -d .venv || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --no-compile --editable . jupytext
	$(COMPILE)
	if test -e .git; then git config diff.notebook.textconv '$(BIN)/jupytext --quiet --from ipynb --to py:percent --output -'; fi
	touch $@

$(DEV_READY): $(READY)
	$(BIN)/python -m pip install --quiet --no-compile --editable '.[dev]'
	$(COMPILE)
	touch $@

demo: $(READY) ## Release every lesson and grade a simulated class, in demo/
	$(BIN)/python -m tools.demo $(A)

test: lint-python ## Run Python's linters and the tests
	$(BIN)/python -m pytest --numprocesses auto --dist loadfile

test-slow: $(DEV_READY) node_modules/.ready ## Run the browser, install and full-data tests (see docs/architecture.md)
	$(BIN)/python -m pytest --numprocesses 2 --dist loadfile -m slow

node_modules/.ready: package.json package-lock.json
	npm ci
	touch $@

lint: lint-python node_modules/.ready ## Run all the linters; Biome, for JavaScript and CSS, needs npm
	npm exec --no -- biome ci --error-on-warnings

lint-python: $(DEV_READY)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/lint-imports
	$(BIN)/mypy

lab: $(READY) ## Open JupyterLab, with Formgrader and the marking desk
	PATH="$(CURDIR)/$(BIN):$$PATH" $(BIN)/jupyter lab

release: $(READY) ## Write release/ and solutions/ from source/, if the gate passes
	$(BIN)/staffroom release $(A)

site: $(DEV_READY) ## Write the public site and lecture decks into site/, from the last release
	$(BIN)/staffroom site

autograde: $(READY) ## Grade submitted/
	$(BIN)/staffroom autograde $(A)

feedback: $(READY) ## Write each student's page into feedback/
	$(BIN)/staffroom feedback $(A)

export: $(READY) ## Write the grades to grades.csv
	$(BIN)/staffroom export $(A) -o grades.csv

bench: $(DEV_READY) ## Time grading beside stock nbgrader
	$(BIN)/python -m benchmarks.run $(A)
