"""Storing class rounds and races."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, TypeVar

from sqlalchemy import ColumnElement, Connection, bindparam, delete, insert, select, true, update

from guessbot.engine.plays import Kind
from guessbot.engine.span import Span
from guessbot.storage.prepared import Prepared
from guessbot.storage.records import Ending, Event, Race, Round
from guessbot.storage.tables import entrants, events, games, race_guesses

E = TypeVar("E", bound=Event)

_in_channel = events.c.channel_id == bindparam("channel_id")
_BY_ID = Prepared(select(events).where(events.c.id == bindparam("event_id")))
# Spelt out as two conditions, each of which an index answers at once.
_CURRENT = Prepared(
    select(events).where(
        (_in_channel & events.c.ended_at.is_(None))
        | (_in_channel & (events.c.ended_at > bindparam("since")))
    )
)


def by_id(db: Connection, event_id: int) -> Event | None:
    return next(map(from_row, _BY_ID.rows(db, event_id=event_id)), None)


def current(db: Connection, channel_id: int, since: float) -> list[Event]:
    """A channel's open event, and those that ended after `since`."""
    return list(map(from_row, _CURRENT.rows(db, channel_id=channel_id, since=since)))


def open_in(db: Connection, channel_id: int) -> Event | None:
    return next(iter(current(db, channel_id, since=float("inf"))), None)


def rounds_in(db: Connection, channel_id: int, limit: int | None = None) -> list[Round]:
    """Newest first."""
    query = select(events).where(events.c.channel_id == channel_id, events.c.kind == "round")
    return list(map(_round, db.execute(query.order_by(events.c.id.desc()).limit(limit))))


def on_shards(count: int, ids: Sequence[int] | None) -> ColumnElement[bool]:
    """Discord's own rule for which shard serves a server."""
    return true() if ids is None else (events.c.guild_id // 2**22 % count).in_(ids)


def overdue(db: Connection, moment: float, mine: ColumnElement[bool]) -> list[int]:
    query = select(events.c.id).where(
        events.c.ended_at.is_(None), events.c.deadline <= moment, mine
    )
    return list(db.scalars(query))


def to_draw(db: Connection, moment: float, mine: ColumnElement[bool], limit: int) -> list[int]:
    """Those that have waited longest first."""
    query = select(events.c.id).where(events.c.draw_at <= moment, mine).order_by(events.c.draw_at)
    return list(db.scalars(query.limit(limit)))


def redraw_open(db: Connection, now: float, which: ColumnElement[bool]) -> None:
    begun = events.c.ended_at.is_(None) & events.c.board_id.is_not(None)
    db.execute(update(events).where(begun, which).values(draw_at=now, version=events.c.version + 1))


def add(db: Connection, event: E) -> E:
    row = db.execute(insert(events).returning(events.c.id), _columns(event)).one()
    return replace(event, id=row.id)


_UPDATE = update(events).where(events.c.id == bindparam("event_id"))


def save(db: Connection, event: Event) -> None:
    db.execute(_UPDATE, _columns(event) | {"event_id": event.id})


def erase(db: Connection, event_ids: Sequence[int]) -> None:
    for table in (games, race_guesses, entrants):
        db.execute(delete(table).where(table.c.event_id.in_(event_ids)))
    db.execute(delete(events).where(events.c.id.in_(event_ids)))


def _columns(event: Event) -> dict[str, Any]:
    values = vars(event) | {"kind": "round", "low": event.span.low, "high": event.span.high}
    if isinstance(event, Race):
        values |= {"kind": "race", "left_low": event.left.low, "left_high": event.left.high}
    return {name: value for name, value in values.items() if name not in ("id", "span", "left")}


def from_row(row: Any) -> Event:
    return _race(row) if row.kind == "race" else _round(row)


def _round(row: Any) -> Round:
    return Round(
        activity=Kind(row.activity), games=row.games, anonymous=bool(row.anonymous), **_shared(row)
    )


def _race(row: Any) -> Race:
    return Race(
        secret=row.secret,
        salt=row.salt,
        left=Span(row.left_low, row.left_high),
        hints=bool(row.hints),
        cooldown=row.cooldown,
        prize=row.prize,
        nth=row.nth,
        repeat=row.repeat,
        guesses=row.guesses,
        winner_id=row.winner_id,
        winner_name=row.winner_name,
        ending=row.ending and Ending(row.ending),
        **_shared(row),
    )


def _shared(row: Any) -> dict[str, Any]:
    return {
        "id": row.id,
        "guild_id": row.guild_id,
        "channel_id": row.channel_id,
        "starter_id": row.starter_id,
        "language": row.language,
        "span": Span(row.low, row.high),
        "starts_at": row.starts_at,
        "deadline": row.deadline,
        "ended_at": row.ended_at,
        "version": row.version,
        "board_id": row.board_id,
        "draw_at": row.draw_at,
        "drawn_at": row.drawn_at,
        "announced": bool(row.announced),
    }
