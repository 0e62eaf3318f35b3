PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.installed

.PHONY: demo test messages snapshots pictures lint lock

demo: $(READY)
	@$(BIN)/e1tui demo

test: $(READY)
	$(BIN)/pytest -q -n auto

messages: $(READY)
	$(BIN)/python -c "import polib; polib.pofile('e1tui/data/zh.po').save_as_mofile('e1tui/data/zh.mo')"

snapshots: $(READY)
	E1TUI_RENEW_SNAPSHOTS=1 $(BIN)/pytest -q tests/terminal/test_snapshots.py

pictures: $(READY)
	$(BIN)/python -m docs.draw

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# Only changing the dependencies needs uv.
lock:
	uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate \
		--group dev pyproject.toml -o requirements.lock

$(READY): requirements.lock pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet -r requirements.lock
	$(BIN)/pip install --quiet --no-deps --no-build-isolation -e .
	@touch $@
