"""Binary search, and how many guesses it takes. The last, correct guess always counts."""

from fractions import Fraction
from typing import NamedTuple

from guessbot.engine.span import Hint, Move, Span, true_hint


class Row(NamedTuple):
    """One line of the table that a teacher writes on the board."""

    low: int
    high: int
    mid: int
    answer: Hint


def trace(span: Span, secret: int) -> list[Row]:
    """The search for a secret, a row a guess."""
    span.require(secret)
    rows: list[Row] = []
    while not rows or rows[-1].answer is not Hint.CORRECT:
        answer = true_hint(secret, span.mid)
        rows.append(Row(span.low, span.high, span.mid, answer))
        span = span.after([Move(span.mid, answer)])
    return rows


def worst_case(size: int) -> int:
    """The most guesses that halving needs: 7 for 100 numbers, and 8 for 128."""
    return size.bit_length()


def total_guesses(size: int) -> int:
    """The guesses that halving needs, added up over every possible secret."""
    worst = worst_case(size)
    return (size + 1) * worst - (1 << worst) + 1


def mean_guesses(size: int) -> Fraction:
    return Fraction(total_guesses(size), size) if size else Fraction(0)


def secrets_taking(size: int, guesses: int) -> int:
    """How many secrets take exactly this many guesses: 1, 2, 4, 8... until none are left."""
    most = 1 << (guesses - 1)
    found_sooner = most - 1
    return max(0, min(most, size - found_sooner))


def histogram(size: int) -> dict[int, int]:
    return {guesses: secrets_taking(size, guesses) for guesses in range(1, worst_case(size) + 1)}


def nth_secret_taking(span: Span, guesses: int, nth: int) -> int:
    """Of the secrets that take exactly this many guesses, the nth lowest, counting from 0."""
    for still_needed in range(guesses - 1, 0, -1):
        below = Span(span.low, span.mid - 1)
        count = secrets_taking(below.size, still_needed)
        if nth < count:
            span = below
        else:
            span, nth = Span(span.mid + 1, span.high), nth - count
    return span.mid
