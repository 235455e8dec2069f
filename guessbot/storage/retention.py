"""Erasing what has outlived its time. A player's progress outlasts the retention time."""

from sqlalchemy import (
    Connection,
    bindparam,
    delete,
    exists,
    func,
    select,
    tuple_,
    union_all,
    update,
)

from guessbot.engine.daily import DAY, LAST_CALL, STREAK_SURVIVES, day_of
from guessbot.storage import events as stored
from guessbot.storage import shared_state
from guessbot.storage.records import Period
from guessbot.storage.tables import (
    best_streaks,
    entrants,
    events,
    extensions,
    games,
    levels,
    metadata,
    strikes,
    totals,
)

YEAR = 365 * DAY
OVERLAP = 60  # A move is stored a little after it is made.
RENEW_AFTER = 3600  # Or a busy player's rows would be rewritten at every look.
LASTING = (levels, best_streaks, strikes)  # Until a year after their player last played.


def erase_old(db: Connection, now: float, seconds: float, limit: int) -> bool:
    """Erase some of it. True if there may be more."""
    _renew_progress(db, now)
    counts = []
    for table in metadata.sorted_tables:
        if aged_by := table.info.get("aged_by"):
            kept_for = max(seconds, YEAR) if table in (*LASTING, totals) else seconds
            old = table.c[aged_by] < now - kept_for
            if "event_id" in table.c:
                old &= table.c.event_id.is_(None)  # The others go with their event.
            if "day" in table.c:  # The next day's streak and post build on a day's puzzle.
                old &= func.coalesce(table.c.day, 0) < day_of(now - LAST_CALL) - 1 - STREAK_SURVIVES
            if table is strikes:  # Or what it hides would come back.
                same = (totals.c[name] == strikes.c[name] for name in ("guild_id", "player_id"))
                old &= ~exists().where(*same)
            some = select(*table.primary_key).where(old).limit(limit)
            erased = db.execute(delete(table).where(tuple_(*table.primary_key).in_(some)))
            counts.append(erased.rowcount)
    # Few at a time, as each may bring 5,000 games with it.
    extended = exists().where(
        extensions.c.event_id == events.c.id, extensions.c.ends_at > now - seconds
    )
    ended = select(events.c.id).where(events.c.ended_at < now - seconds, ~extended)
    old_events = list(db.scalars(ended.limit(5)))
    stored.erase(db, old_events)
    return bool(old_events) or limit in counts


def _renew_progress(db: Connection, now: float) -> None:
    """Any play since the last look starts its player's year afresh. So no move pays for this."""
    since = float(shared_state.read(db, "renewed") or 0) - OVERLAP
    shared_state.write(db, "renewed", str(now))
    alone = select(games.c.player_id, games.c.touched_at).filter_by(event_id=None)
    entries = select(entrants.c.player_id, entrants.c.joined_at).join(events)
    player, moment = (
        union_all(
            alone.where(games.c.ended_at.is_(None), games.c.touched_at > since),
            alone.where(games.c.ended_at > since),
            entries.where(events.c.ended_at.is_(None), entrants.c.joined_at > since),
            entries.where(events.c.ended_at > since),
        )
        .subquery()
        .c
    )
    latest = db.execute(select(player, func.max(moment)).group_by(player))
    if played := [{"player": who, "moment": when} for who, when in latest]:
        for rows in (*map(update, LASTING), update(totals).filter_by(period=Period.ALL.value)):
            stale = rows.table.c.touched_at + RENEW_AFTER < bindparam("moment")
            theirs = rows.filter_by(player_id=bindparam("player")).where(stale)
            db.execute(theirs.values(touched_at=bindparam("moment")), played)
