import pytest

from guessbot.engine.bugs import Symptom
from guessbot.engine.programs.findings import Ruling
from tests.programs.samples import GAME, changed, failed_checks, game, indented

DRAW = "random.randint(0, 99)"
UNSTATED = changed(GAME, " from 0 to 99", "")
RIGHT = {
    "plain": GAME,
    "randrange": changed(GAME, DRAW, "random.randrange(100)"),
    "choice": changed(GAME, DRAW, "random.choice(range(100))"),
    "an alias": changed(GAME, "import random", "import time, random as r", "random.", "r."),
    "from": changed(
        GAME, "import random", "from random import seed, randint as n", "random.randint", "n"
    ),
    "brackets": changed(GAME, "import random", "from random import (randint)", "random.r", "r"),
    "a star": changed(GAME, "import random", "from random import *", "random.", ""),
    "secrets": changed(GAME, "import random", "import secrets", DRAW, "secrets.randbelow(100)"),
    "another range": changed(GAME, "0, 99", "1, 1000000", "0 to 99", "1 to 1,000,000"),
    "a die": changed(UNSTATED, "0, 99", "1, 6"),
    "between": changed(GAME, "0, 99", "1, 99", "from 0 to 99", "between 0 and 100"),
    "one added": changed(GAME, DRAW, "random.randrange(100) + 1", "0 to 99", "1 to 100"),
    "a name": 'print("Hi", input("Name? "))\n' + GAME,
    "a name after the draw": changed(GAME, "count = 0", 'count = 0\nprint("Hi", input("Name? "))'),
    "asks for the top": changed(UNSTATED, "0, 99", '0, int(input("Top? "))'),
    "play again": f'while True:\n{indented(GAME)}\n    if input("Again? ") != "y":\n        break',
    "plays for ever": f"while True:\n{indented(GAME)}",
    "Enter for the score": changed(GAME, 'print("Guesses', 'input("Press Enter")\nprint("Guesses'),
    "random praise": changed(GAME, '"Good job"', 'random.choice(["Good", "Nice", "Neat"])'),
    "ordinals": changed(
        GAME, '"Guesses:", count', 'str(count) + {2: "nd", 3: "rd"}.get(count, "th")'
    ),
    "a count in the prompt": changed(GAME, '"Your guess: "', 'f"Guess {count + 1}: "'),
    "shows its secret": changed(GAME, "count = 0", "count = 0\nprint(secret)"),
    "warm and cold": changed(GAME, '"Too Low"', '"Too Low", "warm" if secret - guess < 5 else ""'),
    "another prompt": changed(GAME, '"Your guess: "', '"Again: " if count else "Guess: "'),
    "no prompt": changed(GAME, '"Your guess: "', ""),
    "asks for a limit": 'most = int(input("Tries? "))\n' + changed(GAME, "True", "count < most"),
    "a range, and then a name": changed(
        UNSTATED, "0, 99)", 'int(input("Low? ")), int(input("High? ")))\ninput("Name? ")'
    ),
    "levels": 'most = 10 if input("Easy or Hard? ") == "Easy" else 3\n'
    + changed(GAME, "True", "count < most"),
    "a menu that is no range": 'print("1 - 15 guesses\\n2 - 10 guesses")\n'
    + changed(UNSTATED, "0, 99", "1, 100"),
    "German capitals": changed(GAME, "Too High", "KLEINER", "Too Low", "Meine Zahl ist GRÖSSER"),
    "a French mystery": changed(
        GAME, "Too High", "Le nombre mystère est plus petit", "Too Low", "Plus grand"
    ),
    "numbers that are no range": changed(
        GAME, "from 0 to 99", "now. Win in 5 tries for 100 points"
    ),
    "stars": changed(GAME, "Lucky!", "***", "Good job", "**", "Keep practising", "*"),
    "points": changed(GAME, "Lucky!", "3 up", "Good job", "2 up", "Keep practising", "1 up"),
    "a word for every guess": changed(
        GAME, "count += 1", 'count += 1\n    print("Hurry" if count > 3 else "Hm")'
    ),
    "a verdict on the way out": changed(
        GAME, 'print("Lucky', 'exit("Lucky', 'print("Good', 'exit("Good'
    ),
    "the exercise's prompt": changed(GAME, "from 0 to 99", "between 1 and 99"),
    "a line more": GAME + '\nif count < 4:\n    print("A record!")',
    "a list called list": changed(
        GAME, "secret = " + DRAW, "list = range(100)\nsecret = random.choice(list)"
    ),
    "a vast choice": changed(UNSTATED, DRAW, "random.choice(range(10**12))"),
    "go higher": changed(GAME, "Too High", "Go lower", "Too Low", "My number is bigger"),
    "the count each time": changed(
        GAME,
        "    else:\n        break",
        '    else:\n        print("Yes")\n    print("Try", count)\n'
        "    if guess == secret:\n        break",
        'print("Guesses:", count)',
        "",
    ),
    "a timer": "import time\nbegan = time.time()\n" + GAME + "\nprint(1 / (time.time() - began))",
}


@pytest.mark.parametrize("name", RIGHT)
def test_a_right_game_passes(name):
    findings = game(RIGHT[name])
    assert (findings.symptom, findings.ruling, findings.mark) == (None, Ruling.PASSED, 100)


@pytest.mark.parametrize(
    ("changes", "symptom", "numbers", "failed"),
    [
        (("randint", "randrange"), Symptom.WRONG_RANGE, (0, 98, 0, 99), "range"),
        (("Too Low", "No", "Too High", "No"), Symptom.SAME_HINT, None, "hints"),
        (("Too Low", "Too High"), Symptom.SWAPPED_HINTS, None, "hints"),
        (
            ("guess > secret", "guess > secret + 1", "guess < secret", "guess != secret"),
            Symptom.SWAPPED_HINTS,
            None,
            "hints",
        ),
        (("High", "x", "Low", "High", "x", "Low"), Symptom.SWAPPED_HINTS, None, "hints"),
        (
            ("    count += 1", f"    count += 1\n    secret = {DRAW}"),
            Symptom.SECRET_CHANGES,
            (),
            "hints",
        ),
        (
            (
                "elif guess <",
                "elif guess <=",
                "    else:\n        b",
                "    if guess == secret:\n        b",
            ),
            Symptom.SWAPPED_HINTS,
            None,
            "hints",
        ),
        (
            ("count = 0", "count = 1", "count += 1", "count += guess < secret"),
            Symptom.NO_COUNT,
            (3,),
            "count verdicts",
        ),
        (("break", 'print("Yes!")'), Symptom.NO_END, (), "ending count verdicts"),
        (
            ("count = 0", "count = 1", "count == 1", "count == 2", "<= 5", "<= 6"),
            Symptom.WRONG_COUNT,
            (2, 3),
            "count",
        ),
        (
            (
                "count += 1",
                'count += 1\n    print("Try", count)',
                '"Guesses:", count',
                '"In", count + 1',
            ),
            Symptom.WRONG_COUNT,
            (2, 3),
            "count",
        ),
        (('"Guesses:", count', '"Right!"'), Symptom.NO_COUNT, (2,), "count"),
        (("<= 5", "< 5"), Symptom.WRONG_MESSAGE, (5,), "verdicts"),
        (("<= 5", "<= 6"), Symptom.WRONG_MESSAGE, (6,), "verdicts"),
        (("elif count", "if count"), Symptom.WRONG_MESSAGE, (1,), "verdicts"),
        (
            ("else:\n    print", "elif count > 6:\n    print"),
            Symptom.WRONG_MESSAGE,
            (6,),
            "verdicts",
        ),
        (
            (
                "Lucky!",
                "That was lucky!",
                "Good job",
                "Not very impressive",
                "Keep practising",
                "Good job",
            ),
            Symptom.WRONG_MESSAGE,
            (2,),
            "verdicts",
        ),
        (("Too High", "Go higher", "Too Low", "Go lower"), Symptom.SWAPPED_HINTS, None, "hints"),
        (("elif guess < secret", "if guess != secret"), Symptom.SWAPPED_HINTS, None, "hints"),
        (("while True", "while count < 1"), Symptom.ENDS_EARLY, None, "ending"),
        (("int(input", "(input"), Symptom.CRASH, (), "hints"),
        (('"Guesses:", count', '"Guesses:" + count'), Symptom.CRASH, (), "ending"),
    ],
)
def test_a_bug_fails_its_checks(changes, symptom, numbers, failed):
    findings = game(changed(GAME, *changes))
    assert (findings.ruling, findings.symptom) == (Ruling.FAILED, symptom)
    assert failed_checks(findings) == failed.split()
    assert findings.mark == 20 * list(findings.checks.values()).count("passed")
    assert findings.numbers == ((findings.moves[-1].guess,) if numbers is None else numbers)


@pytest.mark.parametrize(
    "said", ['"Too High", secret', '"Too High by", guess - secret', '"It was", secret']
)
def test_numbers_excuse_no_wrong_or_missing_hint(said):
    assert failed_checks(game(changed(GAME, '"Too High"', said, '"Too Low"', said))) == ["hints"]


def test_an_error_before_it_asks_gets_no_crosses():
    findings = game(changed(GAME, "while True:", "while True"))
    assert (findings.symptom, findings.checks, findings.mark) == (Symptom.SYNTAX_ERROR, {}, 0)


def test_a_crash_at_a_second_prompt_is_its_own():
    second = 'input("Again: ") if count else int(input("Guess: "))'
    assert game(changed(GAME, 'int(input("Your guess: "))', second)).symptom is Symptom.CRASH


def test_a_crash_on_any_guess_is_its_own():
    asking = 'def ask():\n    n = int(input("? "))\n    count += 1\n    return n\n'
    findings = game(asking + changed(GAME, 'int(input("Your guess: "))', "ask()"))
    assert (findings.error.line, findings.mark) == (3, 20)


def test_a_bug_on_one_secret_is_found():
    findings = game(
        changed(GAME, "    count += 1", "    if not guess:\n        continue\n    count += 1")
    )
    assert findings.ruling is Ruling.FAILED and findings.moves[-1].guess == 0


def test_a_secret_that_is_the_guesss_first_value():
    findings = game(changed(GAME, "while True:", "guess = 0\nwhile guess != secret:"))
    assert (findings.symptom, findings.secret, findings.mark) == (Symptom.NEVER_ASKS, 0, 80)


def test_a_limit_on_guesses_is_seen_behind_the_offer_of_another_game():
    limited = changed(
        GAME, "count += 1", "count += 1\n    if count == 3 != guess - secret + 3:\n        break"
    )
    findings = game(f"while True:\n{indented(limited)}\n    if input('0 quits') == '0': break")
    assert (findings.symptom, len(findings.moves)) == (Symptom.ENDS_EARLY, 3)
    assert list(findings.checks.values()) == ["passed", "passed", "failed", "passed", "untested"]


def test_a_range_on_a_line_of_its_own_is_no_menu():
    findings = game('print("1 - 100")\n' + changed(UNSTATED, "0, 99", "1, 10"))
    assert (findings.symptom, findings.numbers) == (Symptom.WRONG_RANGE, (1, 10, 1, 100))


def test_a_given_range_must_be_kept():
    assert game(GAME, low=0, high=99).mark == 100
    assert game(UNSTATED, low=1, high=100).numbers == (0, 99, 1, 100)
    assert game(RIGHT["one added"], low=1, high=100).mark == 100
    assert game(changed(GAME, "99", "1000"), high=1000).mark == 100


@pytest.mark.parametrize(
    ("changes", "check"),
    [
        (("Too High", "大きい", "Too Low", "小さい"), "hints"),
        (("Too High", "yours beats mine", "Too Low", "mine beats yours"), "hints"),
        (("Too High", "Not too low", "Too Low", "Not too high"), "hints"),
        (("Too High", "1", "Too Low", "0"), "hints"),
        (("Too High", "Higher", "Too Low", "Lower"), "hints"),
        (
            ('"Guesses:", count', '"no one two three four five six seven eight".split()[count]'),
            "count",
        ),
    ],
)
def test_what_is_beyond_the_judge_is_no_tick_but_counts(changes, check):
    findings = game(changed(GAME, *changes))
    assert [each for each, state in findings.checks.items() if state != "passed"] == [check]
    assert (findings.checks[check], findings.ruling, findings.mark) == (
        "undecided",
        "not_judged",
        100,
    )


@pytest.mark.parametrize(
    ("changes", "symptom"),
    [
        ((DRAW, "42"), Symptom.NO_DRAW),
        ((DRAW, "int(random.random() * 100)"), Symptom.NO_DRAW),
        ((DRAW, "2 * random.randint(0, 49)"), Symptom.NOT_FOLLOWED),
        (
            ("        break", '        break\n    if input("Go on? ") != "y":\n        exit()'),
            Symptom.NOT_FOLLOWED,
        ),
        (
            ("        break", f"        break\n    if {DRAW} == secret:\n        exit()"),
            Symptom.NOT_FOLLOWED,
        ),
        (('"Lucky!"', "next(n for n in [1])"), Symptom.UNSUPPORTED),
        (("guess > secret", "False", "guess < secret", "False"), Symptom.NO_HINTS),
    ],
)
def test_what_it_cannot_follow_is_no_failure(changes, symptom):
    findings = game(changed(GAME, *changes))
    assert (findings.ruling, findings.symptom, findings.mark) == (
        Ruling.NOT_JUDGED,
        symptom,
        None,
    )
