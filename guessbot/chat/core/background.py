"""Work that no player is waiting for."""

import logging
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
