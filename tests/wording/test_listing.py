"""The lesson's program, run against the engine."""

from itertools import product

import pytest

from guessbot.engine.search import trace
from guessbot.engine.span import DEFAULT_SPAN, Hint, Span
from guessbot.engine.thinking import Thinking
from guessbot.wording.language import ENGLISH, LANGUAGES, language
from guessbot.wording.lessons import PSEUDOCODE, Topic, lesson
from guessbot.wording.watching import listing


def run(program, replies):
    asked, printed, replies = [], [], iter(replies)

    def ask(prompt):
        asked.append(int(prompt.rstrip("? ")))
        return next(replies)

    exec(program, {"input": ask, "print": lambda *words: printed.append(words)})
    return asked, printed


def test_the_program_on_the_page_asks_what_the_engine_asks():
    program = lesson(ENGLISH, Topic.PYTHON).body.split("```")[1].removeprefix("python")
    for secret in range(1, 101):
        rows = trace(DEFAULT_SPAN, secret)
        asked, printed = run(program, [row.answer for row in rows])
        assert (asked, printed) == ([row.mid for row in rows], [("Found:", secret)])


def test_it_calls_answers_inconsistent_exactly_when_the_engine_does():
    span = Span(-4, 5)
    for replies in product("hl", repeat=4):
        game = Thinking(span)
        while not game.inconsistent:
            game = game.answer(Hint(replies[len(game.moves)]))
        assert run(listing(span), replies) == ([m.guess for m in game.moves], [("Inconsistent!",)])


def test_it_asks_again_after_bad_input():
    assert run(listing(DEFAULT_SPAN), "xc") == ([50, 50], [("h, l or c!",), ("Found:", 50)])


@pytest.mark.parametrize("code", LANGUAGES)
def test_the_pseudocode_matches_it_line_for_line(code):
    def indents(text):
        return [len(line) - len(line.lstrip()) for line in text.splitlines()]

    assert indents(language(code)(PSEUDOCODE)) == indents(listing(DEFAULT_SPAN))
