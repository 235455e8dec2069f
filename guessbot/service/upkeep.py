"""Chores that no player asks for: ending idle games, erasing old ones, and the daily posts."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from sqlalchemy import Connection

from guessbot.engine.daily import DAY, LAST_CALL, day_of, puzzle
from guessbot.engine.twists import Twist, TwistKind, usual
from guessbot.service import daily
from guessbot.service.events import lifecycle
from guessbot.service.games import moves
from guessbot.storage import events, games, personal, programs, receipts, retention, waits
from guessbot.storage.connecting import lock
from guessbot.storage.posting import Job
from guessbot.storage.records import Program

BATCH = 200  # Small, as players' moves wait behind it.
RECEIPT_SECONDS = 15 * 60  # An interaction's own lifetime.
LONGEST_LINE = 2000  # More than the pacer can serve before the next look.
STUCK_AFTER = 90  # Discord may hold up an edit for a minute.


class Due(NamedTuple):
    jobs: list[tuple[Job, int]]
    daily_posts: list[int]
    is_stuck: bool  # A job is long overdue, though even a try that fails puts it off.


class Agenda:
    """What is due in the servers of one process's shards."""

    def __init__(self, shard_count: int, shard_ids: Sequence[int] | None) -> None:
        self._mine = events.on_shards(shard_count, shard_ids)

    def overdue(self, db: Connection, now: float) -> list[int]:
        return events.overdue(db, now - lifecycle.GRACE, self._mine)

    def programs(self, db: Connection) -> list[Program]:
        return programs.waiting(db, self._mine)

    def due(self, db: Connection, now: float) -> Due:
        look = partial(events.due, db, mine=self._mine)
        return Due(
            jobs=[(job, each) for job in Job for each in look(job, now, limit=LONGEST_LINE)],
            daily_posts=look(Job.POST, now, limit=LONGEST_LINE, daily_posts=True),
            is_stuck=any(look(job, now - STUCK_AFTER, limit=1) for job in Job),
        )


def tidy(db: Connection, now: float, retention_days: int) -> bool:
    """Do one batch of chores. True if more may be waiting."""
    idle = games.left_open(db, now - moves.IDLE_DAYS * DAY, day_of(now - LAST_CALL), BATCH)
    for seen in idle:
        lock(db, seen.player_id)
        if game := games.by_id(db, seen.id):
            moves.lapse_if_due(db, game, now)
    receipts.erase_older_than(db, now - RECEIPT_SECONDS)
    waits.erase_ended(db, now)
    personal.erase_idle_racers(db, now - retention_days * DAY)
    more_to_erase = retention.erase_old(db, now, retention_days * DAY, BATCH)
    more_to_post = daily.line_up_posts(db, now, BATCH)
    return more_to_erase or more_to_post or len(idle) >= BATCH


def twists_ahead(now: float) -> list[Twist]:
    """Those that a player may meet soon, which are best solved before anybody waits for them."""
    puzzles = (puzzle(day_of(moment)) for moment in (now - LAST_CALL, now, now + LAST_CALL))
    twists = {*map(usual, TwistKind), *(each.twist for each in puzzles)}
    return [twist for twist in twists if twist.skewed]
