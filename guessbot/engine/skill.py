"""Telling skill from luck, in exact fractions.

    tries = par + waste + luck

Par is the mean of best play. Waste is how many tries a guess costs on average, compared with a
best guess. Luck is what the hint then added or saved.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from guessbot.engine.guessing import Guessing
from guessbot.engine.search import mean_guesses, total_guesses, worst_case
from guessbot.engine.span import Hint, Move, Span
from guessbot.engine.twists import BestPlay, taught_guess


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
# The most waste that earns them, as a share of par.
THREE_STARS, TWO_STARS = Fraction(3, 100), Fraction(10, 100)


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


def judge(game: Guessing, faced: Span, move: Move) -> Judgement:
    if game.twist.skewed:
        play = BestPlay(game.twist, game.span)
        price = Fraction(game.twist.price(move.hint))
        wasted = play.waste(faced, move.guess) if move.guess in faced else price
        return Judgement(move, faced, play.best_guesses(faced), wasted)
    best = best_guesses(faced, sneaky=game.sneaky)
    if move.guess in best:
        return Judgement(move, faced, best, NO_WASTE)
    # A sneaky bot makes every slip cost a whole try.
    return Judgement(move, faced, best, Fraction(1) if game.sneaky else waste(faced, move.guess))


def judgements(game: Guessing) -> Iterator[Judgement]:
    faced = game.span
    for move in game.moves:
        yield judge(game, faced, move)
        faced = faced.after([move])


def judge_move(game: Guessing, index: int) -> Judgement:
    return judge(game, game.span.after(game.moves[:index]), game.moves[index])


def best_now(game: Guessing) -> Span:
    """The best guesses for the next move."""
    if game.twist.skewed:
        return BestPlay(game.twist, game.span).best_guesses(game.left)
    return best_guesses(game.left, sneaky=game.sneaky)


@lru_cache(maxsize=256)  # A win asks for it several times over.
def skill(game: Guessing) -> Skill:
    wastes = [judged.waste for judged in judgements(game) if judged.waste]
    return Skill(len(game.moves), len(game.moves) - len(wastes), sum(wastes, NO_WASTE))


def par(game: Guessing) -> Fraction:
    """The mean tries of best play. A sneaky bot always makes it the worst case."""
    if game.twist.skewed:
        return BestPlay(game.twist, game.span).par
    size = game.span.size
    return Fraction(worst_case(size)) if game.sneaky else mean_guesses(size)


def luck(game: Guessing) -> Fraction:
    """The tries that chance added to a won game. Good luck is negative."""
    return game.tries - par(game) - skill(game).waste


def stars(game: Guessing) -> int:
    """By waste alone. A game that was not won has none."""
    if not game.won:
        return 0
    wasted = skill(game).waste
    return stars_for(wasted and wasted / par(game))


def stars_for(share: Fraction) -> int:
    """For waste that is this share of par."""
    return 3 if share <= THREE_STARS else 2 if share <= TWO_STARS else 1


def needs_coaching(game: Guessing) -> bool:
    """After two wasteful guesses running, where halving is the method and the range is shown."""
    if len(game.moves) < 2 or game.twist.blind or game.twist.skewed or game.left.size == 1:
        return False
    return bool(judge_move(game, -1).waste and judge_move(game, -2).waste)


def costliest(game: Guessing) -> tuple[Judgement, int] | None:
    """Of the guesses that the taught one would have beaten, the worst, and that taught guess."""
    beaten = []
    for nth, judged in enumerate(judgements(game)):
        taught = taught_guess(game.twist, game.span, game.moves[:nth])
        if judged.waste > judge(game, judged.faced, Move(taught, Hint.CORRECT)).waste:
            beaten.append((judged, taught))
    return max(beaten, key=lambda pair: pair[0].waste, default=None)
