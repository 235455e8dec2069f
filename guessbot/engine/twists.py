"""Twists, and best play where halving is not the answer.

One model covers them. Each number has a weight, which is how likely it is, and each miss has a
price in tries. The total of a range is what best play pays over all its numbers, by weight. A guess
pays its own price, and then the totals of the two sides that it leaves.
"""

from collections.abc import Sequence
from enum import StrEnum
from fractions import Fraction
from functools import cache, lru_cache
from typing import NamedTuple

from guessbot.engine.refusals import Refused
from guessbot.engine.span import Hint, Move, Span


class TwistKind(StrEnum):
    PLAIN = "plain"
    BLIND = "blind"
    STEEP = "steep"
    LOADED = "loaded"


class Twist(NamedTuple):
    """Steep's strength is the price of a guess too high, and loaded's is the number of draws.

    A negative strength is the mirror image: too low is dear, or the smallest draw is kept.
    """

    kind: TwistKind
    strength: int = 1

    @property
    def blind(self) -> bool:
        return self.kind is TwistKind.BLIND

    @property
    def skewed(self) -> bool:
        """Whether the best guesses lie off the middle."""
        return self.strength != 1

    @property
    def draws(self) -> int:
        return abs(self.strength) if self.kind is TwistKind.LOADED else 1

    @property
    def most_numbers(self) -> int | None:
        match self.kind:
            case TwistKind.PLAIN | TwistKind.BLIND:
                return None
            case TwistKind.STEEP:
                return 1000
            case TwistKind.LOADED:
                return 200

    def price(self, hint: Hint) -> int:
        dear = Hint.LOWER if self.strength > 0 else Hint.HIGHER
        return abs(self.strength) if self.kind is TwistKind.STEEP and hint is dear else 1

    def weight(self, span: Span, number: int) -> int:
        """How likely the number is, beside the others of the span."""
        below = number - span.low if self.strength > 0 else span.high - number
        return int((below + 1) ** self.draws - below**self.draws)

    def fits(self, span: Span) -> bool:
        return span.size <= (self.most_numbers or span.size)

    def require(self, span: Span, *, sneaky: bool) -> None:
        if sneaky and self.skewed:
            raise Refused("`{twist}` doesn't go with `sneaky`. Only `blind` does.", twist=self.kind)
        if self.most_numbers and not self.fits(span):
            raise Refused(
                "`{twist}` takes {most} numbers at most. Pick a smaller range.",
                twist=self.kind,
                most=self.most_numbers,
            )


def usual(kind: TwistKind) -> Twist:
    match kind:
        case TwistKind.PLAIN | TwistKind.BLIND:
            return Twist(kind)
        case TwistKind.STEEP:
            return Twist(kind, 5)
        case TwistKind.LOADED:
            return Twist(kind, 3)


PLAIN = usual(TwistKind.PLAIN)


class Solution:
    """The total of every range. Numbers are counted from 0, and a range ends before `stop`."""

    def __init__(self, twist: Twist) -> None:
        most = twist.most_numbers or 0
        self._price_too_high = twist.price(Hint.LOWER)
        self._weight_below: list[int] = [nth**twist.draws for nth in range(most + 1)]
        self._size_is_all = twist.draws == 1
        # By size and then by start: the total, and how far from the start a best guess lies.
        self._solved = [[(0, 0)] * (most + 1)]
        for size in range(1, most + 1):
            starts = range(1 if self._size_is_all else most - size + 1)
            self._solved.append([self._solve(start, start + size) for start in starts])

    def weight(self, start: int, stop: int) -> int:
        return self._weight_below[stop] - self._weight_below[start]

    def total(self, start: int, stop: int) -> int:
        return self._look_up(start, stop)[0]

    def cost(self, start: int, stop: int, guess: int) -> int:
        price = self.weight(guess, stop) + self._price_too_high * self.weight(start, guess)
        return price + self.total(start, guess) + self.total(guess + 1, stop)

    def best(self, start: int, stop: int) -> range:
        total, offset = self._look_up(start, stop)
        first = last = start + offset
        while last + 1 < stop and self.cost(start, stop, last + 1) == total:
            last += 1
        return range(first, last + 1)

    def _look_up(self, start: int, stop: int) -> tuple[int, int]:
        return self._solved[stop - start][0 if self._size_is_all else start]

    def _solve(self, start: int, stop: int) -> tuple[int, int]:
        # Knuth's rule: the best guess lies between those of the range less either end.
        first = start + self._look_up(start, stop - 1)[1]
        last = min(stop - 1, start + 1 + self._look_up(start + 1, stop)[1])
        return min((self.cost(start, stop, each), each - start) for each in range(first, last + 1))


def solve(twist: Twist) -> Solution:
    """Tens of milliseconds the first time. A mirror image shares its solution."""
    return _solved(twist._replace(strength=abs(twist.strength)))


_solved = lru_cache(maxsize=8)(Solution)


class BestPlay:
    """A skewed twist's solution, in the numbers of one game."""

    def __init__(self, twist: Twist, span: Span) -> None:
        self._twist, self._span, self._solution = twist, span, solve(twist)

    @property
    def par(self) -> Fraction:
        whole = (0, self._span.size)
        return Fraction(self._solution.total(*whole), self._solution.weight(*whole))

    def best_guesses(self, left: Span) -> Span:
        best = self._solution.best(*self._range(left))
        return Span(*sorted(self._number(nth) for nth in (best[0], best[-1])))

    def waste(self, left: Span, guess: int) -> Fraction:
        solution, faced = self._solution, self._range(left)
        extra = solution.cost(*faced, self._nth(guess)) - solution.total(*faced)
        return Fraction(extra, solution.weight(*faced))

    def most_tries(self) -> int:
        @cache
        def most(left: Span) -> int:
            best, tries = self.best_guesses(left), 1
            for guess in range(best.low, best.high + 1):
                sides = {
                    Hint.LOWER: Span(left.low, guess - 1),
                    Hint.HIGHER: Span(guess + 1, left.high),
                }
                misses = (
                    self._twist.price(h) + most(side) for h, side in sides.items() if side.size
                )
                tries = max([tries, *misses])
            return tries

        return most(self._span)

    def _nth(self, number: int) -> int:
        return number - self._span.low if self._twist.strength > 0 else self._span.high - number

    def _number(self, nth: int) -> int:
        return self._span.low + nth if self._twist.strength > 0 else self._span.high - nth

    def _range(self, left: Span) -> tuple[int, int]:
        first, last = sorted((self._nth(left.low), self._nth(left.high)))
        return first, last + 1


def rule_of_thumb(twist: Twist) -> int:
    """Best play opens about one part in this many from an end of the range."""
    most = twist.most_numbers or 0
    opening = solve(twist).best(0, most)[0] + 1
    return round(most / min(opening, most - opening))


def taught_guess(twist: Twist, span: Span, moves: Sequence[Move] = ()) -> int:
    """The next guess by the method that the bot teaches: halving, or a twist's rule of thumb."""
    left, loaded = span.after(moves), twist.kind is TwistKind.LOADED
    from_the_top = loaded == (twist.strength > 0)
    overshot = Hint.HIGHER if from_the_top else Hint.LOWER
    if not twist.skewed or (loaded and any(move.hint is overshot for move in moves)):
        return left.mid
    step = (left.high - left.low) // rule_of_thumb(twist)
    return left.high - step if from_the_top else left.low + step
