"""The player guesses the bot's number."""

from dataclasses import dataclass
from enum import StrEnum

from guessbot.engine.refusals import GameOver
from guessbot.engine.search import worst_case
from guessbot.engine.span import MAX_TRIES, AlreadyTried, Hint, Move, Span, found, true_hint
from guessbot.engine.twists import PLAIN, Twist


class Verdict(StrEnum):
    LUCKY = "lucky"
    GOOD = "good"
    SLOW = "slow"


@dataclass(frozen=True, slots=True)
class Guessing:
    span: Span
    secret: int | None  # A sneaky bot has picked none.
    moves: tuple[Move, ...] = ()
    twist: Twist = PLAIN
    limit: int = MAX_TRIES

    @property
    def sneaky(self) -> bool:
        return self.secret is None

    @property
    def left(self) -> Span:
        return self.span.after(self.moves)

    @property
    def won(self) -> bool:
        return found(self.moves)

    @property
    def tries(self) -> int:
        if self.twist.skewed:
            return sum(self.twist.price(move.hint) for move in self.moves)
        return len(self.moves)

    @property
    def out_of_tries(self) -> bool:
        return not self.won and self.tries >= self.limit

    @property
    def last_was_ruled_out(self) -> bool:
        return self.moves[-1].guess not in self.span.after(self.moves[:-1])

    @property
    def verdict(self) -> Verdict:
        tries, worst = len(self.moves), worst_case(self.span.size)
        if tries == 1:
            return Verdict.LUCKY
        par = worst if self.sneaky else max(5, worst - 2)
        return Verdict.GOOD if tries <= par else Verdict.SLOW

    def guess(self, number: int, on_tie: Hint = Hint.LOWER) -> "Guessing":
        if self.won or self.out_of_tries:
            raise GameOver
        self.span.require(number)
        for move in self.moves:
            if move.guess == number:
                raise AlreadyTried(move)
        if self.secret is None:
            hint = dodge(self.left, number, on_tie)
        else:
            hint = true_hint(self.secret, number)
        return Guessing(
            self.span, self.secret, (*self.moves, Move(number, hint)), self.twist, self.limit
        )


def dodge(left: Span, guess: int, on_tie: Hint = Hint.LOWER) -> Hint:
    """The hint that keeps the most numbers possible."""
    if left.low == guess == left.high:
        return Hint.CORRECT
    above, below = left.high - guess, guess - left.low
    if above == below:
        return on_tie
    return Hint.HIGHER if above > below else Hint.LOWER
