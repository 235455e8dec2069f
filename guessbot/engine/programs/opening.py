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


def openings(start: Run, span: Span) -> Iterator[Run]:
    """Each different screen that made-up replies lead to, by the fewest replies first."""
    low, high = str(span.low), str(span.high)
    replies = ("y", "", "yes", "Y", low, high, "1", f"{low} {high}")
    waiting, seen, overruns = deque([start]), {_place(start)}, 0
    yield start
    while waiting and len(seen) < _MOST_PLACES:
        asking = waiting.popleft()
        # A harder level may allow too few guesses.
        easy = re.findall(r"(?i)\beasy\b", asking.screen.printed)[-1:]
        for run in map(asking.reply, (*easy, *replies)):
            if _place(run) not in seen:
                seen.add(_place(run))
                yield run
                if run.screen.waiting and len(run.typed) < _MOST_QUESTIONS:
                    waiting.append(run)
            if (overruns := overruns + run.screen.overran) == MOST_OVERRUNS:
                return


def _place(run: Run) -> Hashable:
    screen = run.screen
    line = screen.error and screen.error.line
    # An echo of the reply is nothing new. But a number may be kept for later, so the same
    # question after one is not the same place.
    shown = [number for number in numbers(screen.printed) if str(number) not in run.typed]
    return screen.last_line, line, screen.own_fault, run.draws, made_up_numbers(run), *shown


def made_up_numbers(run: Run) -> int:
    return sum(reply[-1:].isdigit() for reply in run.typed)


def best_opening(start: Run, span: Span, distance: Callable[[Run], float | None]) -> Run | None:
    """`distance` is None until the game has begun, and then how far it seems to be from `span`."""
    begun: list[tuple[float, Run]] = []
    for run in openings(start, span):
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
            other = start.reply(*best.typed[:nth], span.high, *best.typed[nth + 1 :])
            if other.screen.waiting and distance(other) == off:
                best = other
    return best
