"""The ends that nobody asks for: a deadline, a deleted channel, or the bot's removal.

Whatever went on posting there would be refused each time, and enough refusals get the host banned.
"""

from dataclasses import replace

from sqlalchemy import Connection

from guessbot.service.contests import duels, races
from guessbot.service.events import lifecycle
from guessbot.storage import dailies, events, servers
from guessbot.storage import events as stored
from guessbot.storage.connecting import lock
from guessbot.storage.records import DailyPost, Duel, Ending, Event, Giveaway, Race, Round


def close_if_due(db: Connection, event_id: int, now: float) -> None:
    event = events.locked(db, event_id)
    if event is None or event.over or now < event.deadline + lifecycle.GRACE:
        return
    match event:
        case Race():
            races.close(db, event, Ending.TIME, now)
        case Duel():
            duels.decide(db, event, now)
        case Round() | Giveaway() | DailyPost():
            lifecycle.close(db, event, now)


def stop_series(db: Connection, channel_id: int, now: float) -> None:
    """Other events end by themselves, and may find their way back by then."""
    lock(db, channel_id)
    race = stored.holder(db, channel_id)
    if isinstance(race, Race) and (race.nth > 1 or race.has_more):
        races.close(db, race, Ending.STOPPED, now)


def channel_gone(db: Connection, channel_id: int, now: float) -> None:
    stop_series(db, channel_id, now)
    dailies.unsubscribe(db, channel_id)
    for event in stored.unsettled(db, channel_id=channel_id):
        _abandon(db, event)


def server_left(db: Connection, guild_id: int, now: float) -> None:
    """Its settings are erased once the retention time has passed."""
    for channel_id in {event.channel_id for event in stored.unsettled(db, guild_id=guild_id)}:
        channel_gone(db, channel_id, now)
    servers.set_left(db, guild_id, now)


def server_joined(db: Connection, guild_id: int) -> None:
    servers.set_left(db, guild_id, None)


def known_servers(db: Connection) -> dict[int, bool]:
    """Each server that matters, and whether the bot was in it when it last looked."""
    busy = {event.guild_id: True for event in stored.unsettled(db) if event.guild_id}
    return busy | servers.known(db)


def _abandon(db: Connection, event: Event) -> None:
    stored.save(
        db, event, replace(event, posting=replace(event.posting, post_at=None, edit_at=None))
    )
