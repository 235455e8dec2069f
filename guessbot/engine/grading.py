"""Grading a class on its choices alone. Speed and luck do not count."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from guessbot.engine.guessing import Guessing
from guessbot.engine.plays import Play
from guessbot.engine.practice import Practice, Slip
from guessbot.engine.skill import NO_WASTE, judgements

PODIUM = 3


@dataclass
class Grade:
    completed: int = 0
    tries: int = 0
    marks: int = 0  # best guesses, or rows right first time
    out_of: int = 0
    waste: Fraction = NO_WASTE
    ruled_out: int = 0
    slips: Counter[Slip] = field(default_factory=Counter)

    @property
    def score(self) -> Fraction | None:
        return Fraction(self.marks, self.out_of) if self.out_of else None

    @property
    def order(self) -> tuple[int, bool, Fraction, int]:
        """Smaller is better. Never moving wastes nothing, but must not beat trying."""
        return -self.completed, self.tries == 0, self.waste, self.slips.total()


def grade(plays: Iterable[Play]) -> Grade:
    """One student's games, added up. Unfinished games count too, or giving up would hide slips."""
    total = Grade()
    for play in plays:
        total.completed += play.won
        total.tries += len(play.moves)
        if isinstance(play, Practice):
            total.marks += play.right_first_time
            total.out_of += len(play.first_attempts)
            total.slips.update(play.slips)
        elif isinstance(play, Guessing):
            wasteful = [judged for judged in judgements(play) if judged.waste]
            total.marks += len(play.moves) - len(wasteful)
            total.out_of += len(play.moves)
            total.waste += sum(judged.waste for judged in wasteful)
            total.ruled_out += sum(judged.ruled_out for judged in wasteful)
    return total


def places(grades: Sequence[Grade]) -> list[int]:
    """Each grade's place. Ties share one: 1, 1, 3."""
    ranked = sorted(each.order for each in grades)
    return [bisect_left(ranked, each.order) + 1 for each in grades]


def on_podium(student: Grade, place: int, last_place: int) -> bool:
    """Whether the channel hears of this place. It never hears who came last, unless all tied."""
    return student.completed > 0 and place <= PODIUM and (place == 1 or place < last_place)
