# Uses uv from the PATH, or fetches a private copy into .uv.
PYTHON ?= python3
UV := $(or $(shell command -v uv),.uv/bin/uv)
RUN := $(UV) run --locked

.PHONY: run test lint bench

run: | $(UV)
	$(RUN) --no-dev blackjack serve $(ARGS)

test: | $(UV)
	$(RUN) pytest --numprocesses=auto --maxprocesses=4 $(ARGS)

lint: | $(UV)
	$(RUN) ruff check
	$(RUN) ruff format --check
	$(RUN) mypy
	$(RUN) lint-imports
	$(RUN) python -m django makemigrations --check --dry-run --settings=tests.settings

bench: | $(UV)
	$(RUN) python -m tests.benchmarks $(ARGS)

.uv/bin/uv:
	$(PYTHON) -m venv .uv && .uv/bin/python -m pip install --quiet uv \
		|| (rm -rf .uv && $(PYTHON) -m pip install --quiet --target .uv uv) \
		|| (echo "Could not fetch uv. Install it, or Python's venv module, and try again." && false)
