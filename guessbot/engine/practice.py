"""The pencil exercise: the player knows the secret and writes the search's table, row by row."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from guessbot.engine.refusals import GameOver
from guessbot.engine.search import Row, trace
from guessbot.engine.span import MAX_TRIES, Hint, Span


class Slip(StrEnum):
    KEPT_MID = "kept_mid"
    WRONG_BOUND = "wrong_bound"
    OTHER_BOUNDS = "other_bounds"
    ROUNDED_UP = "rounded_up"
    OTHER_MID = "other_mid"
    REVERSED = "reversed"
    OTHER_ANSWER = "other_answer"


class Attempt(NamedTuple):
    row: Row
    slip: Slip | None


@dataclass(frozen=True, slots=True)
class Practice:
    span: Span
    secret: int
    moves: tuple[Attempt, ...] = ()

    @property
    def rows(self) -> list[Row]:
        """The rows that are right so far."""
        return [row for row, slip in self.moves if slip is None]

    @property
    def slips(self) -> list[Slip]:
        return [slip for _, slip in self.moves if slip]

    @property
    def first_attempts(self) -> list[Attempt]:
        """The first attempt at each row."""
        moves = self.moves
        return [move for i, move in enumerate(moves) if i == 0 or moves[i - 1].slip is None]

    @property
    def right_first_time(self) -> int:
        return sum(slip is None for _, slip in self.first_attempts)

    @property
    def won(self) -> bool:
        return any(row.answer is Hint.CORRECT for row in self.rows)

    @property
    def out_of_tries(self) -> bool:
        return not self.won and len(self.moves) >= MAX_TRIES

    def write(self, row: Row) -> "Practice":
        if self.won or self.out_of_tries:
            raise GameOver
        done = self.rows
        right = trace(self.span, self.secret)[len(done)]
        slip = find_slip(row, right, done[-1] if done else None)
        return replace(self, moves=(*self.moves, Attempt(row, slip)))


def find_slip(written: Row, right: Row, before: Row | None) -> Slip | None:
    """The first thing that went wrong, reading from the left."""
    if (written.low, written.high) != (right.low, right.high):
        return _bounds_slip(written, before) if before else Slip.OTHER_BOUNDS
    if written.mid != right.mid:
        has_half = (right.low + right.high) % 2 == 1
        return Slip.ROUNDED_UP if has_half and written.mid == right.mid + 1 else Slip.OTHER_MID
    if written.answer is not right.answer:
        return Slip.REVERSED if written.answer is right.answer.opposite else Slip.OTHER_ANSWER
    return None


def _bounds_slip(written: Row, before: Row) -> Slip:
    low_moved, high_moved = written.low != before.low, written.high != before.high
    if before.answer is Hint.HIGHER:
        bound, moved, other_moved = written.low, low_moved, high_moved
    else:
        bound, moved, other_moved = written.high, high_moved, low_moved
    if bound == before.mid and not other_moved:
        return Slip.KEPT_MID
    return Slip.WRONG_BOUND if other_moved and not moved else Slip.OTHER_BOUNDS
