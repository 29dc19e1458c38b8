PYTHON ?= python3
BIN := .venv/bin
BUILT := .venv/built
export PATH := $(CURDIR)/$(BIN):$(PATH)

.PHONY: all run test test-slow lint bench clean
all: $(BUILT)

run: $(BUILT)
	@$(BIN)/python -m queens.count 14

test: $(BUILT) .venv/extra-test
	$(BIN)/python -m pytest --numprocesses auto --maxprocesses 8 --dist worksteal

test-slow: $(BUILT) .venv/extra-test
	$(BIN)/python -m pytest -m slow

lint: $(BUILT) .venv/extra-test .venv/extra-lint
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/cython-lint $(shell find ext -name '*.p[xy][dix]')
	$(BIN)/mypy
	$(BIN)/python .ci/check-stubs
	$(BIN)/lint-imports
	$(BIN)/python -c "from queens.draw.page import script; print(script())" > .venv/page.mjs
	npx --yes oxlint@1.100.0 --config .oxlintrc.json --deny-warnings --no-ignore .venv/page.mjs

bench: $(BUILT) .venv/extra-bench
	$(BIN)/python -m bench.table

clean:
	rm -rf .venv build dist *.egg-info queens/kernels/*.so

$(BIN)/python:
	$(PYTHON) -m venv .venv

$(BUILT): pyproject.toml setup.py $(shell find ext -type f) | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	$(BIN)/python -m compileall -q queens
	@touch $@

# Installs one of pyproject.toml's extras without compiling the package again.
.venv/extra-%: pyproject.toml | $(BUILT)
	$(BIN)/python -c "import tomllib; print(*tomllib.load(open('pyproject.toml', 'rb'))['project']['optional-dependencies']['$*'], sep='\n')" > $@.txt
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --requirement $@.txt
	@touch $@
