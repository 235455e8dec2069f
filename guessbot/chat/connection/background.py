"""Work that no player is waiting for."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager

from guessbot.storage.connecting import Unavailable

log = logging.getLogger(__name__)


@contextmanager
def failure_logged(what: str) -> Iterator[None]:
    """There is nobody to apologise to, and the timer must outlive any failure."""
    try:
        yield
    except Unavailable as error:
        log.warning("The database is unavailable: %s", error)
    except Exception:
        log.exception(what)


class Throttle:
    """For what is worth doing or saying only once in a while."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._due_at = -float("inf")

    def is_due(self) -> bool:
        """True at first, and then once after each pause."""
        if time.monotonic() < self._due_at:
            return False
        self._due_at = time.monotonic() + self._seconds
        return True
