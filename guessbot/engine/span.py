"""The nouns that every game shares: a span of numbers, a hint and a move."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import NamedTuple

from guessbot.engine.refusals import Refusal, Refused

LIMIT = 10**15
MAX_TRIES = 200


class Hint(StrEnum):
    """Where the secret lies, seen from the guess."""

    HIGHER = "h"
    LOWER = "l"
    CORRECT = "c"

    @property
    def opposite(self) -> "Hint":
        return {Hint.HIGHER: Hint.LOWER, Hint.LOWER: Hint.HIGHER}.get(self, self)


class Move(NamedTuple):
    guess: int
    hint: Hint


def true_hint(secret: int, guess: int) -> Hint:
    if secret == guess:
        return Hint.CORRECT
    return Hint.HIGHER if secret > guess else Hint.LOWER


def found(moves: tuple[Move, ...]) -> bool:
    return bool(moves) and moves[-1].hint is Hint.CORRECT


@dataclass(frozen=True, slots=True)
class Span:
    """The whole numbers from low to high, both included. It is empty once low passes high."""

    low: int
    high: int

    @property
    def size(self) -> int:
        return max(0, self.high - self.low + 1)

    @property
    def mid(self) -> int:
        return (self.low + self.high) // 2

    def __contains__(self, number: int) -> bool:
        return self.low <= number <= self.high

    def require(self, number: int) -> None:
        if number not in self:
            raise OutOfRange(number, self)

    def after(self, moves: Iterable[Move]) -> "Span":
        """The numbers that fit every one of these hints."""
        low, high = self.low, self.high
        for guess, hint in moves:
            if hint is Hint.HIGHER:
                low = max(low, guess + 1)
            elif hint is Hint.LOWER:
                high = min(high, guess - 1)
            else:
                low, high = max(low, guess), min(high, guess)
        return Span(low, high)

    def tenfold(self) -> "Span | None":
        """Each end with one more digit, if the limit has room. Counting still starts at 1."""
        low = 1 if self.low == 1 else _one_more_digit(self.low)
        high = -1 if self.high == -1 else _one_more_digit(self.high)
        return Span(low, high) if max(abs(low), abs(high)) <= LIMIT else None


@dataclass
class OutOfRange(Refusal):
    number: int
    span: Span


@dataclass
class AlreadyTried(Refusal):
    move: Move


def _one_more_digit(number: int) -> int:
    """100 becomes 1000, and 99 becomes 999."""
    return int(f"{number}9") if set(str(abs(number))) == {"9"} else 10 * number


DEFAULT_SPAN = Span(1, 100)


def choose_span(low: int | None, high: int | None, default: Span = DEFAULT_SPAN) -> Span:
    """The span that a player asked for. A missing bound keeps its default."""
    if low is not None and high is not None and low > high:
        low, high = high, low
    span = Span(default.low if low is None else low, default.high if high is None else high)
    if max(abs(span.low), abs(span.high)) > LIMIT:
        raise Refused("A bound must lie between {low} and {high}.", low=-LIMIT, high=LIMIT)
    if span.size < 2:
        raise Refused(
            "A range needs two numbers or more, but low is {low} and high is {high}.",
            **asdict(span),
        )
    return span
