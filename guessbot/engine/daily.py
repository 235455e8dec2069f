"""The daily puzzle. It follows from the date alone, so it is the same on every installation."""

from enum import Enum, auto
from hashlib import sha256
from typing import NamedTuple

from guessbot.engine.guessing import Guessing
from guessbot.engine.skill import TWO_STARS, Judgement, judgements, par
from guessbot.engine.span import Span
from guessbot.engine.twists import Twist, TwistKind

DAY = 86400
LAST_CALL = 3600  # A game begun just before midnight can still be finished.
STREAK_SURVIVES = 1  # Days without a win. One UTC day can pass between two afternoons running.

# No two neighbours are of one kind: each twist, its way round, and the strengths that it can have.
_ROTA = (
    (TwistKind.STEEP, 1, range(5, 11)),
    (TwistKind.LOADED, 1, range(3, 11)),
    (TwistKind.BLIND, 1, range(1, 2)),
    (TwistKind.STEEP, -1, range(5, 11)),
    (TwistKind.LOADED, -1, range(3, 11)),
)


class Puzzle(NamedTuple):
    span: Span
    twist: Twist


class Aim(Enum):
    BEST = auto()
    NEAR = auto()
    FAR = auto()


def day_of(moment: float) -> int:
    """Days since 1970, by the UTC calendar."""
    return int(moment // DAY)


def end_of(day: int) -> int:
    return (day + 1) * DAY


def puzzle(day: int) -> Puzzle:
    kind, way, strengths = _ROTA[day % len(_ROTA)]
    highs = range(60, 201 if kind is TwistKind.LOADED else 501, 10)
    return Puzzle(Span(1, _pick(highs, day)), Twist(kind, way * _pick(strengths, day)))


def _pick(choices: range, day: int) -> int:
    """Odd and even days take turns at every other choice, so that none repeats yesterday's."""
    todays = [each for each in choices if each // choices.step % 2 == day % 2] or [choices.start]
    return todays[int(sha256(f"{day} {choices.stop}".encode()).hexdigest(), 16) % len(todays)]


def aims(game: Guessing) -> list[Aim]:
    """A guess is near if, as the game's only slip, it would still earn two stars."""
    near = TWO_STARS * par(game)

    def aim(judged: Judgement) -> Aim:
        if judged.ruled_out or judged.waste > near:
            return Aim.FAR
        return Aim.NEAR if judged.waste else Aim.BEST

    return list(map(aim, judgements(game)))
