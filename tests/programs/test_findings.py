import argparse
import json
import os
import subprocess
import sys
from functools import cache
from string import Formatter

import pytest

from guessbot.engine.bugs import Symptom
from guessbot.engine.programs.findings import Findings, Ruling
from guessbot.engine.programs.tasks import Assignment, Task, assign
from guessbot.engine.twists import TwistKind, usual
from guessbot.terminal import programs
from guessbot.wording.language import ENGLISH, LANGUAGES, language
from guessbot.wording.programs import findings as words
from guessbot.wording.programs import screens
from guessbot.wording.programs.symptoms import WORDINGS
from guessbot.wording.programs.tasks import describe_task
from tests.programs.samples import (
    GAME,
    GUESSER,
    LOW_IS_MID,
    SWAPPED,
    changed,
    game,
    guesser,
    indented,
)

NOISY = changed(
    LOW_IS_MID,
    "    reply =",
    '    print("``` @everyone <@1> \\u202e Zoe\\n" * 30, "w" * 38, end=" ")\n    reply =',
)


@cache
def all_sorts():
    return [
        *map(guesser, (GUESSER, NOISY, SWAPPED, "import numpy", "if", "print(1)")),
        guesser(GUESSER, high=50, answers="h,l,c", twist=usual(TwistKind.LOADED)),
        game(GAME),
        game(changed(GAME, "randint", "randrange")),
        game(changed(GAME, "int(input", "(input")),
    ]


def test_findings_survive_json_and_are_small():
    for findings in all_sorts():
        stored = json.dumps(findings.to_json())
        back = Findings.from_json(json.loads(stored))
        assert repr(back) == repr(findings) and len(stored) < 8000


@pytest.mark.parametrize("code", LANGUAGES)
def test_all_findings_fit_a_card(code):
    for findings in all_sorts():
        assert 0 < len(words.body(language(code), findings)) < 1200
        assert "\n" not in words.summary(language(code), findings)


@pytest.mark.parametrize("symptom", Symptom)
def test_every_symptom_has_a_sentence_and_a_hint_is_a_question(symptom):
    wording = WORDINGS[symptom]
    numbers = tuple(range(7001, 7001 + len(wording.numbers)))
    findings = Findings(Assignment(Task.GAME), Ruling.FAILED, symptom=symptom, numbers=numbers)
    sentence = words.symptom_sentence(ENGLISH, findings)
    assert all(f"{number:,}" in sentence for number in numbers)
    assert not any(field for _text, field, *_rest in Formatter().parse(sentence))
    assert wording.hint is None or ("?" in wording.hint and " = " not in wording.hint)


def test_the_commonest_bug():
    findings = guesser(LOW_IS_MID)
    assert words.headline(ENGLISH, findings) == "Found 99 of 100 secrets"
    assert words.body(ENGLISH, findings) == (
        "It asked 99 again and again. My number was 100.\n"
        "```\n"
        "low  high  mid  input\n"
        "  1   100   50  h\n"
        " 50   100   75  h\n"
        " 75   100   87  h\n"
        " 87   100   93  h\n"
        " 93   100   96  h\n"
        " 96   100   98  h\n"
        " 98   100   99  h\n"
        " 99   100   99  h ←\n"
        " 99   100   99\n"
        "\n← here it first went wrong\n"
        "```\n"
        "✅ it asks\n✅ it listens\n❌ it finds every secret\n✅ it stops\n✅ it is quick\n\n"
        "I answered `h`, `l` and `c`, on 1 to 100."
    )


@pytest.mark.parametrize(
    ("program", "rows"),
    [
        (
            changed(GUESSER, "high = mid", "hihg = mid"),
            ["low high mid hihg input", "1 100 50 49 l ←"],
        ),
        (changed(GUESSER, "(low + high) // 2", "50"), ["low high mid input", "1 49 50 l ←"]),
        (f"def play():\n{indented(LOW_IS_MID)}\nplay()", ["low high mid input", "99 100 99 h ←"]),
        (
            "def ask(n):\n    return input(f'{n}? ')\n"
            + changed(LOW_IS_MID, 'input(f"{mid}? ")', "ask(mid)"),
            ["low high mid n input", "99 100 99 99 h ←"],
        ),
        (
            f"def play():\n    global low, high\n{indented(LOW_IS_MID)}\nplay()",
            ["mid low high input", "99 99 100 h ←"],
        ),
    ],
)
def test_a_failing_game_shows_its_own_variables(program, rows):
    shown = [" ".join(row.split()) for row in words.body(ENGLISH, guesser(program)).splitlines()]
    assert set(rows) <= set(shown), shown


def test_the_turn_where_it_first_went_wrong_outlives_the_cut():
    wanders = changed(GUESSER, "high = mid - 1", "high = mid - 1 if mid > 40 else 9000; low += 0")
    findings = guesser(
        "n = 0\n" + changed(wanders, "    mid =", "    n += 1\n    if n > 14: break\n    mid =")
    )
    rows = words.body(ENGLISH, findings).splitlines()
    assert "…" in rows and [row.split()[0] for row in rows if row.endswith("←")] == ["3"]


@pytest.mark.parametrize(
    ("program", "quoted", "hint"),
    [
        ("x = 1\nif x\n    pass", "1| x = 1\n2| if x\nSyntaxError", "colon"),
        ("x = 1\nPrint(x)", "2| Print(x)\nNameError", "capital"),
        ("Low = 1\nprint(low)", "2| print(low)", "capital"),
        ("x = 1\nWhile x:\n    pass", "2| While x:", "capital"),
        ("print(random.randint(1, 9))", "1| print(random.randint(1, 9))", "import"),
        ("while True:\n    Break", "2|     Break", "capital"),
        ("prnt(1)", "1| prnt(1)", "spelt"),
    ],
)
def test_an_error_quotes_its_lines_and_gets_a_hint_that_fits(program, quoted, hint):
    text = words.plain_text(ENGLISH, game(program))
    assert quoted in text and hint in text.splitlines()[-1] and "❌" not in text


@pytest.mark.parametrize(
    ("program", "name"),
    [
        ("let n = 50;\nconsole.log(n);", "JavaScript"),
        ('console.log("hi")', "JavaScript"),
        ("public class Main {\n}", "Java"),
        ("using System;\npublic class Main {\n}", "C#"),
        ('{\n "cells": [{"source": ["print(1)"]}]\n}', "a notebook"),
        ("{\\rtf1\\ansi print(1)}", "rich text"),
        (">>> print(1)\n1", "shell"),
    ],
)
def test_what_is_not_python_is_named_and_gets_no_mark(program, name):
    findings = guesser(program)
    assert findings.mark is None and name in words.body(ENGLISH, findings)


def test_a_guesser_that_finds_every_secret_is_set_beside_perfect_play():
    assert (
        "Your program: **5.8** tries on average, **7** at worst.\n"
        "Perfect play: 5.8 on average, 7 at worst.\n"
    ) in words.body(ENGLISH, guesser(GUESSER))


def test_a_docstring_may_quote_the_shell():
    assert guesser(f'"""\n>>> play()\n"""\n{GUESSER}').mark == 100


def test_the_anonymous_game_shows_the_hints_that_the_program_gave():
    swapped = game(changed(GAME, "High", "x", "Low", "High, Zoe", "x", "Low"))
    shown = words.anonymous_game(ENGLISH, swapped)
    assert "Its secret was 0." in shown and "99 → Too Low!" in shown and "Zoe" not in shown


def test_the_anonymous_game_shows_a_fault_on_the_winning_guess():
    miscounted = game(changed(GAME, "count = 0", "count = 1"))
    assert "97 ✓ → 3 guesses" in words.anonymous_game(ENGLISH, miscounted)


def test_a_secret_stays_in_the_table_though_it_was_guessed():
    findings = game(changed(GAME, "guess > secret", "guess >= secret"))
    assert "secret  count  input" in words.body(ENGLISH, findings)


def test_what_the_sandbox_lacks_is_told_without_its_name():
    body = words.body(ENGLISH, guesser(f"def numbers():\n    yield 1\n{GUESSER}"))
    assert "No support for yield" in body and "monty" not in body


def test_an_ascii_terminal_tells_ticks_from_crosses(tmp_path):
    (path := tmp_path / "mine.py").write_text(LOW_IS_MID)
    command = [sys.executable, "-m", "guessbot", "code", "guesser", path]
    done = subprocess.run(
        command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "ascii"}
    )
    assert b"[ok] it asks" in done.stdout and b"[FAILED] it finds" in done.stdout


def test_what_a_program_prints_stays_in_its_block_and_fits_a_phone():
    unseen = changed(NOISY, "mid", "_mid", "low", "_low", "high", "_high")  # So there is no table.
    _before, block, after = words.body(ENGLISH, guesser(unseen)).split("```")
    rows = block.strip().splitlines()
    assert "Zoe" not in after and "Zoe" in block and not {"@", "\u202e"} & set(block)
    assert len(rows) <= 20 and max(map(len, rows)) <= screens.PHONE_WIDTH
    assert "99?" in rows[-3] and rows[-1] == "← here it first went wrong"


def test_long_instructions_do_not_hide_the_guesses():
    wordy = changed(LOW_IS_MID, "{mid}? ", r"Is it {mid}?\n" + "Type h if it is higher. " * 9)
    assert screens.game(guesser(wordy).transcript).count("Is it 99?") == 3


def test_the_anonymous_game_has_none_of_the_students_text():
    assert words.anonymous_game(ENGLISH, guesser(NOISY)) == words.anonymous_game(
        ENGLISH, guesser(LOW_IS_MID)
    )
    assert "98? higher\n99? higher" in words.anonymous_game(ENGLISH, guesser(NOISY))


def test_a_task_states_its_range_words_and_twist():
    text = describe_task(ENGLISH, assign(Task.GUESSER, 5, 60, "* < y", usual(TwistKind.STEEP)))
    assert all(part in text for part in ("5 to 60", r"**\***", "**y**", "5 tries"))
    assert "0 to 99" in describe_task(ENGLISH, assign(Task.GAME))


@pytest.fixture
def code(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    files = {
        "good": GUESSER,
        "bad": LOW_IS_MID,
        "swap": SWAPPED,
        "odd": "import numpy",
        "game": GAME,
    }
    for name, program in files.items():
        (tmp_path / f"{name}.py").write_text(program)

    def run(line):
        parser = argparse.ArgumentParser()
        programs.add_arguments(parser)
        return programs.run(parser.parse_args(line.split())), "".join(capsys.readouterr())

    return run


@pytest.mark.parametrize(
    ("line", "status", "said"),
    [
        ("guesser good.py", 0, "✅ it is quick\n\n⭐⭐⭐\nYour program: 5.8 tries"),
        ("game game.py", 0, "Passed 5 of 5 checks"),
        ("game game.py --low 1 --high 100", 1, "It draws from 0 to 99, not from 1 to 100."),
        ("guesser bad.py", 1, " 99   100   99  h ←"),
        ("guesser swap.py", 1, "guessed the wrong way"),
        ("guesser swap.py --answers l,h,c", 0, "Found 100"),
        ("guesser good.py --twist steep", 1, "14.56"),
        ("guesser odd.py", 2, "1| import numpy"),
        ("guesser gone.py", 2, "gone.py: No such file"),
        ("guesser good.py odd.py", 2, "odd.py: I can't tell"),
        ("guesser good.py --high 5000", 2, "1,000 numbers at most"),
        ("guesser good.py --high lots", 2, "lots"),
    ],
)
def test_at_a_prompt(code, line, status, said):
    returned, printed = code(line)
    assert returned == status and said in printed


def test_several_files_get_a_line_each(code):
    assert code("guesser good.py odd.py bad.py") == (
        1,
        "good.py: Found 100 of 100 secrets ⭐⭐⭐\n"
        "odd.py: I can't tell if it's right (needs what the sandbox lacks)\n"
        "bad.py: Found 99 of 100 secrets (repeats a guess)\n",
    )
