"""A program as a player meets it: it prints, and then it waits for a reply or is over."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from guessbot.engine.bugs import Symptom
from guessbot.engine.span import Span

_OVERRUNS = (Symptom.ENDLESS_LOOP, Symptom.ENDLESS_PRINTING, Symptom.TOO_MUCH_MEMORY)


class Error(NamedTuple):
    line: int | None
    message: str  # Python's own, such as "NameError: name 'gues' is not defined".
    code: tuple[str, ...] = ()  # That line, after the one before it.


Variables = tuple[tuple[str, str], ...]  # Names, and short values as Python writes them.


class Screen(NamedTuple):
    """What a program did between one reply and the next."""

    printed: str
    waiting: bool = False
    trouble: Symptom | None = None  # Why it is over, unless it simply ended.
    error: Error | None = None
    draws: tuple[Span, ...] = ()
    variables: Variables = ()  # As they are while it waits.

    @property
    def overran(self) -> bool:
        return self.trouble in _OVERRUNS

    @property
    def last_line(self) -> str:
        return self.printed.rstrip().rpartition("\n")[2]


class Secret(NamedTuple):
    """What a game gets when it draws a number. After `until` replies it gets the lowest."""

    number: int
    until: int = 1000


# The last screen of a fresh run that is given these replies. The same arguments give the same one.
Program = Callable[[tuple[str, ...], Secret | None], Screen]


@dataclass(frozen=True, slots=True)
class Run:
    """One game so far. It never changes, so the judge can try several replies to one question."""

    program: Program
    secret: Secret | None
    screens: tuple[Screen, ...]
    typed: tuple[str, ...] = ()

    @classmethod
    def start(cls, program: Program, secret: Secret | None = None) -> "Run":
        return cls(program, secret, (program((), secret),))

    @property
    def screen(self) -> Screen:
        return self.screens[-1]

    @property
    def printed(self) -> str:
        return "\n".join(screen.printed for screen in self.screens)

    @property
    def draws(self) -> tuple[Span, ...]:
        return tuple(span for screen in self.screens for span in screen.draws)

    @property
    def choked(self) -> bool:
        """Whether it crashed as it might on a reply that it has no use for, such as `int("c")`."""
        error = self.screen.error
        kinds = "ValueError", "KeyError", "IndexError"
        return bool(error and self.typed and error.message.startswith(kinds))

    def after(self, replies: int) -> "Run":
        """As it stood earlier."""
        return replace(self, typed=self.typed[:replies], screens=self.screens[: replies + 1])

    def reply(self, *replies: str | int) -> "Run":
        """Type each line of each in turn, for as long as the program asks."""
        run = self
        for line in (line for reply in replies for line in str(reply).split("\n")):
            if run.screen.waiting:
                typed = (*run.typed, line)
                screens = (*run.screens, run.program(typed, run.secret))
                run = replace(run, typed=typed, screens=screens)
        return run


@dataclass
class CannotJudge(Exception):
    """Raised by the judge or by whatever runs the program. It is never the student's failure."""

    symptom: Symptom
    run: Run | None = None
    error: Error | None = None
    numbers: tuple[int, ...] = ()
