"""What the judge found. It is stored, so it is plain and small."""

from dataclasses import asdict, dataclass
from enum import StrEnum
from fractions import Fraction
from typing import Any, NamedTuple

from guessbot.engine.bugs import Symptom
from guessbot.engine.programs.runs import Error, Run
from guessbot.engine.programs.tasks import Assignment, Task, Words
from guessbot.engine.span import Hint, Move, Span
from guessbot.engine.twists import Twist, TwistKind

_KEPT_OF_A_SCREEN, _SCREENS_KEPT = 400, 10


class Ruling(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    NOT_JUDGED = "not_judged"


class Check(StrEnum):
    RANGE = "range"
    HINTS = "hints"
    ENDING = "ending"
    COUNT = "count"
    VERDICTS = "verdicts"


class Step(NamedTuple):
    printed: str
    reply: str | None


@dataclass(frozen=True, slots=True)
class Findings:
    assignment: Assignment
    ruling: Ruling
    mark: Fraction | None = None  # From 0 to 100, unless it could not be judged.
    symptom: Symptom | None = None
    numbers: tuple[int, ...] = ()  # Those that the symptom's sentence needs.

    # The shortest game that shows the symptom. Only `transcript` and `error` hold a student's text.
    secret: int | None = None
    moves: tuple[Move, ...] = ()
    transcript: tuple[Step, ...] = ()
    error: Error | None = None

    # A guesser's.
    tries: tuple[int | None, ...] = ()  # For each secret from the lowest, or None for a miss.
    untried: int = 0  # Misses that were never played, as the program kept passing a limit.
    mean: Fraction | None = None  # Of the secrets found, each by how likely it is.
    stars: int = 0

    # A game's.
    passed: tuple[Check, ...] = ()
    hints_unread: bool = False  # They differ as they should, but which is which is not known.

    @property
    def found(self) -> int:
        return len(self.tries) - self.tries.count(None)

    @property
    def worst(self) -> int | None:
        return max(filter(None, self.tries), default=None)

    @property
    def offers_swap(self) -> bool:
        return self.symptom is Symptom.WRONG_WAY

    def to_json(self) -> dict[str, Any]:
        exact = {"mark": self.mark, "mean": self.mean}
        return asdict(self) | {name: None if n is None else str(n) for name, n in exact.items()}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Findings":
        asked = data["assignment"]
        kind, strength = asked["twist"]
        span = asked["span"] and Span(**asked["span"])
        twist = Twist(TwistKind(kind), strength)
        typed: dict[str, Any] = {
            "assignment": Assignment(Task(asked["task"]), span, Words(*asked["words"]), twist),
            "ruling": Ruling(data["ruling"]),
            "mark": data["mark"] and Fraction(data["mark"]),
            "symptom": data["symptom"] and Symptom(data["symptom"]),
            "numbers": tuple(data["numbers"]),
            "moves": tuple(Move(guess, Hint(hint)) for guess, hint in data["moves"]),
            "transcript": tuple(Step(*step) for step in data["transcript"]),
            "error": data["error"] and Error(*data["error"]),
            "tries": tuple(data["tries"]),
            "mean": data["mean"] and Fraction(data["mean"]),
            "passed": tuple(map(Check, data["passed"])),
        }
        return cls(**data | typed)


class Failure(NamedTuple):
    """A game that shows a symptom."""

    symptom: Symptom
    run: Run | None
    secret: int | None = None
    moves: tuple[Move, ...] = ()
    numbers: tuple[int, ...] = ()

    def findings(self, assignment: Assignment, ruling: Ruling = Ruling.FAILED) -> Findings:
        failed_guesser = assignment.task is Task.GUESSER and ruling is Ruling.FAILED
        return Findings(
            assignment,
            ruling,
            mark=None if ruling is Ruling.NOT_JUDGED else Fraction(0),
            symptom=self.symptom,
            numbers=self.numbers,
            secret=self.secret,
            tries=(None,) * assignment.secrets.size if failed_guesser else (),
            moves=self.moves,
            transcript=_transcript(self.run) if self.run else (),
            error=self.run.screen.error if self.run else None,
        )


def _transcript(run: Run) -> tuple[Step, ...]:
    """The end of the game."""
    steps = [
        Step(_shortened(screen.printed), reply)
        for screen, reply in zip(run.screens, (*run.typed, None), strict=True)
    ]
    cut = [Step("…", None)] if len(steps) > _SCREENS_KEPT else []
    return (*cut, *steps[-_SCREENS_KEPT:])


def _shortened(printed: str) -> str:
    """A screen starts with its answer to the last reply, and ends with its question."""
    half = _KEPT_OF_A_SCREEN // 2
    return printed if len(printed) <= 2 * half else f"{printed[:half]}\n…\n{printed[-half:]}"
