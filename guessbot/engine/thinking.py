"""The player thinks of a number, and the bot searches for it."""

from dataclasses import dataclass, replace

from guessbot.engine import lying
from guessbot.engine.refusals import GameOver, Refused
from guessbot.engine.search import Row
from guessbot.engine.span import Hint, Move, Span, found, true_hint


@dataclass(frozen=True, slots=True)
class Thinking:
    span: Span
    may_lie: bool = False
    moves: tuple[Move, ...] = ()

    @property
    def secret(self) -> None:
        """It is in the player's head."""

    @property
    def left(self) -> Span:
        """The numbers that fit if every answer was true."""
        return self.span.after(self.moves)

    @property
    def possible(self) -> int:
        """How many numbers could still be the player's."""
        if self.may_lie:
            return lying.count(lying.suspects(self.span, self.moves))
        return self.left.size

    @property
    def won(self) -> bool:
        return found(self.moves)

    @property
    def out_of_tries(self) -> bool:
        return False  # The numbers run out long before the tries could.

    @property
    def inconsistent(self) -> bool:
        return self.possible == 0

    @property
    def question(self) -> int:
        """The number that the bot asks about next."""
        if self.may_lie:
            return lying.best_question(lying.suspects(self.span, self.moves))
        return self.left.mid

    @property
    def rows(self) -> list[Row]:
        rows, left = [], self.span
        for move in self.moves:
            rows.append(Row(left.low, left.high, *move))
            left = left.after([move])
        return rows

    @property
    def lie(self) -> int | None:
        """Once the number is found: the index of the answer that was false, if one was."""
        number = self.moves[-1].guess
        false = (
            i for i, move in enumerate(self.moves) if move.hint != true_hint(number, move.guess)
        )
        return next(false, None)

    def answer(self, hint: Hint) -> "Thinking":
        if self.won:
            raise GameOver
        if self.inconsistent:
            raise no_number_left()
        return replace(self, moves=(*self.moves, Move(self.question, hint)))

    def undo(self) -> "Thinking":
        if not self.moves:
            raise Refused("There is no answer to undo.")
        return replace(self, moves=self.moves[:-1])


def no_number_left() -> Refused:
    return Refused("Your answers are inconsistent. Undo the last one, or start a new game.")
