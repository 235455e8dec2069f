"""The first start on a restored copy.

All play since the copy was made is lost, but its messages are still in Discord. Anything that was
open may have ended in that time, shown its secret and posted its result.
"""

import sys
from dataclasses import replace

from sqlalchemy import Connection

from guessbot.engine.daily import day_of
from guessbot.service.contests import duels, races
from guessbot.service.events import lifecycle
from guessbot.storage import dailies, restoring, shared_state
from guessbot.storage import events as stored
from guessbot.storage.connecting import lock
from guessbot.storage.records import DailyPost, Duel, Ending, Event, Giveaway, Race, Round

RESTORING = 0  # A lock that is no channel's and no player's.


def copied_at(db: Connection) -> float | None:
    return shared_state.copied_at(db)


def resume(db: Connection, now: float) -> None:
    """Of processes that start together, the first does this, and the others wait for it."""
    lock(db, RESTORING)
    if copied_at(db) is None:
        return
    restoring.skip_ahead(db, now)
    for event in stored.unsettled(db):
        _resume(db, event, now)
    dailies.take_due(db, day_of(now), sys.maxsize)  # Today's posts may be out.
    shared_state.clear_copied_at(db)


def _resume(db: Connection, event: Event, now: float) -> None:
    if isinstance(event, Giveaway) and event.ending is None:
        # Even one that is not due may have been ended early, which only its moderators know.
        lifecycle.changed(db, event, now, held=True, nth=restoring.fresh_version(now))
        return
    event = stored.save(db, event, replace(event, posting=event.posting.in_doubt()))
    if event.over:
        return
    match event:
        case Race():
            races.close(db, event, Ending.RESTORED, now)
        case Duel():
            duels.call_off(db, event, now)
        case Round():
            lifecycle.changed(db, event, now)  # Each student has their own secrets, so it goes on.
        case Giveaway() | DailyPost():
            pass
