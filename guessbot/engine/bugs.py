"""The catalogue of bugs: what a program can be seen to do wrong, and slips that cause it.

Different bugs share a symptom, so the judge states the symptom and only suggests a cause. The quiz
goes the other way: it shows a symptom, and asks for the line.
"""

from enum import IntEnum, StrEnum, auto
from typing import NamedTuple

REPEATS_SHOWN = 3


class Symptom(StrEnum):
    """The values are stored."""

    # Any program
    SYNTAX_ERROR = auto()
    CRASH = auto()
    NO_IMPORT = auto()
    CAPITAL = auto()
    IS_FOR_EQUALS = auto()
    ENDLESS_LOOP = auto()
    ENDLESS_PRINTING = auto()
    TOO_MUCH_MEMORY = auto()
    NO_END = auto()
    # A guesser
    REPEATS = auto()
    RULED_OUT = auto()
    ASKS_ONCE = auto()
    STOPS_SHORT = auto()
    FRACTION = auto()
    WRONG_WAY = auto()
    OUT_OF_GUESSES = auto()
    SLOW = auto()
    # A game
    WRONG_RANGE = auto()
    SAME_HINT = auto()
    SWAPPED_HINTS = auto()
    SECRET_CHANGES = auto()
    NEVER_ASKS = auto()
    ENDS_EARLY = auto()
    NO_COUNT = auto()
    WRONG_COUNT = auto()
    WRONG_MESSAGE = auto()
    # It is not yet a game or a guesser.
    SILENT = auto()
    NO_QUESTION = auto()
    NO_GUESS = auto()
    NO_DRAW = auto()
    NO_HINTS = auto()
    # Why a program could not be judged. None of these is held against it.
    NOT_FOLLOWED = auto()
    UNKNOWN_WORDS = auto()
    OTHER_RANGE = auto()
    UNSUPPORTED = auto()
    NO_BRACKETS = auto()
    OUT_OF_TIME = auto()
    SANDBOX_STOPPED = auto()
    NO_SANDBOX = auto()
    JUDGE_FAILED = auto()
    # It is not a Python program.
    JAVASCRIPT = auto()
    JAVA = auto()
    C_SHARP = auto()
    C = auto()
    NOTEBOOK = auto()
    RICH_TEXT = auto()
    SHELL = auto()

    @classmethod
    def _missing_(cls, value: object) -> "Symptom | None":
        """Posted Hint buttons may name these."""
        return cls.WRONG_MESSAGE if value in ("same_verdict", "split_verdict") else None


NOT_YET = (Symptom.SILENT, Symptom.NO_QUESTION, Symptom.NO_GUESS, Symptom.NO_DRAW, Symptom.NO_HINTS)


class Line(IntEnum):
    """The lines of the lesson's Python that a question may break, by their numbers."""

    LOOP = 2
    MID = 3
    LOW = 6
    HIGH = 8


class Bug(NamedTuple):
    code: str
    symptom: Symptom | None  # Rounding up changes the guesses, and still finds every number.


BUGS = {
    Line.LOOP: Bug("while low < high:", Symptom.STOPS_SHORT),
    Line.MID: Bug("mid = (low + high + 1) // 2", None),
    Line.LOW: Bug("low = mid", Symptom.REPEATS),
    Line.HIGH: Bug("high = mid + 1", Symptom.REPEATS),
}
