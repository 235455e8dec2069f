"""The ten levels, one idea each."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from guessbot.engine.plays import Kind
from guessbot.engine.search import worst_case
from guessbot.engine.span import Span
from guessbot.engine.twists import PLAIN, BestPlay, Twist, TwistKind, usual

STARS_TO_PASS = 2
SPARE_TRIES = 2


class Level(NamedTuple):
    span: Span | None  # None for one that is drawn, across zero.
    kind: Kind = Kind.GUESS
    twist: Twist = PLAIN

    def limit(self, span: Span) -> int:
        """The most tries that best play can need, and some to spare unless the bot dodges."""
        if self.twist.skewed:
            return _most_tries(self.twist, span) + SPARE_TRIES
        return worst_case(span.size) + (0 if self.kind is Kind.SNEAKY else SPARE_TRIES)


@cache  # Others' moves wait while a level is dealt.
def _most_tries(twist: Twist, span: Span) -> int:
    return BestPlay(twist, span).most_tries()


LEVELS = {
    1: Level(Span(1, 10)),
    2: Level(Span(1, 100)),
    3: Level(Span(1, 1000)),
    4: Level(None),
    5: Level(Span(1, 100), twist=usual(TwistKind.BLIND)),
    6: Level(Span(1, 100), Kind.SNEAKY),
    7: Level(Span(1, 1_000_000)),
    8: Level(Span(1, 100), twist=usual(TwistKind.STEEP)),
    9: Level(Span(1, 100), twist=usual(TwistKind.LOADED)),
    10: Level(Span(1, 127), Kind.SNEAKY, usual(TwistKind.BLIND)),
}


def highest_open(stars: Mapping[int, int]) -> int:
    passed = max((nth for nth, won in stars.items() if won >= STARS_TO_PASS), default=0)
    return min(passed + 1, len(LEVELS))
