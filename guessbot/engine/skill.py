"""Telling skill from luck, in exact fractions.

    tries = the mean of perfect play + waste + luck

Waste is how many tries a guess costs on average, compared with a best guess. Luck is what the
hint then added or saved.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from guessbot.engine.guessing import Guessing
from guessbot.engine.search import mean_guesses, total_guesses, worst_case
from guessbot.engine.span import Move, Span


class Judgement(NamedTuple):
    """One guess, judged on what the player knew at the time."""

    move: Move
    faced: Span
    best: Span
    waste: Fraction

    @property
    def ruled_out(self) -> bool:
        return self.move.guess not in self.faced


class Skill(NamedTuple):
    guesses: int
    best_guesses: int
    waste: Fraction

    @property
    def perfect(self) -> bool:
        return self.best_guesses == self.guesses


NO_WASTE = Fraction(0)


def best_guesses(left: Span, *, sneaky: bool = False) -> Span:
    """The guesses that waste nothing: 37 to 64 for 1 to 100. The middle is always one."""
    half = 1 << (worst_case(left.size) - 1)
    # Each side must be searchable in one guess fewer. For the best mean, and not only the best
    # worst case, neither side may be so small that it wastes a whole level of the search.
    most = half - 1
    fewest = 0 if sneaky else max(0, half // 2 - 1)
    return Span(max(left.low + fewest, left.high - most), min(left.low + most, left.high - fewest))


def waste(left: Span, guess: int) -> Fraction:
    if guess not in left:
        return Fraction(1)
    after = total_guesses(guess - left.low) + total_guesses(left.high - guess)
    extra = left.size + after - total_guesses(left.size)
    return Fraction(extra, left.size) if extra else NO_WASTE


def judgements(game: Guessing) -> Iterator[Judgement]:
    faced = game.span
    for move in game.moves:
        best = best_guesses(faced, sneaky=game.sneaky)
        if move.guess in best:
            wasted = NO_WASTE
        else:
            # A sneaky bot makes every slip cost a whole try.
            wasted = Fraction(1) if game.sneaky else waste(faced, move.guess)
        yield Judgement(move, faced, best, wasted)
        faced = faced.after([move])


@lru_cache(maxsize=256)  # A win asks for it several times over.
def skill(game: Guessing) -> Skill:
    wastes = [judged.waste for judged in judgements(game) if judged.waste]
    return Skill(len(game.moves), len(game.moves) - len(wastes), sum(wastes, NO_WASTE))


def luck(game: Guessing) -> Fraction:
    """The tries that chance added to a won game. Good luck is negative."""
    return len(game.moves) - mean_guesses(game.span.size) - skill(game).waste
