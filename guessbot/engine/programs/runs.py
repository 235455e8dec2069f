"""A program as a player meets it: it prints, and then it waits for a reply or is over."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from guessbot.engine.bugs import Symptom
from guessbot.engine.span import Span

_OVERRUNS = (Symptom.ENDLESS_LOOP, Symptom.ENDLESS_PRINTING, Symptom.TOO_MUCH_MEMORY)


class Error(NamedTuple):
    line: int | None
    message: str  # Python's own, such as "NameError: name 'gues' is not defined".


class Screen(NamedTuple):
    """What a program did between one reply and the next."""

    printed: str
    waiting: bool = False
    trouble: Symptom | None = None  # Why it is over, unless it simply ended.
    error: Error | None = None
    misspelt: bool = False  # The error is about a name that the program never gives a value.
    draws: tuple[Span, ...] = ()

    @property
    def overran(self) -> bool:
        return self.trouble in _OVERRUNS

    @property
    def last_line(self) -> str:
        return self.printed.rstrip().rpartition("\n")[2]

    @property
    def own_fault(self) -> bool:
        """Whether it hung, or crashed in a way that no better reply would have avoided."""
        message = self.error.message if self.error else ""
        mixed = re.match(r"TypeError(?=.*\bstr\b)(?=.*\b(int|float)\b)", message)
        return self.overran or self.misspelt or bool(mixed)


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
        """Whether it crashed on the last reply itself, as `int("c")` does."""
        error = self.screen.error
        return bool(error and self.typed and error.message.endswith(f": {self.typed[-1]!r}"))

    def reply(self, *replies: str | int) -> "Run":
        """Type each in turn, for as long as the program asks."""
        run = self
        for reply in replies:
            if run.screen.waiting:
                typed = (*run.typed, str(reply))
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
