"""Grading a class on its choices alone. Speed and luck do not count."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from guessbot.engine.guessing import Guessing
from guessbot.engine.plays import Play
from guessbot.engine.practice import Practice, Slip
from guessbot.engine.quiz import Quiz
from guessbot.engine.search import trace
from guessbot.engine.skill import NO_WASTE, judgements, par, skill
from guessbot.engine.thinking import Thinking

PODIUM = 3
NO_MARK = Fraction(0)


@dataclass
class Grade:
    completed: int = 0
    tries: int = 0
    right: int = 0  # best guesses, rows right first time, or right answers
    out_of: int = 0
    points: Fraction = NO_MARK  # The games' marks, added up.
    waste: Fraction = NO_WASTE
    ruled_out: int = 0
    slips: Counter[Slip] = field(default_factory=Counter)

    @property
    def order(self) -> tuple[int, bool, Fraction, int]:
        """Smaller is better. Never moving wastes nothing, but must not beat trying."""
        return -self.completed, self.tries == 0, self.waste, self.slips.total()

    def mark(self, games_set: int) -> Fraction:
        """From 0 to 1. A game that was never reached counts as 0."""
        return self.points / games_set


def grade(plays: Iterable[Play]) -> Grade:
    """One student's games, added up. Unfinished games count too, or giving up would hide slips."""
    total = Grade()
    for play in plays:
        total.completed += play.won
        total.tries += play.tries if isinstance(play, Guessing) else len(play.moves)
        match play:
            case Guessing():
                _add_guesses(total, play)
            case Practice():
                total.right += play.right_first_time
                total.out_of += len(play.first_attempts)
                total.points += Fraction(play.right_first_time, len(trace(play.span, play.secret)))
                total.slips.update(play.slips)
            case Quiz():
                total.right += sum(play.right)
                total.out_of += len(play.moves)
                total.points += Fraction(sum(play.right), len(play.questions))
            case Thinking():
                pass  # The bot makes the choices.
    return total


def _add_guesses(total: Grade, play: Guessing) -> None:
    wasteful = [judged for judged in judgements(play) if judged.waste]
    wasted = sum((judged.waste for judged in wasteful), NO_WASTE)
    total.right += len(play.moves) - len(wasteful)
    total.out_of += len(play.moves)
    total.waste += wasted
    total.ruled_out += sum(judged.ruled_out for judged in wasteful)
    total.points += mark(play)


def mark(game: Guessing) -> Fraction:
    """From 0 to 1, by waste as a share of par."""
    return max(NO_MARK, 1 - 2 * skill(game).waste / par(game)) if game.won else NO_MARK


def places(grades: Sequence[Grade]) -> list[int]:
    """Each grade's place. Ties share one: 1, 1, 3."""
    keys = [(-each.points, each.order) for each in grades]
    ranked = sorted(keys)
    return [bisect_left(ranked, key) + 1 for key in keys]


def on_podium(student: Grade, place: int, last_place: int) -> bool:
    """Whether the channel hears of this place. It never hears who came last, unless all tied."""
    earned = student.points > 0 or student.completed > 0
    return earned and place <= PODIUM and (place == 1 or place < last_place)
