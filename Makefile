# Every target sets up what it needs in .venv, so the system's Python is never changed.

NEW_ENOUGH := import sys; sys.exit(sys.version_info < (3, 11))
PYTHON ?= $(shell for name in python3 python3.15 python3.14 python3.13 python3.12 python3.11; do \
	if $$name -c '$(NEW_ENOUGH)' 2>/dev/null; then echo $$name; break; fi; done)
VENV ?= .venv
BIN := $(VENV)/bin
PREFIX ?= $(HOME)/.local

.PHONY: run test install lint docs vsix test-install test-editors bench fuzz mutants constraints

run: $(VENV)/.product
	@echo "== Why is this element not hoisted, and in which walk?"
	$(BIN)/walklens show examples/Badge.json
	@echo; echo "== Does this manifest match its program?"
	$(BIN)/walklens check examples/faulty/programs
	@echo; echo "== What did this kernel's opts do?"
	$(BIN)/walklens show examples/kernels/softmax-sum.folio

test: $(VENV)/.dev
	$(BIN)/pytest

install: $(VENV)/.product
	mkdir -p "$(PREFIX)/bin"
	ln -sf "$(abspath $(BIN))/walklens" "$(PREFIX)/bin/walklens"

lint: $(VENV)/.dev
	$(BIN)/ruff format --check .
	$(BIN)/ruff check .
	$(BIN)/mypy
	$(BIN)/lint-imports

docs: $(VENV)/.product
	$(BIN)/python scripts/references.py
	$(BIN)/python scripts/editor_lists.py

vsix: $(VENV)/.product
	PATH="$(abspath $(BIN)):$$PATH" editors/vscode/build.sh

test-install: $(VENV)/.dev
	$(BIN)/pytest -m install

test-editors: $(VENV)/.dev
	$(BIN)/pytest -m editors tests/editors || $(BIN)/pytest -m editors tests/editors --last-failed

bench: $(VENV)/.dev
	PYTHONPATH=tests $(BIN)/python -m benchmarks $(ARGS)

fuzz: $(VENV)/.dev
	$(BIN)/python -m pip install --quiet atheris
	PYTHONPATH=tests $(BIN)/python tests/robustness/fuzz.py $(ARGS)

mutants: $(VENV)/.dev
	$(BIN)/python -m pip install --quiet 'cosmic-ray>=8.9,<9'
	PYTHONPATH=tests nice $(BIN)/python -m mutants $(ARGS)

constraints: $(VENV)/.created
	$(BIN)/python scripts/constraints.py

# Debian's Python cannot put pip in an environment without python3-venv, but its own pip can.
$(VENV)/.created:
	@test -n "$(PYTHON)" || { echo "walklens needs Python 3.11 or later: make PYTHON=/path/to/python3"; exit 1; }
	$(PYTHON) -m venv --without-pip $(VENV)
	@$(BIN)/python -m ensurepip >/dev/null 2>&1 \
		|| $(PYTHON) -m pip --python $(BIN)/python install --quiet pip \
		|| { echo "This Python has no pip. On Debian or Ubuntu: apt install python3-venv"; exit 1; }
	@touch $@

$(VENV)/.product: EXTRAS :=
$(VENV)/.dev: EXTRAS := [dev]
$(VENV)/.product $(VENV)/.dev: pyproject.toml constraints.txt | $(VENV)/.created
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable '.$(EXTRAS)'
	$(BIN)/python -m compileall -q core server
	@touch $@ $(VENV)/.product
