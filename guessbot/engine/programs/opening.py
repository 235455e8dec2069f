"""Getting past whatever comes before the first guess: a name, "press Enter", a range.

The judge doesn't read those questions. It makes up replies until the game seems to have begun.
"""

import re
from collections import deque
from collections.abc import Callable, Hashable, Iterator

from guessbot.engine.programs.limits import MOST_OVERRUNS
from guessbot.engine.programs.printed import numbers
from guessbot.engine.programs.runs import Run
from guessbot.engine.span import Span

_MOST_QUESTIONS, _MOST_PLACES = 6, 40


class Opening:
    def __init__(self, start: Run, span: Span, literals: tuple[str, ...]) -> None:
        self.start, self.span, self.literals = start, span, literals
        low, high = str(span.low), str(span.high)
        self._replies = ("y", "", "yes", "Y", low, high, "1", f"{low} {high}", *literals)

    def runs(self) -> Iterator[Run]:
        """Each different screen that made-up replies lead to, by the fewest replies first."""
        waiting, seen, overruns = deque([self.start]), {_place(self.start)}, 0
        yield self.start
        while waiting and len(seen) < _MOST_PLACES:
            asking = waiting.popleft()
            # A harder level may allow too few guesses.
            easy = re.findall(r"(?i)\beasy\b", asking.screen.printed)[-1:]
            for run in map(asking.reply, (*easy, *self._replies)):
                if _place(run) not in seen:
                    seen.add(_place(run))
                    yield run
                    if run.screen.waiting and len(run.typed) < _MOST_QUESTIONS:
                        waiting.append(run)
                if (overruns := overruns + run.screen.overran) == MOST_OVERRUNS:
                    return

    def best(self, distance: Callable[[Run], float | None]) -> Run | None:
        """`distance` is None until the game has begun, and then how far off its range seems."""
        begun: list[tuple[float, Run]] = []
        for run in self.runs():
            if run.screen.waiting and (off := distance(run)) is not None:
                begun.append((off, run))
                # Other numbers might have set another range. Other words would change nothing.
                if off <= 1 or not made_up_numbers(begun[0][1]):
                    break
        if not begun:
            return None
        off, best = min(begun, key=lambda each: each[0])
        # A number that doesn't set the range may be a limit on guesses, so it is made a large one.
        for nth, reply in enumerate(best.typed):
            if reply.isdigit():
                other = self.start.reply(*best.typed[:nth], self.span.high, *best.typed[nth + 1 :])
                if other.screen.waiting and distance(other) == off:
                    best = other
        return best

    def is_own_fault(self, run: Run) -> bool:
        """Whether it hung, or crashed on a word of its own or on every reply of this sort."""
        if not run.screen.error or run.choked:
            return run.screen.overran
        asking, last = run.after(len(run.typed) - 1), run.typed[-1]
        alike = (each for each in self._replies if each.isdigit() == last.isdigit())
        return last in self.literals or all(asking.reply(each).screen.trouble for each in alike)


def _place(run: Run) -> Hashable:
    screen = run.screen
    error = screen.error and (screen.error.line, run.choked)
    # An echo of the reply is nothing new. But a number may be kept for later, so the same
    # question after one is not the same place.
    shown = [number for number in numbers(screen.printed) if str(number) not in run.typed]
    return screen.last_line, error, screen.overran, run.draws, made_up_numbers(run), *shown


def made_up_numbers(run: Run) -> int:
    return sum(reply[-1:].isdigit() for reply in run.typed)
