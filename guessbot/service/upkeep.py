"""Chores that no player asks for: ending idle games, erasing old ones, and the daily posts."""

from sqlalchemy import Connection

from guessbot.engine.daily import DAY, LAST_CALL, day_of, puzzle
from guessbot.engine.twists import Twist, TwistKind, usual
from guessbot.service import daily
from guessbot.service.games import moves
from guessbot.storage import games, personal, receipts, retention
from guessbot.storage.connecting import lock

BATCH = 200  # Small, as players' moves wait behind it.
RECEIPT_SECONDS = 15 * 60  # An interaction's own lifetime.


def tidy(db: Connection, now: float, retention_days: int) -> bool:
    """Do one batch of chores. True if more may be waiting."""
    idle = games.left_open(db, now - moves.IDLE_DAYS * DAY, day_of(now - LAST_CALL), BATCH)
    for seen in idle:
        lock(db, seen.player_id)
        if game := games.by_id(db, seen.id):
            moves.lapse_if_due(db, game, now)
    receipts.erase_older_than(db, now - RECEIPT_SECONDS)
    personal.erase_due(db, now)
    personal.erase_stragglers(db, now, now - retention_days * DAY)
    more_to_erase = retention.erase_old(db, now, retention_days * DAY, BATCH)
    more_to_post = daily.line_up_posts(db, now, BATCH)
    return more_to_erase or more_to_post or len(idle) >= BATCH


def twists_ahead(now: float) -> list[Twist]:
    """Those that a player may meet soon, which are best solved before anybody waits for them."""
    puzzles = (puzzle(day_of(moment)) for moment in (now - LAST_CALL, now, now + LAST_CALL))
    twists = {*map(usual, TwistKind), *(each.twist for each in puzzles)}
    return [twist for twist in twists if twist.skewed]
