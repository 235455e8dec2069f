"""Why a move or a piece of text was refused, and what to try instead."""

from guessbot.engine import refusals
from guessbot.engine.refusals import Refusal
from guessbot.engine.span import AlreadyTried, OutOfRange
from guessbot.wording.guessing import move_text
from guessbot.wording.language import Language
from guessbot.wording.layout import escaped, lines
from guessbot.wording.reading import Unreadable

QUOTED_LENGTH = 24


def explain(say: Language, refusal: Refusal) -> str:
    match refusal:
        case refusals.Refused(message=message, fields=fields):
            return say(message, **fields)
        case Unreadable(text, cause):
            quoted = text if len(text) <= QUOTED_LENGTH else text[:QUOTED_LENGTH] + "…"
            return say(cause.value, text=escaped(quoted))
        case OutOfRange(number, span):
            return say(
                "{number} is outside the range. Pick a number from {low} to {high}.",
                number=number,
                low=span.low,
                high=span.high,
            )
        case AlreadyTried(move):
            return lines(say("You already tried that, so it costs no try."), move_text(say, move))
        case refusals.GameOver():
            return say("That game is over.")
        case _:
            raise TypeError(f"No words for {refusal!r}")
