from fractions import Fraction

import pytest

from guessbot.engine.bugs import BUGS, Symptom
from guessbot.engine.programs.findings import Ruling
from guessbot.engine.programs.judge import judge
from guessbot.engine.programs.runs import Screen
from guessbot.engine.programs.scores import halving_tries, perfect_mean, perfect_worst
from guessbot.engine.programs.tasks import Assignment, Task, read_words
from guessbot.engine.span import DEFAULT_SPAN, Hint, Move, Span
from guessbot.engine.twists import TwistKind, usual
from guessbot.wording.watching import listing
from tests.programs.samples import (
    AT_RANDOM,
    COUNTS_UP,
    GUESSER,
    LOW_IS_MID,
    SWAPPED,
    changed,
    failed_checks,
    guesser,
    indented,
)


@pytest.fixture(autouse=True)
def no_hurry(monkeypatch):
    """On a busy machine, a thousand secrets can outlast the judge's wall clock."""
    monkeypatch.setattr("guessbot.sandbox.worker.monotonic", lambda: 0)


ASK = 'input(f"{mid}? ")'


@pytest.mark.parametrize(
    ("program", "found", "mean", "mark", "failed"),
    [
        (GUESSER, 100, 5.80, 100, ""),
        (LOW_IS_MID, 99, 5.79, 80, "finds"),
        (changed(GUESSER, "low <= high", "low < high"), 63, 5.10, 80, "finds"),
        (changed(GUESSER, "mid + 1", "mid + 2"), 63, 5.10, 80, "finds"),
        (changed(GUESSER, '"Found:", mid', '"Found:" + mid'), 100, 5.80, 80, "stops"),
        (SWAPPED, 1, 1, 20, "listens"),
        (COUNTS_UP, 100, 50.50, 80, "quick"),
    ],
)
def test_the_lessons_program_with_one_change(program, found, mean, mark, failed):
    findings = guesser(program)
    assert (findings.found, failed_checks(findings)) == (found, failed.split())
    assert (round(float(findings.mean), 2), findings.mark) == (mean, mark)
    assert (findings.ruling, findings.stars) == (("failed", 0) if failed else ("passed", 3))


@pytest.mark.parametrize(
    ("program", "secret", "guesses"),
    [
        (LOW_IS_MID, 100, [50, 75, 87, 93, 96, 98, 99, 99, 99]),
        (changed(GUESSER, "low <= high", "low < high"), 2, [50, 25, 12, 6, 3, 1]),
        (SWAPPED, 1, [50, 75]),
    ],
)
def test_the_shortest_failing_game_is_shown(program, secret, guesses):
    findings = guesser(program)
    assert (findings.secret, [move.guess for move in findings.moves]) == (secret, guesses)
    assert findings.tries[secret - 1] is None


@pytest.mark.parametrize("line", BUGS)
def test_the_judge_sees_the_symptom_that_the_quiz_shows(line):
    right = GUESSER.splitlines()[line - 1].strip()
    assert guesser(changed(GUESSER, right, BUGS[line].code)).symptom is BUGS[line].symptom


def test_the_judge_needs_no_sandbox():
    def halving(typed, _secret):
        left = DEFAULT_SPAN
        for word in filter({"h", "l"}.__contains__, typed):
            left = left.after([Move(left.mid, Hint(word))])
        return Screen("Good") if "c" in typed else Screen(f"{left.mid}?", waiting=True)

    findings = judge(halving, Assignment(Task.GUESSER), ("h", "l", "c"))
    assert list(findings.tries) == halving_tries(findings.assignment) and findings.mark == 100


RIGHT = {
    "a name": 'name = input("Name? ")\nprint("Hello", name, "think of 1 to 100")\n' + GUESSER,
    "Enter": 'while input("Think of 1 to 100, then press Enter") != "":\n    pass\n' + GUESSER,
    "ready": 'if input("Ready? (yes/no) ") != "yes":\n    exit()\n' + GUESSER,
    "a menu": 'if input("1 play, 2 quit: ") != "1":\n    quit()\n' + GUESSER,
    "the range": changed(GUESSER, "1, 100", 'int(input("Low? ")), int(input("High? "))'),
    "the top": changed(GUESSER, "1, 100", '1, int(input("Top? "))'),
    "the top, then a fixed prompt": changed(
        GUESSER, "1, 100", '1, int(input("Top? "))', "{mid}? ", r"{mid}?\nWell? "
    ),
    "both ends at once": changed(GUESSER, "1, 100", 'map(int, input("Range? ").split())'),
    "pauses and clearing": "import os, time\nfrom time import sleep\n"
    + changed(GUESSER, "    reply =", '    os.system("cls"); sleep(60)\n    reply ='),
    "colours": changed(GUESSER, "{mid}? ", r"\033[31m{mid}\033[0m? "),
    "play again": f'while True:\n{indented(GUESSER)}\n    if input("More?") != "y": break',
    "plays for ever": f"while True:\n{indented(GUESSER)}",
    "sys": "import sys\n"
    + changed(GUESSER, ASK, "print(mid) or sys.stdin.readline().strip()", "break", "sys.exit()"),
    "a bare except": changed(
        GUESSER, f"reply = {ASK}", f"try:\n        reply = {ASK}\n    except:\n        continue"
    ),
    "the bounds too": changed(GUESSER, "{mid}? ", "{mid}? ({low}-{high}) "),
    "a count of tries": "n = 0\n"
    + changed(GUESSER, "    reply =", "    n += 1\n    reply =", "{mid}? ", "{mid}? Try {n}: "),
    "whole floats": changed(GUESSER, "{mid}? ", "{float(mid)}? "),
    "announces the last": changed(
        GUESSER, "low <= high", "low < high", "if low > high", "else"
    ).replace('"Inconsistent!"', '"It is", low'),
    "from 0": 'print("Think of 0-100")\n' + changed(GUESSER, "1, 100", "0, 100"),
    "varied questions": "import random\n"
    + changed(GUESSER, 'f"{mid}? "', 'random.choice(["{}?", "Is {} it?", "{}, no?"]).format(mid)'),
    "varied questions, with the range": "import random\n"
    + changed(GUESSER, "{mid}? ", "{mid} {random.choice('abc')}? (1 to 100)"),
    "no prompt, and Enter to close": changed(GUESSER, ASK, "print(mid) or input()") + "\ninput()",
    "two questions with one prompt": changed(
        GUESSER,
        ASK,
        '"c" if input(f"{mid}?\\n> ") == "yes" else input(f"Above (h) or below (l) {mid}?\\n> ")',
    ),
    "its own type": "def type(text):\n    print(text)\n" + GUESSER + "\nexit()",
    "input as readline": "import sys\ninput = sys.stdin.readline\n"
    + changed(GUESSER, ASK, "print(mid) or input().strip()"),
    "quotes in an f-string": changed(GUESSER, "{mid}? ", '{mid}{"?" if mid else "!"} '),
    "two questions": changed(
        GUESSER, ASK, '"c" if input(f"{mid}? ") == "yes" else input("Higher (h) or lower (l)? ")'
    ),
}


@pytest.mark.parametrize("name", RIGHT)
def test_a_right_program_passes(name):
    findings = guesser(RIGHT[name])
    assert (findings.ruling, findings.found) == (Ruling.PASSED, 101 if name == "from 0" else 100)


@pytest.mark.parametrize("prompt", ["Guess 1: is it {mid}? ", "Guess 1 - {mid}? "])
def test_a_first_question_is_not_taken_for_a_range(prompt):
    assert guesser(changed(LOW_IS_MID, "{mid}? ", prompt)).symptom is Symptom.REPEATS


def test_a_number_in_its_last_words_is_no_guess_while_others_are_left():
    five_tries = changed(GUESSER, "while low <= high", "for _ in range(5)")
    assert guesser(five_tries + '\nprint("I give up after 5 tries")').found == 31


@pytest.mark.parametrize("name", ["a name", "the range", "play again", "the bounds too"])
def test_a_bug_is_found_behind_the_same_things(name):
    findings = guesser(changed(RIGHT[name], "mid + 1", "mid + 2"))
    assert (findings.symptom, findings.found) == (Symptom.STOPS_SHORT, 63)


DIGITS = changed(
    GUESSER,
    ASK,
    'int(input(f"{mid}? 1 higher, 2 lower, 3 yes"))',
    '"h"',
    "1",
    '"l"',
    "2",
    '"c"',
    "3",
)
WORDS = changed(GUESSER, '"h"', '"too low"', '"l"', '"too high"', '"c"', '"yes"')


@pytest.mark.parametrize(
    ("program", "answers"),
    [
        (DIGITS, "1 2 3"),
        (WORDS, "too low, too high, yes"),
        (changed(GUESSER, '"c"', '"y"'), "h,l,y"),
        (changed(GUESSER, '"h"', '"+"', '"l"', '"-"'), "+ - c"),
        (changed(SWAPPED, "{mid}? ", "{mid}: too high (h) or too low (l)? "), "l h c"),
        (changed(SWAPPED, "{mid}? ", "{mid}: te hoog (h), te laag (l)? "), "l h c"),
        (changed(SWAPPED, "{mid}? ", "Is {mid} higher or lower than yours (h/l)? "), "l h c"),
        (
            'UP = "more"\n' + changed(GUESSER, '"h"', "UP", '== "l"', 'in ("less", "-")'),
            "more less c",
        ),
    ],
)
def test_its_own_words_are_found(program, answers):
    findings = guesser(program)
    assert (findings.mark, findings.assignment.words) == (100, read_words(answers))
    assert guesser(program, answers=answers).mark == 100


@pytest.mark.parametrize("question", ["", "(h/l/c)", "Is yours higher (h) or lower (l)?"])
def test_it_fails_if_it_goes_against_its_question_or_the_task(question):
    assert guesser(changed(SWAPPED, "{mid}? ", "{mid}? " + question)).symptom is Symptom.WRONG_WAY


def test_a_teacher_can_insist_on_words():
    assert failed_checks(guesser(WORDS, answers="h l c")) == ["listens"]
    assert guesser(SWAPPED, answers="l h c").mark == 100


NUMBERED = "n = 0\n" + changed(
    GUESSER, "    reply =", "    n += 1\n    reply =", "{mid}?", "No. {n}: {mid}?"
)


@pytest.mark.parametrize(
    ("program", "symptom"),
    [
        (changed(NUMBERED, "mid = (low + high) // 2", "mid = 50"), Symptom.REPEATS),
        (changed(GUESSER, "high = mid", "hihg = mid"), Symptom.REPEATS),
        (changed(GUESSER, '== "h"', '== "h" or "H"'), Symptom.WRONG_WAY),
        (changed(GUESSER, ASK, f"{ASK}.lowr()"), Symptom.CRASH),
        ('input("Is it 50? ")', Symptom.ASKS_ONCE),
    ],
)
def test_one_that_does_not_listen_finds_little_and_leaves_the_rest_untested(program, symptom):
    findings = guesser(program)
    assert (findings.symptom, findings.mark) == (symptom, 20) and findings.found < 10
    assert list(findings.checks.values()) == ["passed", "failed", *["untested"] * 3]


def test_alone_it_is_played_on_its_own_range_and_in_a_round_on_the_rounds():
    from_0 = listing(Span(0, 99))
    assert (guesser(from_0).mark, guesser(from_0).assignment.span) == (100, Span(0, 99))
    assert guesser(from_0, low=1, high=100).secret == 100
    assert guesser('print("From 1 to 100")\n' + from_0).secret == 100
    assert guesser(listing(Span(1, 400))).found == 400
    assert guesser('print("0 到 1000")\n' + listing(Span(0, 1000))).found == 1001


def test_its_first_guesses_are_never_taken_for_an_opening():
    wasteful = changed(GUESSER, "(low + high) // 2", "1 if low == 1 else (low + high) // 2")
    assert failed_checks(guesser(changed(wasteful, "{mid}? ", "{mid}? (3 quits)"))) == ["quick"]


def test_guessing_at_random_is_not_quick():
    assert failed_checks(guesser(AT_RANDOM)) == ["quick"]


def test_a_crash_on_a_word_that_it_has_no_use_for_is_no_failure():
    knows_the_secret = """\
typed = input("Your secret, from 1 to 100? ")
if typed.isdigit():
    low, high = 1, 100
    while (mid := (low + high) // 2) != int(typed):
        if int(input(f"{mid}? ")) == 1:
            low = mid + 1
        else:
            high = mid - 1
else:
    input("Try again: ")"""
    assert guesser(knows_the_secret).ruling is Ruling.NOT_JUDGED


@pytest.mark.parametrize(
    ("program", "symptom"),
    [
        (changed(GUESSER, "//", "/"), Symptom.FRACTION),
        (changed(COUNTS_UP, "101", "100"), Symptom.STOPS_SHORT),
        (changed(GUESSER, "        break\n", ""), Symptom.NO_END),
        (f"def main():\n{indented(GUESSER)}", Symptom.SILENT),
        (changed(AT_RANDOM, "randint(low, high)", "randint(1, 100)"), Symptom.WRONG_WAY),
        (
            changed(GUESSER, "mid + 1", "mid + 1; high = 100", "- 1", "- 1; low = 1"),
            Symptom.RULED_OUT,
        ),
        (changed(GUESSER, '== "h"', 'is "h"'), Symptom.IS_FOR_EQUALS),
        ('print("I played alone, and found 37")', Symptom.NO_QUESTION),
        (changed(GUESSER, '"Found:", mid', '"Found:" + mid'), Symptom.CRASH),
        ('input("Name? ")\n' + changed(GUESSER, 'f"{mid}? "', 'mid + "?"'), Symptom.CRASH),
        ('input("Name? ")\n' + changed(GUESSER, "(low +", "(lwo +"), Symptom.CRASH),
        (changed(GUESSER, 'reply == "h"', 'replay == "h"'), Symptom.CRASH),
        ('if input("50? ") == "l":\n    while True: pass', Symptom.ENDLESS_LOOP),
    ],
)
def test_symptoms(program, symptom):
    findings = guesser(program)
    assert (findings.ruling, findings.symptom) == (Ruling.FAILED, symptom)


@pytest.mark.parametrize(
    ("program", "symptom"),
    [
        ('n = int(input("Your secret? "))\nprint("I guess", n // 2)', Symptom.NOT_FOLLOWED),
        ('input("Well? ")', Symptom.NO_GUESS),
        (
            changed(GUESSER, '"h"', '"a"', '"l"', '"b"', "high = m", "hihg = m"),
            Symptom.UNKNOWN_WORDS,
        ),
        (listing(Span(1, 5000)), Symptom.OTHER_RANGE),
        (listing(Span(1, 20)), Symptom.OTHER_RANGE),
        (changed(GUESSER, ASK, f"{ASK}.lower"), Symptom.NO_BRACKETS),
        (changed(GUESSER, "{mid}? ", "My guess -{mid}- "), Symptom.NOT_FOLLOWED),
        (
            changed(GUESSER, "    mid =", '    if low > 80: input("Go on?")\n    mid ='),
            Symptom.NOT_FOLLOWED,
        ),
    ],
)
def test_what_it_cannot_follow_is_no_failure(program, symptom):
    findings = guesser(program)
    assert (findings.ruling, findings.symptom, findings.mark) == (
        Ruling.NOT_JUDGED,
        symptom,
        None,
    )


def test_other_ranges():
    findings = guesser(listing(Span(1, 1000)), high=1000)
    assert (findings.found, findings.mean, findings.worst) == (1000, Fraction("8.987"), 10)
    assert guesser(listing(Span(-20, 20)), low=-20, high=20).mark == 100
    assert guesser(listing(Span(1, 2)), high=2).mark == 100
    slow = guesser(changed(COUNTS_UP, "101", "301"), high=300)
    assert (slow.found, slow.symptom) == (200, Symptom.OUT_OF_GUESSES)


@pytest.mark.parametrize(
    ("kind", "halving", "par", "worst", "idea"),
    [
        (TwistKind.STEEP, "14.56", "11.95", 15, "low + (high - low) // 4"),
        (
            TwistKind.LOADED,
            "5.85382",
            "5.163413",
            16,
            "max(1, high * 4 // 5) if low == 1 else (low + high) // 2",
        ),
    ],
)
def test_a_twist_takes_more_than_halving(kind, halving, par, worst, idea):
    findings = guesser(GUESSER, twist=usual(kind))
    assert (findings.ruling, findings.stars, findings.mean) == (
        Ruling.FAILED,
        0,
        Fraction(halving),
    )
    assert list(findings.tries) == halving_tries(findings.assignment)
    assert perfect_mean(findings.assignment) == Fraction(par)
    assert perfect_worst(findings.assignment) == worst
    assert guesser(changed(GUESSER, "(low + high) // 2", idea), twist=usual(kind)).stars == 3
