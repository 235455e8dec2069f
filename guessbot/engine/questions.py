"""Setting a quiz's questions, and the searches that they ask about."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import TypeVar

from guessbot.engine.bugs import BUGS, REPEATS_SHOWN, Line
from guessbot.engine.quiz import Ask, Question, Quiz
from guessbot.engine.search import worst_case
from guessbot.engine.span import Hint, Move, Span

T = TypeVar("T")
Draw = Callable[[int], int]  # A whole number from 0 up to, but not including, this one.

QUESTIONS, CHOICES = 6, 4


def set_quiz(draw: Draw) -> Quiz:
    setters = (_growth, _next_bound, _next_mid, _looks, _linear, _broken_line)
    return Quiz(tuple(setter(draw) for setter in setters))


def looks(items: Sequence[int], wanted: int, *, round_up: bool = False) -> tuple[int, ...]:
    """The items that binary search looks at."""
    low, high, seen = 0, len(items) - 1, []
    while low <= high and wanted not in seen:
        mid = (low + high + round_up) // 2
        seen.append(items[mid])
        low, high = (mid + 1, high) if items[mid] < wanted else (low, mid - 1)
    return tuple(seen)


def broken_run(line: Line, high: int, secret: int) -> list[int]:
    """What the program asks, until it is told "correct", stops, or is clearly stuck."""
    low, asked = 1, list[int]()
    while low < high if line is Line.LOOP else low <= high:
        mid = (low + high + (line is Line.MID)) // 2
        asked.append(mid)
        if mid == secret or asked.count(mid) == REPEATS_SHOWN:
            break
        if mid < secret:
            low = mid if line is Line.LOW else mid + 1
        else:
            high = mid + 1 if line is Line.HIGH else mid - 1
    return asked


def _pick(draw: Draw, choices: Sequence[T]) -> T:
    return choices[draw(len(choices))]


def _growth(draw: Draw) -> Question:
    if draw(2):
        guesses = _pick(draw, range(3, 11))
        return Question(Ask.MOST_NUMBERS, (guesses,), 2**guesses - 1)
    size = _pick(draw, range(20, 2001, 10))
    return Question(Ask.MOST_GUESSES, (size,), worst_case(size))


def _a_range(draw: Draw) -> Span:
    low = _pick(draw, range(1, 60))
    return Span(low, low + _pick(draw, range(9, 41)))


def _next_bound(draw: Draw) -> Question:
    span = _a_range(draw)
    if draw(2):
        return Question(Ask.NEXT_HIGH, (span.low, span.high), span.mid - 1)
    return Question(Ask.NEXT_LOW, (span.low, span.high), span.mid + 1)


def _next_mid(draw: Draw) -> Question:
    span, higher = _a_range(draw), draw(2)
    left = span.after([Move(span.mid, Hint.HIGHER if higher else Hint.LOWER)])
    return Question(Ask.NEXT_MID, (span.low, span.high, higher), left.mid)


def _a_list(draw: Draw) -> list[int]:
    """Of two digits at most, and with a gap after each item."""
    return list(accumulate(_pick(draw, range(2, 10)) for _ in range(_pick(draw, range(8, 11)))))


def _looks(draw: Draw) -> Question:
    items = _a_list(draw)
    wanted = _pick(draw, [item for item in items if len(looks(items, item)) > 2])
    wanted += draw(3) == 2  # Sometimes it isn't there.
    right = looks(items, wanted)
    # The slips end alike where they can, so that the last item is no clue.
    start, end = items.index(right[0]), items.index(right[-1])
    wrong = (
        looks(items, wanted, round_up=True),
        tuple(items[start : end + 1] if start < end else reversed(items[end : start + 1])),
        (*right[:-2], right[-1]),
        (items[0 if start < end else -1], *right),
        right[:-1],
        right[1:],
    )
    left, choices = list(dict.fromkeys([right, *wrong]))[:CHOICES], []
    while left:
        choices.append(left.pop(draw(len(left))))
    return Question(Ask.LOOKS, (wanted, *items), choices.index(right), tuple(choices))


def _linear(draw: Draw) -> Question:
    items = _a_list(draw)
    place = _pick(draw, range(len(items) // 2, len(items)))
    return Question(Ask.LINEAR, (items[place], *items), place + 1)


def _broken_line(draw: Draw) -> Question:
    # With an even count, rounding up shows in the first question, so no other line passes for it.
    lines, high = list(Line), _pick(draw, range(10, 31, 2))
    line = _pick(draw, lines)
    # A slip that has a symptom is shown where it fails.
    secrets = [
        n
        for n in range(1, high + 1)
        if not BUGS[line].symptom or n not in broken_run(line, high, n)
    ]
    given = high, _pick(draw, secrets)
    return Question(Ask.BROKEN_LINE, given, lines.index(line), tuple((n.value,) for n in lines))
