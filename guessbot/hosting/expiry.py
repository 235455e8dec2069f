"""Erasing the copies that upgrades leave, in a bot that may run for weeks without a restart."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import URL

from guessbot.storage.admin import backups
from guessbot.storage.connecting import sqlite_path

PAUSE_SECONDS = 600.0


@contextmanager
def of_copies(url: URL) -> Iterator[None]:
    path, stopped = sqlite_path(url), threading.Event()

    def erase_now_and_then() -> None:
        while path and not stopped.wait(PAUSE_SECONDS):
            backups.erase_expired(path)

    threading.Thread(target=erase_now_and_then, daemon=True).start()
    try:
        yield
    finally:
        stopped.set()
