"""Chores that no player asks for: ending idle games, and erasing old ones."""

from sqlalchemy import Connection

from guessbot.service import solo
from guessbot.storage import games, personal, receipts
from guessbot.storage.connecting import lock

BATCH = 200  # Small, as players' moves wait behind it.
RECEIPT_SECONDS = 15 * 60  # An interaction's own lifetime.


def tidy(db: Connection, now: float, retention_days: int) -> bool:
    """Do one batch of chores. True if more may be waiting."""
    idle = games.untouched_since(db, now - solo.IDLE_SECONDS, BATCH)
    for seen in idle:
        lock(db, seen.channel_id)
        if game := games.by_id(db, seen.id):
            solo.lapse_if_idle(db, game, now)
    receipts.erase_older_than(db, now - RECEIPT_SECONDS)
    more = personal.erase_older_than(db, now - retention_days * 86400, BATCH)
    return more or len(idle) == BATCH
