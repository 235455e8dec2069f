"""The two tasks, and what exactly is asked of a program."""

import re
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from guessbot.engine.programs.limits import MOST_NUMBERS
from guessbot.engine.refusals import Refused
from guessbot.engine.span import DEFAULT_SPAN, Hint, Span, choose_span
from guessbot.engine.twists import PLAIN, Twist

GAME_SPAN = Span(0, 99)
LONGEST_WORD = 20
# A game gives one verdict for a single guess, another for up to this many, and a third for more.
GOOD_GUESSES = 5
FEWEST_IN_A_GAME = GOOD_GUESSES + 1


class Task(StrEnum):
    GUESSER = "guesser"
    GAME = "game"

    @property
    def usual_span(self) -> Span:
        return DEFAULT_SPAN if self is Task.GUESSER else GAME_SPAN


class Words(NamedTuple):
    """What a guesser reads when the secret is higher than its guess, lower, or the same."""

    higher: str = "h"
    lower: str = "l"
    correct: str = "c"

    def __str__(self) -> str:
        """As `read_words` reads them."""
        return (", " if any(" " in word for word in self) else " ").join(self)

    def of(self, hint: Hint) -> str:
        return self[list(Hint).index(hint)]


def read_words(text: str | None) -> Words | None:
    """Split by spaces or commas. With commas, an answer may be a phrase such as `too low`."""
    if not text or text.isspace():
        return None
    phrases = [" ".join(part.split()) for part in re.split("[,，]", text) if part.strip()]
    words = phrases if len(phrases) == len(Hint) else " ".join(phrases).split()
    words = [word.strip("\"'`‘’“”") for word in words]
    plain = all(0 < len(word) <= LONGEST_WORD and word.isprintable() for word in words)
    if not plain or not len(words) == len(set(words)) == len(Hint):
        raise Refused(
            "Give three different short words, for higher, lower and correct, such as `h l c`."
        )
    return Words(*words)


@dataclass(frozen=True, slots=True)
class Assignment:
    task: Task
    # Without these, the judge works out the program's own.
    span: Span | None = None
    words: Words | None = None
    twist: Twist = PLAIN

    def __post_init__(self) -> None:
        if self.task is Task.GUESSER and self.secrets.size - (0 in self.secrets) > MOST_NUMBERS:
            raise Refused(
                "A guesser's range takes {most} numbers at most. Pick a smaller one.",
                most=MOST_NUMBERS,
            )
        if self.task is Task.GAME and self.secrets.size < FEWEST_IN_A_GAME:
            raise Refused(
                "The game's range needs {fewest} numbers or more. Pick a bigger one.",
                fewest=FEWEST_IN_A_GAME,
            )
        if self.twist != PLAIN and not (self.task is Task.GUESSER and self.twist.skewed):
            raise Refused("Only a guesser takes a twist, and only `steep` or `loaded`.")
        self.twist.require(self.secrets, sneaky=False)

    @property
    def secrets(self) -> Span:
        return self.span or self.task.usual_span


def assign(
    task: Task,
    low: int | None = None,
    high: int | None = None,
    answers: str | None = None,
    twist: Twist = PLAIN,
) -> Assignment:
    """The assignment that a command's options ask for."""
    span = None if low is None and high is None else choose_span(low, high, task.usual_span)
    return Assignment(task, span, read_words(answers), twist)
