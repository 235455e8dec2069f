"""The quiz: six questions on binary search, with one try at each."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from guessbot.engine.refusals import GameOver
from guessbot.engine.span import DEFAULT_SPAN, Span


class Subject(StrEnum):
    GROWTH = "growth"
    NEXT_STEP = "next_step"
    SORTED_LIST = "sorted_list"
    LINEAR = "linear"
    BROKEN_LINE = "broken_line"


class Ask(StrEnum):
    """A sort of question. Beside each is what it is given."""

    MOST_GUESSES = "most_guesses"  # how many numbers
    MOST_NUMBERS = "most_numbers"  # how many guesses
    NEXT_LOW = "next_low"  # low and high, and the answer was "higher"
    NEXT_HIGH = "next_high"  # low and high, and the answer was "lower"
    NEXT_MID = "next_mid"  # low, high, and 1 for "higher" or 0 for "lower"
    LOOKS = "looks"  # the item wanted, then the list
    LINEAR = "linear"  # the item wanted, then the list
    BROKEN_LINE = "broken_line"  # high and the player's number, with low at 1

    @property
    def subject(self) -> Subject:
        match self:
            case Ask.MOST_GUESSES | Ask.MOST_NUMBERS:
                return Subject.GROWTH
            case Ask.NEXT_LOW | Ask.NEXT_HIGH | Ask.NEXT_MID:
                return Subject.NEXT_STEP
            case Ask.LOOKS:
                return Subject.SORTED_LIST
            case Ask.LINEAR:
                return Subject.LINEAR
            case Ask.BROKEN_LINE:
                return Subject.BROKEN_LINE


class Question(NamedTuple):
    ask: Ask
    given: tuple[int, ...]
    answer: int  # A number, or the index of a choice.
    choices: tuple[tuple[int, ...], ...] = ()


class Reply(NamedTuple):
    """Not a plain number, so that a stray /guess cannot use up the one try."""

    value: int


@dataclass(frozen=True, slots=True)
class Quiz:
    questions: tuple[Question, ...]
    moves: tuple[int, ...] = ()

    @property
    def span(self) -> Span:
        return DEFAULT_SPAN  # Every game has one, but each question brings its own.

    @property
    def secret(self) -> None:
        """Each question has its answer."""

    @property
    def right(self) -> list[bool]:
        return [q.answer == reply for q, reply in zip(self.questions, self.moves, strict=False)]

    @property
    def won(self) -> bool:
        """Done, however well."""
        return len(self.moves) == len(self.questions)

    @property
    def out_of_tries(self) -> bool:
        return False

    @property
    def question(self) -> Question:
        return self.questions[len(self.moves)]

    def reply(self, value: int) -> "Quiz":
        if self.won:
            raise GameOver
        return replace(self, moves=(*self.moves, value))
