"""The games at a prompt, with no token and no database."""

import sys

from guessbot.chance import draw_secret
from guessbot.engine.guessing import Guessing
from guessbot.engine.refusals import Refusal
from guessbot.engine.span import Span
from guessbot.engine.thinking import Thinking
from guessbot.wording import guessing, thinking, watching
from guessbot.wording.language import ENGLISH
from guessbot.wording.layout import Passage, unmarked
from guessbot.wording.reading import read_number
from guessbot.wording.refusals import explain
from guessbot.wording.words import meanings, read_answer

ENDLESS = sys.maxsize  # A terminal has room for any table.


def play(span: Span) -> None:
    game = Guessing(span, draw_secret(span))
    _show(guessing.describe(ENGLISH, game))
    while not (game.won or game.out_of_tries):
        line = _ask("Your guess (q quits): ")
        if line is None:
            print(unmarked(guessing.reveal(ENGLISH, game)))
            return
        try:
            game = game.guess(read_number(line))
        except Refusal as refusal:
            print(explanation(refusal))
        else:
            _show(guessing.describe(ENGLISH, game, coached=True))


def think(span: Span) -> None:
    game = Thinking(span)
    _show(thinking.describe(ENGLISH, game))
    while not game.won:
        choices = (
            "u (undo)" if game.inconsistent else "h (higher), l (lower), c (correct), u (undo)"
        )
        line = _ask(f"{choices} or q (quit): ")
        if line is None:
            return
        try:
            undo = "undo" in meanings(line)
            game = game.undo() if undo else game.answer(read_answer(line))
        except Refusal as refusal:
            print(explanation(refusal))
        else:
            _show(thinking.describe(ENGLISH, game))


def watch(span: Span, secret: int | None) -> None:
    secret = draw_secret(span) if secret is None else secret
    _show(watching.whole_search(ENGLISH, span, secret, ENDLESS))


def watch_all(span: Span) -> None:
    _show(watching.every_search(ENGLISH, span, ENDLESS))


def explanation(refusal: Refusal) -> str:
    return unmarked(explain(ENGLISH, refusal))


def _ask(prompt: str) -> str | None:
    """The next line, or None when the player has left."""
    try:
        line = input(prompt)
    except (EOFError, KeyboardInterrupt):
        print()
        return None
    return None if meanings(line) & {"quit", "q"} else line


def _show(passage: Passage) -> None:
    print(f"\n{passage.title}\n{unmarked(passage.body)}")
