"""Why a move or a piece of text was refused, and what to try instead."""

from guessbot.engine import refusals
from guessbot.engine.refusals import Refusal
from guessbot.engine.span import AlreadyTried, OutOfRange
from guessbot.wording.guessing import move_text
from guessbot.wording.language import Language, _
from guessbot.wording.layout import escaped, lines
from guessbot.wording.reading import Cause, Unreadable

QUOTED_LENGTH = 24

_CAUSES = {
    Cause.EMPTY: _("That was empty. Type a whole number, such as 50."),
    Cause.TOO_LONG: _("“{text}” is too long: my numbers have 16 digits at most."),
    Cause.NOT_WHOLE: _("“{text}” is not a whole number."),
    Cause.SEVERAL: _("“{text}” is more than one number. Send just one."),
    Cause.GROUPING: _("I can't tell how the digits of “{text}” are grouped. Type digits alone."),
    Cause.NOT_A_NUMBER: _("I can't read “{text}” as a whole number. Use digits, such as 50."),
    Cause.NOT_AN_ANSWER: _("I can't read “{text}”. Type h (higher), l (lower) or c (correct)."),
    Cause.NOT_A_DURATION: _(
        "I can't read “{text}” as a length of time. Try 30s, 10m, 1h30m or 3d."
    ),
}


def explain(say: Language, refusal: Refusal) -> str:
    match refusal:
        case refusals.Refused(message=message, fields=fields):
            return say(message, **fields)
        case Unreadable(text, cause):
            quoted = text if len(text) <= QUOTED_LENGTH else text[:QUOTED_LENGTH] + "…"
            return say(_CAUSES[cause], text=escaped(quoted))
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
