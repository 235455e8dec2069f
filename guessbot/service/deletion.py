"""Delete gives up whatever a player has open, and erases everything at once.

All that stays is a wait for each thing given up, so that deleting buys no second attempt.
"""

from typing import NamedTuple

from sqlalchemy import Connection

from guessbot.engine.daily import DAY, day_of, end_of
from guessbot.service.actor import Actor
from guessbot.service.contests import duels, races
from guessbot.service.events import lifecycle
from guessbot.storage import entrants, games, personal, waits
from guessbot.storage.connecting import lock
from guessbot.storage.records import DailyPost, Duel, Ending, Event, Giveaway, Race, Round
from guessbot.storage.waits import MAY_REOPEN_FOR, Chance


class AtStake(NamedTuple):
    puzzle: bool
    events: list[Event]


def at_stake(db: Connection, actor: Actor) -> AtStake:
    theirs = personal.events_of(db, actor.id, actor.now)
    puzzle = games.daily(db, actor.id, day_of(actor.now))
    lost = [each for each in theirs if _is_ended(actor, each) or _is_entered(db, actor, each)]
    return AtStake(puzzle is not None, lost)


def erase(db: Connection, actor: Actor) -> None:
    # Locked and read again, as another process may be closing one of them.
    since = actor.now - MAY_REOPEN_FOR
    lock(db, *(event.channel_id for event in personal.events_of(db, actor.id, since)))
    for event in personal.events_of(db, actor.id, since):
        until = _open_until(db, actor, event) + (MAY_REOPEN_FOR if isinstance(event, Round) else 0)
        if until > actor.now:
            waits.impose(db, actor.id, Chance.EVENT, event.id, until)
        if isinstance(event, Race) and until and not event.over:
            waits.impose(db, actor.id, Chance.RACE, event.id, min(event.deadline, actor.now + DAY))
        if isinstance(event, Duel) and not event.over:
            duels.forfeit(db, event, actor.id, actor.now)
        elif isinstance(event, Race) and _is_ended(actor, event):
            races.close(db, event, Ending.STOPPED, actor.now)
        elif not event.over:
            lifecycle.changed(db, event, actor.now)  # Its board may name them.
    if games.daily(db, actor.id, day := day_of(actor.now)):
        waits.impose(db, actor.id, Chance.PUZZLE, day, end_of(day))
    personal.erase(db, actor.id)


def _is_ended(actor: Actor, event: Event) -> bool:
    """What a moderator has started goes on without their name."""
    is_own_race = isinstance(event, Race) and event.by_member and event.starter_id == actor.id
    return not event.over and (is_own_race or isinstance(event, Duel))


def _is_entered(db: Connection, actor: Actor, event: Event) -> bool:
    return not isinstance(event, Race) and _open_until(db, actor, event) > actor.now


def _open_until(db: Connection, actor: Actor, event: Event) -> float:
    """Until when their entry counts for something."""
    if not (entry := entrants.find(db, event.id, actor.id)):
        return 0
    closes_at = event.ended_at or event.deadline
    match event:
        case Round():
            return max(closes_at, entrants.extension(db, event.id, actor.id) or 0)
        case Giveaway():
            return closes_at
        case Race():
            return min(closes_at, (entry.guessed_at or 0) + event.cooldown)
        case Duel() | DailyPost():
            return 0
