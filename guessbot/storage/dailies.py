"""The servers in which each daily puzzle counts, and the servers that want a daily post."""

from typing import NamedTuple

from sqlalchemy import Connection, exists, func, select, update

from guessbot.storage.prepared import upsert
from guessbot.storage.tables import daily_entries, games, servers
from guessbot.storage.totals import not_struck


class Entry(NamedTuple):
    guild_id: int
    day: int
    player_id: int
    name: str
    username: str
    stars: int
    entered_at: float


class Subscription(NamedTuple):
    guild_id: int
    channel_id: int
    language: str
    since: int


def enter(db: Connection, entry: Entry) -> None:
    row = upsert(db, daily_entries).values(entry._asdict())
    names = {"name": entry.name, "username": entry.username}
    db.execute(row.on_conflict_do_update(index_elements=daily_entries.primary_key, set_=names))


def award(db: Connection, player_id: int, day: int, stars: int) -> list[Entry]:
    """Returns the entries that had no stars yet."""
    waiting = update(daily_entries).filter_by(player_id=player_id, day=day, stars=0)
    awarded = waiting.values(stars=stars).returning(*daily_entries.c)
    return list(map(Entry._make, db.execute(awarded)))


def of_day(db: Connection, guild_id: int, day: int) -> list[tuple[Entry, int]]:
    """With their count of guesses. The best come first, and nobody who is struck off."""
    c = daily_entries.c
    theirs = (games.c.player_id == c.player_id) & (games.c.day == c.day)
    query = select(daily_entries, func.coalesce(games.c.tries, 0)).outerjoin(games, theirs)
    query = query.where(c.guild_id == guild_id, c.day == day, not_struck(daily_entries, guild_id))
    rows = db.execute(query.order_by(c.stars.desc(), games.c.tries, c.entered_at))
    return [(Entry(*row[:-1]), row[-1]) for row in rows]


def anyone_played(db: Connection, guild_id: int, first_day: int, last_day: int) -> bool:
    days = daily_entries.c.day.between(first_day, last_day)
    return bool(db.scalar(select(exists().where(daily_entries.c.guild_id == guild_id, days))))


def subscribe(db: Connection, wanted: Subscription) -> None:
    values = {"daily_language": wanted.language, "daily_since": wanted.since}
    db.execute(update(servers).filter_by(guild_id=wanted.guild_id).values(values))


def subscribed_since(db: Connection, guild_id: int) -> int:
    return db.scalar(select(servers.c.daily_since).filter_by(guild_id=guild_id)) or 0


def unsubscribe(db: Connection, channel_id: int) -> None:
    db.execute(update(servers).filter_by(daily_channel_id=channel_id).values(daily_channel_id=None))


def take_due(db: Connection, day: int, limit: int) -> list[Subscription]:
    """Some of the servers that have not been dealt with today. Each is given out once."""
    c = servers.c
    due = (
        c.daily_channel_id.is_not(None),
        c.left_at.is_(None),
        func.coalesce(c.daily_posted, 0) < day,
    )
    some = c.guild_id.in_(select(c.guild_id).where(*due).limit(limit))
    taken = update(servers).where(some, *due).values(daily_posted=day)
    rows = db.execute(
        taken.returning(c.guild_id, c.daily_channel_id, c.daily_language, c.daily_since)
    )
    return [Subscription(*row) for row in rows]
