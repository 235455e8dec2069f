"""The replies that can still be edited, by the event that they show."""

import time
from collections.abc import Awaitable, Callable

TOKEN_SECONDS = 15 * 60 - 5  # Edits with an expired token count towards a ban.

Edit = Callable[..., Awaitable[object]]


class Editable:
    def __init__(self) -> None:
        self._edits: dict[int, tuple[float, Edit]] = {}  # The first to expire comes first.

    def keep(self, event_id: int, edit: Edit) -> None:
        self.forget(event_id)
        self._edits[event_id] = time.monotonic() + TOKEN_SECONDS, edit
        while self.find(oldest := next(iter(self._edits))) is None:
            self.forget(oldest)

    def find(self, event_id: int) -> Edit | None:
        until, edit = self._edits.get(event_id, (0, None))
        return edit if time.monotonic() < until else None

    def forget(self, event_id: int) -> None:
        self._edits.pop(event_id, None)
