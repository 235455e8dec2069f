"""Searching when one "higher" or "lower" may be a lie. "Correct" is always true.

A number stays a suspect until two answers speak against it. Plain search halves the numbers; this
search halves the *stories* that could still be true. A number that no answer speaks against has
one story for each question in which the lie could yet come. Any other suspect has only one.
"""

from bisect import bisect_left
from collections.abc import Iterable
from itertools import count as count_from
from typing import NamedTuple

from guessbot.engine.span import Hint, Move, Span


class Run(NamedTuple):
    """Neighbouring suspects, and whether they need the one lie to have been told."""

    span: Span
    needs_lie: bool


def suspects(span: Span, moves: Iterable[Move]) -> list[Run]:
    """The numbers that at most one answer speaks against, from low to high."""
    runs = [Run(span, needs_lie=False)]
    for move in moves:
        runs = _after(runs, move)
    return runs


def count(runs: list[Run]) -> int:
    return sum(run.span.size for run in runs)


def best_question(runs: list[Run]) -> int:
    """The suspect whose worse answer leaves the fewest stories."""
    total = count(runs)
    if all(run.needs_lie for run in runs):
        return _nth(runs, (total - 1) // 2)
    questions = next(q for q in count_from(1) if _stories(runs, q + 1) < 1 << q)

    def stories(nth: int, hint: Hint) -> int:
        return _stories(_after(runs, Move(_nth(runs, nth), hint)), questions)

    def past_balance(nth: int) -> bool:
        return stories(nth, Hint.LOWER) >= stories(nth, Hint.HIGHER)

    first = bisect_left(range(total), True, key=past_balance)
    near = [nth for nth in (first - 1, first) if 0 <= nth < total]
    best = min(near, key=lambda nth: max(stories(nth, Hint.LOWER), stories(nth, Hint.HIGHER)))
    return _nth(runs, best)


def _after(runs: list[Run], move: Move) -> list[Run]:
    kept = []
    for span, needs_lie in runs:
        kept.append(Run(span.after([move]), needs_lie))
        if needs_lie:
            continue
        # Even an answer about the right number may be the lie, so the guess stays a suspect.
        if move.hint is Hint.HIGHER:
            kept.append(Run(Span(span.low, min(span.high, move.guess)), needs_lie=True))
        elif move.hint is Hint.LOWER:
            kept.append(Run(Span(max(span.low, move.guess), span.high), needs_lie=True))
    return sorted((run for run in kept if run.span.size), key=lambda run: run.span.low)


def _stories(runs: list[Run], for_each_unaccused: int) -> int:
    return sum(run.span.size * (1 if run.needs_lie else for_each_unaccused) for run in runs)


def _nth(runs: list[Run], nth: int) -> int:
    for run in runs:
        if nth < run.span.size:
            return run.span.low + nth
        nth -= run.span.size
    raise IndexError(nth)
