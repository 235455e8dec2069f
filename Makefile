PYTHON ?= python3
BIN := .venv/bin
LOCALES := guessbot/wording/locales

.PHONY: run demo test lint bench faults pictures languages

run: .venv/run
	@$(BIN)/python bot.py

demo: .venv/demo
	@$(BIN)/python bot.py demo $(ARGS)

test: .venv/dev
	$(BIN)/python -m pytest -n 3 --dist worksteal $(ARGS)

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: .venv/dev
	$(BIN)/python -m benchmarks.speed $(ARGS)

faults: .venv/dev
	$(BIN)/python -m benchmarks.faults $(ARGS)

pictures: .venv/dev
	$(BIN)/python -m scripts.pictures

# Brings every catalogue up to date with the code. NEW=it starts one more.
languages: .venv/run
	$(BIN)/pybabel -q extract guessbot -k say -k plural:1,2 -c Translators: --no-location \
		-k Refused -k Erased -k NoSuchMove -k NumberTaken -k EventOver --project guessbot -o .venv/messages.pot
	$(if $(NEW),$(BIN)/pybabel init -i .venv/messages.pot -l $(NEW) -o $(LOCALES)/$(NEW).po)
	for file in $(LOCALES)/*.po; do \
		$(BIN)/pybabel update -i .venv/messages.pot -l $$(basename $$file .po) -o $$file \
			--no-fuzzy-matching --ignore-obsolete --ignore-pot-creation-date || exit 1; \
	done

.venv/pyvenv.cfg:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("guessbot needs Python 3.11 or later. Try: make PYTHON=python3.12 ...")'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/run: requirements.txt .venv/pyvenv.cfg
	$(BIN)/python -m pip install -q -r requirements.txt
	@touch $@

.venv/demo: pyproject.toml .venv/run
	$(BIN)/python -m pip install -q -c requirements.txt -e ".[demo]"
	@touch $@

.venv/dev: pyproject.toml .venv/run
	$(BIN)/python -m pip install -q -c requirements.txt -e ".[demo,postgres,dev]"
	@touch $@
