"""Storing events of every kind."""

import json
from collections.abc import Sequence
from dataclasses import Field, fields, replace
from typing import Any, TypeVar, cast

from sqlalchemy import (
    ColumnElement,
    Connection,
    bindparam,
    delete,
    func,
    insert,
    select,
    text,
    true,
    union_all,
    update,
)

from guessbot.engine.plays import Activity
from guessbot.engine.span import Span
from guessbot.engine.twists import TwistKind
from guessbot.storage.posting import Job, Posting
from guessbot.storage.prepared import Prepared
from guessbot.storage.records import (
    DailyPost,
    Duel,
    Ending,
    Event,
    Giveaway,
    Race,
    Round,
)
from guessbot.storage.tables import UNDRAWN_GIVEAWAY, events, metadata

E = TypeVar("E", bound=Event)
T = TypeVar("T")


KINDS: dict[type[Event], str] = {
    Round: "round",
    Race: "race",
    Giveaway: "giveaway",
    Duel: "duel",
    DailyPost: "daily_post",
}
_RECORDS = {kind: record for record, kind in KINDS.items()}
_UNSETTLED_IF = (
    events.c.ended_at.is_(None),
    events.c.post_at.is_not(None),
    events.c.edit_at.is_not(None),
)
_POSTING = [each.name for each in fields(Posting)]
_is_round = events.c.activity.is_not(None)  # Worded as in its index.
_BY_ID = Prepared(select(events).where(events.c.id == bindparam("event_id")))
_OPEN = select(events).filter_by(channel_id=bindparam("channel_id"), ended_at=None)
_HOLDER = Prepared(_OPEN.where(text("holds_channel")))
_ENDED_SINCE = Prepared(
    select(events.c.id)
    .filter_by(channel_id=bindparam("channel_id"))
    .where(events.c.holds_channel, events.c.ended_at > bindparam("moment"))
    .order_by(events.c.ended_at)
    .limit(1)
)
_GIVEAWAY = Prepared(
    select(events).filter_by(channel_id=bindparam("channel_id")).where(text(UNDRAWN_GIVEAWAY))
)
# Every guess asks this, and most channels have nothing on, so it reads no column.
_ANYTHING_ON = Prepared(
    _OPEN.with_only_columns(events.c.id).where(events.c.kind != KINDS[Duel]).limit(1)
)
_UPDATE = update(events).where(events.c.id == bindparam("event_id"))


def by_id(db: Connection, event_id: int) -> Event | None:
    return next(map(from_row, _BY_ID.rows(db, event_id=event_id)), None)


def locked(db: Connection, event_id: int) -> Event | None:
    """As it is now, with other processes kept off its channel."""
    if db.dialect.name == "postgresql":
        db.execute(
            select(func.pg_advisory_xact_lock(events.c.channel_id)).where(events.c.id == event_id)
        )
    return by_id(db, event_id)


def anything_on(db: Connection, channel_id: int) -> bool:
    """Whether a race, round or giveaway is open."""
    return bool(_ANYTHING_ON.rows(db, channel_id=channel_id))


def holder(db: Connection, channel_id: int) -> Round | Race | None:
    """The lesson or race that is on."""
    found = next(map(from_row, _HOLDER.rows(db, channel_id=channel_id)), None)
    return found if isinstance(found, Round | Race) else None


def holder_at(db: Connection, channel_id: int, moment: float) -> Round | Race | None:
    """The one that was on a moment ago, even if it has just ended."""
    rows = _ENDED_SINCE.rows(db, channel_id=channel_id, moment=moment)
    found = by_id(db, rows[0].id) if rows else None
    return found if isinstance(found, Round | Race) else holder(db, channel_id)


def giveaway(db: Connection, channel_id: int) -> Giveaway | None:
    """The one that is open, or else one that is still to be drawn."""
    found = map(from_row, _GIVEAWAY.rows(db, channel_id=channel_id))
    undrawn = (each for each in found if isinstance(each, Giveaway))
    return max(undrawn, key=lambda each: each.id, default=None)


def open_in(db: Connection, channel_id: int) -> list[Event]:
    """Oldest first, whether they hold the channel or not."""
    query = select(events).filter_by(channel_id=channel_id, ended_at=None).order_by(events.c.id)
    return list(map(from_row, db.execute(query)))


def rounds_of_class(
    db: Connection, class_id: int, channel_id: int, *, still_open: bool = False
) -> list[Round]:
    """Those of a channel and its threads, oldest first. An old thread's may name no channel."""
    ways = events.c.parent_id == class_id, events.c.channel_id.in_([class_id, channel_id])
    query = select(events).where(events.c.ended_at.is_(None) if still_open else _is_round)
    rows = {row.id: row for way in ways for row in db.execute(query.where(way)) if row.activity}
    return [_read(Round, rows[each]) for each in sorted(rows)]


def other_holder_since(db: Connection, channel_id: int, moment: float, but: int | None) -> bool:
    """Whether a lesson or a race, apart from this one, has been on at any time since then."""
    others = select(events.c.id).filter_by(channel_id=channel_id, holds_channel=True)
    others = others.where(events.c.id.is_distinct_from(but)).limit(1)
    cases = events.c.ended_at.is_(None), events.c.ended_at >= moment  # A search of an index each.
    return any(db.scalar(others.where(case)) for case in cases)


def open_duels(db: Connection, player_id: int, now: float) -> list[Duel]:
    theirs = (events.c.starter_id == player_id) | (events.c.opponent_id == player_id)
    query = select(events).filter_by(ended_at=None).where(theirs, events.c.deadline >= now)
    return [each for each in map(from_row, db.execute(query)) if isinstance(each, Duel)]


def open_race_of(db: Connection, guild_id: int, starter_id: int) -> Event | None:
    query = select(events).filter_by(starter_id=starter_id, guild_id=guild_id, ended_at=None)
    return next(map(from_row, db.execute(query.filter_by(kind=KINDS[Race]))), None)


def on_shards(count: int, ids: Sequence[int] | None) -> ColumnElement[bool]:
    """Discord's own rule for which shard serves a server."""
    return true() if ids is None else (events.c.guild_id // 2**22 % count).in_(ids)


def overdue(db: Connection, moment: float, mine: ColumnElement[bool]) -> list[int]:
    query = select(events.c.id).where(
        events.c.ended_at.is_(None), events.c.deadline <= moment, mine
    )
    return list(db.scalars(query))


def due(
    db: Connection,
    job: Job,
    moment: float,
    mine: ColumnElement[bool],
    limit: int,
    *,
    daily_posts: bool = False,
) -> list[int]:
    """Daily posts, or else all the others. Those that have waited longest first."""
    due_at = events.c.post_at if job is Job.POST else events.c.edit_at
    is_daily = events.c.kind == KINDS[DailyPost]
    query = select(events.c.id).where(due_at <= moment, is_daily if daily_posts else ~is_daily)
    return list(db.scalars(query.where(mine).order_by(due_at).limit(limit)))


def unsettled(db: Connection, **where: int) -> list[Event]:
    """Those that are open, or still have something to post."""
    # One search of an index for each case. Given them joined by OR, SQLite reads every event.
    ids = union_all(*(select(events.c.id).where(case) for case in _UNSETTLED_IF))
    query = select(events).where(events.c.id.in_(ids)).filter_by(**where)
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
    values["stale_ids"] = json.dumps(event.posting.stale_ids)
    if left := values.pop("left", None):
        values |= {"left_low": left.low, "left_high": left.high}
    return values | {"kind": KINDS[type(event)]}


def from_row(row: Any) -> Event:
    return _read(_RECORDS[row.kind], row)


def _read(record: type[T], row: Any) -> T:
    return record(**{each.name: _value(each, row) for each in fields(cast(Any, record))})


def _value(field: Field[Any], row: Any) -> object:
    match field.name:
        case "span":
            return Span(row.low, row.high)
        case "left":
            return Span(row.left_low, row.left_high)
        case "posting":
            return _read(Posting, row)
        case "stale_ids":
            return tuple(json.loads(row.stale_ids or "[]"))
        case "ending":
            return row.ending and Ending(row.ending)
        case name:  # SQLite's booleans are 0 and 1.
            stored = getattr(row, name)
            return field.type(stored) if field.type in (bool, Activity, TwistKind) else stored
