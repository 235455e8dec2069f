"""What the judge found. It is stored, so it is plain and small."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from enum import StrEnum
from fractions import Fraction
from typing import Any, NamedTuple

from guessbot.engine.bugs import Symptom
from guessbot.engine.programs.runs import Error, Run, Variables
from guessbot.engine.programs.tasks import Assignment, Task, Words
from guessbot.engine.span import Hint, Move, Span
from guessbot.engine.twists import Twist, TwistKind

_KEPT_OF_A_SCREEN, SCREENS_KEPT = 400, 10


class Ruling(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    NOT_JUDGED = "not_judged"


class Check(StrEnum):
    # A game's
    RANGE = "range"
    HINTS = "hints"
    ENDING = "ending"
    COUNT = "count"
    VERDICTS = "verdicts"
    # A guesser's
    ASKS = "asks"
    LISTENS = "listens"
    FINDS = "finds"
    STOPS = "stops"
    QUICK = "quick"


class State(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    UNTESTED = "untested"  # Another failure stands in its way.
    UNDECIDED = "undecided"  # It is beyond the judge, so it counts for the student.


class Step(NamedTuple):
    printed: str
    reply: str | None
    variables: Variables = ()
    went_wrong: bool = False


GAP = Step("…", None)


@dataclass(frozen=True, slots=True)
class Findings:
    assignment: Assignment  # As it was played, so with the range and words that were worked out.
    ruling: Ruling
    mark: Fraction | None = None  # From 0 to 100, unless it could not be judged.
    checks: dict[Check, State] = field(default_factory=dict)  # Empty if it never got to ask.
    symptom: Symptom | None = None
    numbers: tuple[int, ...] = ()  # Those that the symptom's sentence needs.
    # The shortest game that shows the symptom.
    secret: int | None = None
    moves: tuple[Move, ...] = ()
    transcript: tuple[Step, ...] = ()
    error: Error | None = None

    # A guesser's.
    tries: tuple[int | None, ...] = ()  # For each secret from the lowest, or None for a miss.
    untried: int = 0  # Misses that were never played, as the program kept passing a limit.
    mean: Fraction | None = None  # Of the secrets found, each by how likely it is.
    stars: int = 0

    @property
    def passes(self) -> bool:
        return self.mark is not None and self.ruling is not Ruling.FAILED

    @property
    def found(self) -> int:
        return len(self.tries) - self.tries.count(None)

    @property
    def worst(self) -> int | None:
        return max(filter(None, self.tries), default=None)

    def to_json(self) -> dict[str, Any]:
        exact = {"mark": self.mark, "mean": self.mean}
        return asdict(self) | {name: None if n is None else str(n) for name, n in exact.items()}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Findings":
        asked = data["assignment"]
        kind, strength = asked["twist"]
        span = asked["span"] and Span(**asked["span"])
        words, twist = asked["words"] and Words(*asked["words"]), Twist(TwistKind(kind), strength)
        typed: dict[str, Any] = {
            "assignment": Assignment(Task(asked["task"]), span, words, twist),
            "checks": {Check(check): State(state) for check, state in data["checks"].items()},
            "ruling": Ruling(data["ruling"]),
            "mark": data["mark"] and Fraction(data["mark"]),
            "symptom": data["symptom"] and Symptom(data["symptom"]),
            "numbers": tuple(data["numbers"]),
            "moves": tuple(Move(guess, Hint(hint)) for guess, hint in data["moves"]),
            "transcript": tuple(Step(*_tuples(step)) for step in data["transcript"]),
            "error": data["error"] and Error(*_tuples(data["error"])),
            "tries": tuple(data["tries"]),
            "mean": data["mean"] and Fraction(data["mean"]),
        }
        return cls(**data | typed)


def _tuples(value: Any) -> Any:
    return tuple(map(_tuples, value)) if isinstance(value, list) else value


class Failure(NamedTuple):
    """A game that shows a symptom."""

    symptom: Symptom
    run: Run | None = None
    secret: int | None = None
    moves: tuple[Move, ...] = ()
    numbers: tuple[int, ...] = ()
    went_wrong: int | None = None  # After how many replies, where that can be told.

    def findings(self, assignment: Assignment, ruling: Ruling = Ruling.FAILED) -> Findings:
        return Findings(
            assignment,
            ruling,
            mark=None if ruling is Ruling.NOT_JUDGED else Fraction(0),
            symptom=self.symptom,
            numbers=self.numbers,
            secret=self.secret,
            moves=self.moves,
            transcript=_transcript(self.run, self.went_wrong) if self.run else (),
            error=self.run.screen.error if self.run else None,
        )


Result = Failure | State


def marked(assignment: Assignment, results: Mapping[Check, Result]) -> Findings:
    """The one rule for a mark, in both tasks: the share of the checks that count."""
    checks = {c: State.FAILED if isinstance(r, Failure) else r for c, r in results.items()}
    states = list(checks.values())
    counted = states.count(State.PASSED) + states.count(State.UNDECIDED)
    # An error is mended first, and after that the checks go in order.
    failures = [each for each in results.values() if isinstance(each, Failure)]
    failures.sort(key=lambda each: not (each.run and each.run.screen.error))
    ruling = Ruling.PASSED if set(states) == {State.PASSED} else Ruling.NOT_JUDGED
    found = failures[0].findings(assignment) if failures else Findings(assignment, ruling)
    return replace(found, checks=checks, mark=Fraction(100 * counted, len(checks)))


def steps_of(run: Run) -> list[Step]:
    replies = zip(run.screens, (*run.typed, None), strict=True)
    return [Step(screen.printed, reply, screen.variables) for screen, reply in replies]


def _transcript(run: Run, went_wrong: int | None) -> tuple[Step, ...]:
    """The end of a game, and the turns around the one where it first went wrong."""
    steps = [
        step._replace(printed=_shortened(step.printed), went_wrong=nth == went_wrong)
        for nth, step in enumerate(steps_of(run))
    ]
    cut = len(steps) - SCREENS_KEPT
    if went_wrong is not None and went_wrong <= cut:
        start = max(0, went_wrong - 2)
        return (*[GAP][:start], *steps[start : went_wrong + 3], GAP, *steps[-3:])
    return (GAP, *steps[cut:]) if cut > 0 else tuple(steps)


def _shortened(printed: str) -> str:
    """A screen starts with its answer to the last reply, and ends with its question."""
    half = _KEPT_OF_A_SCREEN // 2
    return printed if len(printed) <= 2 * half else f"{printed[:half]}\n…\n{printed[-half:]}"
