# Uses uv from the PATH, or fetches a private copy into .uv. ARGS="…" adds a command's arguments.
PYTHON ?= python3
UV := $(or $(shell command -v uv),.uv/bin/uv)
RUN := $(UV) run --locked
# The site alone, with PostgreSQL's driver if DATABASE_URL calls for it.
SITE := --no-dev $(if $(filter postgres%,$(DATABASE_URL)),--extra postgres)
BLACKJACK := $(RUN) $(SITE) blackjack
PYTEST := $(RUN) pytest --numprocesses=auto --maxprocesses=4 --dist=worksteal --durations=10
TARGETS := run admin demo verify install dev test soak lint lowest bench cards icons freeze

.PHONY: $(TARGETS)
.DEFAULT_GOAL := run
$(TARGETS): | $(UV)

run:
	$(BLACKJACK) serve $(ARGS)

admin:
	$(BLACKJACK) migrate --verbosity 0
	$(BLACKJACK) createsuperuser $(ARGS)

demo:
	$(BLACKJACK) demo $(ARGS)

verify:
	$(BLACKJACK) verify $(ARGS)

install:
	$(UV) sync --locked --inexact $(SITE)

dev:
	$(BLACKJACK) migrate --verbosity 0
	$(BLACKJACK) runserver $(ARGS)

test:
	$(PYTEST) -m "not soak" $(ARGS)

soak:
	$(PYTEST) -m soak $(ARGS)

lint:
	$(RUN) ruff check
	$(RUN) ruff format --check
	$(RUN) mypy
	$(RUN) lint-imports
	$(RUN) python -m django makemigrations --check --dry-run --settings=tests.settings

# The tests, with each library at the lowest version that pyproject.toml allows.
lowest:
	UV_PROJECT_ENVIRONMENT=.lowest $(UV) sync --locked --quiet
	$(UV) pip compile pyproject.toml --extra postgres --resolution lowest-direct --upgrade \
		--python .lowest --output-file .lowest/versions.txt --quiet
	$(UV) pip install --requirement .lowest/versions.txt --python .lowest
	.lowest/bin/pytest $(ARGS)

bench:
	$(RUN) python -m tests.benchmarks $(ARGS)

cards:
	$(RUN) python -m tests.card_images

icons:
	$(RUN) python -m tests.icons

freeze:
	$(RUN) python -m tests.releases.freeze $(ARGS)

.uv/bin/uv:
	$(PYTHON) -m venv .uv && .uv/bin/python -m pip install --quiet uv \
		|| (rm -rf .uv && $(PYTHON) -m pip install --quiet --target .uv uv) \
		|| (echo "Could not fetch uv. Install it, or Python's venv module, and try again." && false)
