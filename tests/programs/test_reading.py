import pytest

from guessbot.engine.programs.limits import MOST_CHARACTERS
from guessbot.engine.programs.tasks import Task, Words, assign, read_words
from guessbot.engine.refusals import Refusal, Refused
from guessbot.engine.span import Span
from guessbot.engine.twists import TwistKind, usual
from guessbot.sandbox.source import read_file, read_paste
from guessbot.wording.language import ENGLISH
from guessbot.wording.refusals import explain
from tests.programs.samples import GUESSER, indented


@pytest.mark.parametrize(
    "paste",
    [
        f"```python\n{GUESSER}\n```",
        f"Here's mine:\n```py\n{GUESSER}```\nthanks!",
        f"```{GUESSER}```",
        f"```\n{GUESSER}",
        f"{GUESSER}\n```",
        GUESSER.replace("    ", "\t"),
        GUESSER.replace("        ", "\t\t"),
        GUESSER.replace("    ", "\xa0 \xa0 ").replace(" = ", "\u202f=\xa0"),
        GUESSER.replace('("', "(“").replace('f"', "f“").replace('= "', "= “").replace('"', "”"),
        GUESSER.replace("\n", "\r\n") + "\r\n\r\n",
        "\ufeff" + GUESSER,
        indented(GUESSER),
    ],
)
def test_a_paste_reads_as_the_clean_program(paste):
    assert read_paste(paste) == GUESSER


@pytest.mark.parametrize(
    ("paste", "clean"),
    [
        ("print(‘It’s 5’, ‘a’)", "print('It’s 5', 'a')"),
        ("print(“It’s”, 'a “b”')  # it’s", "print(\"It’s\", 'a “b”')  # it’s"),
        ("“““Two\nlines”””", '"""Two\nlines"""'),
        ("print(„ja“)", 'print("ja")'),
    ],
)
def test_only_the_quotes_that_make_a_string_are_straightened(paste, clean):
    assert read_paste(paste) == clean


@pytest.mark.parametrize(
    "right",
    [
        'print("Say “h”\xa0or\t‘l’, it’s up to you")',
        "print('a \\' “b”')  # “c”\xa0",
        'print("""\n```\n\t“art”\xa0\n```\n""")',
        'print("```")',
    ],
)
def test_a_right_program_keeps_its_strings(right):
    assert read_paste(right + "\npass") == right + "\npass"


def test_a_file_is_read_as_python_reads_it():
    program = "print('é')\nx = 1"
    assert read_file(program.replace("\n", "\r\n").encode("utf-8-sig")) == program
    assert read_file(f"# coding: cp1252\n{program}".encode("cp1252")).endswith(program)


@pytest.mark.parametrize(
    ("act", "refusal"),
    [
        (lambda: read_paste("x" * (MOST_CHARACTERS + 1)), "too long"),
        (lambda: read_file(b"\xff" * 10**6), "too long"),
        (lambda: read_paste("```\n\n```"), "empty"),
        (lambda: read_paste("```\nx = 1\n```\nand\n```py\nprint(x)\n```"), "more than one block"),
        (lambda: read_file(b""), "empty"),
        (lambda: read_file(GUESSER.encode("utf-16")), "as text"),
        (lambda: read_file(GUESSER.encode("utf-16-le")), "as text"),
        (lambda: read_file("\n\n\nprint('é')".encode("cp1252")), "as text"),
        (lambda: read_file(b"# coding: zlib\nx"), "as text"),
        (lambda: assign(Task.GUESSER, high=1001), "at most"),
        (lambda: assign(Task.GAME, high=4), "or more"),
        (lambda: assign(Task.GAME, twist=usual(TwistKind.STEEP)), "Only a guesser"),
        (lambda: assign(Task.GUESSER, twist=usual(TwistKind.BLIND)), "Only a guesser"),
        (lambda: read_words("h l"), "three different"),
        (lambda: read_words("h h c"), "three different"),
        (lambda: read_words("too low too high yes"), "three different"),
    ],
)
def test_refusals_have_words(act, refusal):
    with pytest.raises(Refusal) as raised:
        act()
    assert refusal in explain(ENGLISH, raised.value)


@pytest.mark.parametrize("text", ["+ - =", "+,-,=", " +, - =,", "'+', '-', '='", "+，-，="])
def test_three_words(text):
    assert read_words(text) == Words("+", "-", "=")


def test_words_read_back_as_they_are_shown():
    for words in (Words(), Words("too low", "too high", "yes")):
        assert read_words(str(words)) == words


def test_a_missing_bound_is_the_tasks_own():
    assert assign(Task.GAME).span is None
    assert assign(Task.GAME, high=50).span == Span(0, 50)
    assert assign(Task.GUESSER, high=1000).span == Span(1, 1000)
    with pytest.raises(Refused, match="at most"):
        assign(Task.GUESSER, high=201, twist=usual(TwistKind.LOADED))
