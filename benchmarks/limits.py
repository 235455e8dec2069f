"""Discord's rate limits. It publishes only the global one; the rest are as users report them."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

from benchmarks import payloads
from benchmarks.rest import Refusal


class Rate(NamedTuple):
    name: str
    requests: int
    seconds: float


GLOBAL = Rate("global", 50, 1)
POSTS = Rate("posts", 5, 5)
EDITS = Rate("edits", 5, 5)
OLD_EDITS = Rate("old edits", 3, 6)
REACTIONS = Rate("reactions", 4, 1)
FOLLOW_UPS = Rate("follow-ups", 5, 2)
OLD_AFTER = 3600
TOO_MANY_OLD_EDITS = 30046


@dataclass
class Window:
    """It opens with its first request, and is full again when it ends."""

    left: int
    ends_at: float


class Limits:
    def __init__(self, now: Callable[[], float]) -> None:
        self.refused: Counter[str] = Counter()  # Answers of 429, by the limit's name.
        self._now = now
        self._windows: dict[tuple[Rate, str], Window] = {}
        self._held_until: dict[str, float] = {}

    def hold_edits(self, message_id: str, seconds: float = 60) -> None:
        """Put a limit on one message that no header gives warning of."""
        self._held_until[message_id] = self._now() + seconds

    def hold_everything(self, seconds: float) -> None:
        """As if another program had used up the global limit."""
        self._windows[GLOBAL, ""] = Window(0, self._now() + seconds)

    def spend(self, rate: Rate, scope: str = "", code: int = 0) -> None:
        """Count a request against a channel, a token or the whole bot, or refuse it."""
        window = self._window(rate, scope)
        if not window.left:
            raise self._refusal(rate.name, window.ends_at, code)
        window.left -= 1

    def spend_on_message(self, channel_id: str, message_id: str) -> None:
        """An edit's hidden limits, on top of the one that its headers describe."""
        if (held_until := self._held_until.get(message_id, 0)) > self._now():
            raise self._refusal("held edits", held_until)
        if self._now() - payloads.time_of(message_id) > OLD_AFTER:
            self.spend(OLD_EDITS, channel_id, TOO_MANY_OLD_EDITS)

    def headers(self, rate: Rate, scope: str) -> dict[str, str]:
        window = self._window(rate, scope)
        return {
            "X-RateLimit-Bucket": rate.name,
            "X-RateLimit-Limit": str(rate.requests),
            "X-RateLimit-Remaining": str(window.left),
            "X-RateLimit-Reset": f"{window.ends_at:.3f}",
            "X-RateLimit-Reset-After": str(self._seconds_until(window.ends_at)),
        }

    def _window(self, rate: Rate, scope: str) -> Window:
        window = self._windows.get((rate, scope))
        if window is None or window.ends_at <= self._now():
            window = self._windows[rate, scope] = Window(rate.requests, self._now() + rate.seconds)
        return window

    def _seconds_until(self, moment: float) -> float:
        """Rounded up, so that whoever waits this long is not early."""
        return ceil(1000 * (moment - self._now())) / 1000

    def _refusal(self, name: str, until: float, code: int = 0) -> Refusal:
        self.refused[name] += 1
        wait, is_global = self._seconds_until(until), name == GLOBAL.name
        body = {"message": "You are being rate limited.", "retry_after": wait, "global": is_global}
        headers = {"Retry-After": str(ceil(wait)), "X-RateLimit-Scope": "user"}
        if is_global:
            headers |= {"X-RateLimit-Scope": "global", "X-RateLimit-Global": "true"}
        return Refusal(429, body | {"code": code}, headers)
