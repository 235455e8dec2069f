import argparse
import json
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
from guessbot.wording.programs.symptoms import WORDINGS
from guessbot.wording.programs.tasks import describe_task
from tests.programs.samples import GAME, GUESSER, LOW_IS_MID, SWAPPED, changed, game, guesser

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
        assert repr(back) == repr(findings) and len(stored) < 6000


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
    assert wording.hint is None or ("?" in wording.hint and "=" not in wording.hint)


def test_the_commonest_bug():
    findings = guesser(LOW_IS_MID)
    assert words.headline(ENGLISH, findings) == "Found 99 of 100 secrets"
    assert words.body(ENGLISH, findings) == (
        "For those it found: **5.79** tries on average, **7** at worst.\n"
        "Perfect play: 5.8 on average, 7 at worst.\n\n"
        "It asked 99 again and again. My number was 100.\n"
        "```\n50? » h\n75? » h\n87? » h\n93? » h\n96? » h\n98? » h\n99? » h\n99? » h\n99?\n```"
    )


def test_what_a_program_prints_stays_in_its_block_and_fits_a_phone():
    _before, block, after = words.body(ENGLISH, guesser(NOISY)).split("```")
    rows = block.strip().splitlines()
    assert not after and "Zoe" in block and not {"@", "\u202e"} & set(block)
    assert len(rows) <= words.PHONE_LINES and max(map(len, rows)) <= words.PHONE_WIDTH
    assert rows[-1].endswith("99?")


def test_long_instructions_do_not_hide_the_guesses():
    wordy = changed(LOW_IS_MID, "{mid}? ", r"Is it {mid}?\n" + "Type h if it is higher. " * 9)
    assert words.transcript(guesser(wordy)).count("Is it 99?") == 3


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
        ("guesser good.py", 0, "Found 100 of 100 secrets\n\n⭐⭐⭐\nYour program: 5.8 tries"),
        ("game game.py", 0, "Passed 5 of 5 checks"),
        ("game game.py --low 1 --high 100", 1, "It draws from 0 to 99, not from 1 to 100."),
        ("guesser bad.py", 1, "99?\n\nHint: After a wrong guess"),
        ("guesser swap.py", 1, '--answers="l h c"'),
        ("guesser swap.py --answers l,h,c", 0, "Found 100"),
        ("guesser good.py --twist steep", 0, "14.56"),
        ("guesser odd.py", 2, "Line 1: import numpy"),
        ("guesser gone.py", 2, "gone.py: No such file"),
        ("guesser good.py odd.py", 2, "odd.py: I couldn't judge"),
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
        "odd.py: I couldn't judge this program (needs what the sandbox lacks)\n"
        "bad.py: Found 99 of 100 secrets (repeats a guess)\n",
    )
