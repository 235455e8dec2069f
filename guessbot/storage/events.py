"""Storing events of every kind."""

from collections.abc import Sequence
from dataclasses import fields, replace
from enum import StrEnum
from math import inf
from typing import Any, TypeVar

from sqlalchemy import ColumnElement, Connection, bindparam, delete, insert, select, true, update

from guessbot.engine.plays import Kind
from guessbot.engine.span import Span
from guessbot.engine.twists import TwistKind
from guessbot.storage.posting import Job, Posting
from guessbot.storage.prepared import Prepared
from guessbot.storage.records import (
    DailyPost,
    Duel,
    Ending,
    Event,
    EventBase,
    Giveaway,
    Race,
    Round,
)
from guessbot.storage.tables import events, metadata

E = TypeVar("E", bound=Event)


class EventKind(StrEnum):
    ROUND = "round"
    RACE = "race"
    GIVEAWAY = "giveaway"
    DUEL = "duel"
    DAILY_POST = "daily_post"


UNSETTLED = (
    events.c.ended_at.is_(None) | events.c.draw_at.is_not(None) | events.c.announce_at.is_not(None)
)
_POSTING = [each.name for each in fields(Posting)]
_holds_channel = (events.c.channel_id == bindparam("channel_id")) & events.c.holds_channel
_is_wanted = (events.c.kind == EventKind.ROUND.value) | (events.c.ended_at > bindparam("since"))
_BY_ID = Prepared(select(events).where(events.c.id == bindparam("event_id")))
# Spelt out as two conditions, each of which an index answers at once.
_HOLDERS = Prepared(
    select(events).where(
        (_holds_channel & events.c.ended_at.is_(None))
        | (_holds_channel & (events.c.ended_at > bindparam("rounds_since")) & _is_wanted)
    )
)
_UPDATE = update(events).where(events.c.id == bindparam("event_id"))


def by_id(db: Connection, event_id: int) -> Event | None:
    return next(map(from_row, _BY_ID.rows(db, event_id=event_id)), None)


def holders(db: Connection, channel_id: int, since: float, rounds_since: float) -> list[Event]:
    """The event that holds a channel, and those that did lately. Rounds go further back."""
    rows = _HOLDERS.rows(db, channel_id=channel_id, since=since, rounds_since=rounds_since)
    return list(map(from_row, rows))


def holder(db: Connection, channel_id: int) -> Event | None:
    return next(iter(holders(db, channel_id, inf, inf)), None)


def open_in(db: Connection, channel_id: int) -> list[Event]:
    """Oldest first, whether they hold the channel or not."""
    query = select(events).filter_by(channel_id=channel_id, ended_at=None).order_by(events.c.id)
    return list(map(from_row, db.execute(query)))


def rounds_in(db: Connection, channel_id: int, only: int | None = None) -> list[Round]:
    """Newest first."""
    query = select(events).filter_by(channel_id=channel_id, kind=EventKind.ROUND.value)
    if only is not None:
        query = query.filter_by(id=only)
    return list(map(_round, db.execute(query.order_by(events.c.id.desc()))))


def rounds_under(db: Connection, channel_id: int, thread_ids: Sequence[int]) -> list[Round]:
    """Those of a channel and its threads, oldest first."""
    there = events.c.channel_id.in_([channel_id, *thread_ids]) | (events.c.parent_id == channel_id)
    query = select(events).filter_by(kind=EventKind.ROUND.value).where(there)
    return list(map(_round, db.execute(query.order_by(events.c.id))))


def unanswered_challenge(db: Connection, player_id: int, now: float) -> int | None:
    query = select(events.c.id).filter_by(starter_id=player_id, accepted=False, ended_at=None)
    return next(iter(db.scalars(query.where(events.c.deadline >= now))), None)


def on_shards(count: int, ids: Sequence[int] | None) -> ColumnElement[bool]:
    """Discord's own rule for which shard serves a server."""
    return true() if ids is None else (events.c.guild_id // 2**22 % count).in_(ids)


def overdue(db: Connection, moment: float, mine: ColumnElement[bool]) -> list[int]:
    query = select(events.c.id).where(
        events.c.ended_at.is_(None), events.c.deadline <= moment, mine
    )
    return list(db.scalars(query))


def due(
    db: Connection, job: Job, moment: float, mine: ColumnElement[bool], limit: int
) -> list[int]:
    """Those that have waited longest first."""
    due_at = events.c.announce_at if job is Job.RESULT else events.c.draw_at
    query = select(events.c.id).where(due_at <= moment, mine).order_by(due_at)
    return list(db.scalars(query.limit(limit)))


def unsettled(db: Connection, **where: int) -> list[Event]:
    """Those in servers that are open, or still have something to post."""
    query = select(events).filter_by(**where).where(UNSETTLED, events.c.guild_id != 0)
    return list(map(from_row, db.execute(query)))


def add(db: Connection, event: E) -> E:
    row = db.execute(insert(events).returning(events.c.id), _columns(event)).one()
    return replace(event, id=row.id)


def save(db: Connection, old: Event, new: E) -> E:
    """Write only what differs, or a name that another process has just erased could come back."""
    was = _columns(old)
    if changes := {name: value for name, value in _columns(new).items() if value != was[name]}:
        db.execute(_UPDATE, changes | {"event_id": new.id})
    return new


def erase(db: Connection, event_ids: Sequence[int]) -> None:
    for table in metadata.sorted_tables:
        if "event_id" in table.c:
            db.execute(delete(table).where(table.c.event_id.in_(event_ids)))
    db.execute(delete(events).where(events.c.id.in_(event_ids)))


def _columns(event: Event) -> dict[str, Any]:
    """A field has the column of its own name. A span has two, and a posting several."""
    values = dict(vars(event))
    del values["id"], values["span"], values["posting"]
    values |= {name: getattr(event.posting, name) for name in _POSTING}
    values |= {"low": event.span.low, "high": event.span.high}
    match event:
        case Round():
            return values | {"kind": EventKind.ROUND.value}
        case Race(left=left):
            del values["left"]
            bounds = {"left_low": left.low, "left_high": left.high}
            return values | bounds | {"kind": EventKind.RACE.value}
        case Giveaway():
            return values | {"kind": EventKind.GIVEAWAY.value}
        case Duel():
            return values | {"kind": EventKind.DUEL.value}
        case DailyPost():
            return values | {"kind": EventKind.DAILY_POST.value}


def from_row(row: Any) -> Event:
    ending = row.ending and Ending(row.ending)
    match EventKind(row.kind):
        case EventKind.ROUND:
            return _round(row)
        case EventKind.RACE:
            left = Span(row.left_low, row.left_high)
            return Race(**_fields(Race, row, left=left, ending=ending))
        case EventKind.GIVEAWAY:
            return Giveaway(**_fields(Giveaway, row, ending=ending))
        case EventKind.DUEL:
            return Duel(**_fields(Duel, row, ending=ending))
        case EventKind.DAILY_POST:
            return DailyPost(**_fields(DailyPost, row))


def _round(row: Any) -> Round:
    return Round(**_fields(Round, row, activity=Kind(row.activity), twist=TwistKind(row.twist)))


def _fields(record: type[EventBase], row: Any, **special: object) -> dict[str, Any]:
    special |= {"span": Span(row.low, row.high), "posting": Posting(**_plain(Posting, row, {}))}
    return _plain(record, row, special) | special


def _plain(record: type[Any], row: Any, but: dict[str, object]) -> dict[str, Any]:
    """The fields that are read as they are stored, but for SQLite's 0 and 1."""
    return {
        each.name: bool(getattr(row, each.name)) if each.type is bool else getattr(row, each.name)
        for each in fields(record)
        if each.name not in but
    }
