"""Every place that holds a player's data: listing it, and erasing it."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import ColumnElement, Connection, Select, Table, delete, select, tuple_, update

from guessbot.storage.events import erase as erase_events
from guessbot.storage.events import from_row, redraw_open
from guessbot.storage.records import Event
from guessbot.storage.tables import (
    entrants,
    events,
    games,
    languages,
    race_guesses,
    receipts,
    totals,
)

_NO_WINNER = {"winner_id": None, "winner_name": None}


def rows_about(db: Connection, player_id: int) -> dict[str, list[dict[str, Any]]]:
    """All but their games. An event's secret is no player's data, so it is not here."""
    event = select(events.c.id, events.c.kind, events.c.guild_id, events.c.channel_id)
    queries: dict[str, Select[*tuple[Any, ...]]] = {
        "entries": select(entrants).where(entrants.c.player_id == player_id),
        "race_guesses": select(race_guesses).where(race_guesses.c.player_id == player_id),
        "races_won": event.add_columns(events.c.winner_name).where(events.c.winner_id == player_id),
        "events_started": event.where(events.c.starter_id == player_id),
        "leaderboard_totals": select(totals).where(totals.c.player_id == player_id),
        "language": select(languages).where(languages.c.player_id == player_id),
    }
    return {name: [dict(row) for row in db.execute(q).mappings()] for name, q in queries.items()}


def open_events_of(db: Connection, player_id: int) -> list[Event]:
    query = select(events).join(entrants).where(entrants.c.player_id == player_id)
    return list(map(from_row, db.execute(query.where(events.c.ended_at.is_(None)))))


def erase(db: Connection, player_id: int, now: float, *, later: Sequence[int]) -> None:
    """Erase a player, except from the events in `later`, which do so when they end."""
    entered = select(entrants.c.event_id).where(entrants.c.player_id == player_id)
    redraw_open(db, now, events.c.id.in_(entered))
    for table in (games, entrants):
        spared = table.c.event_id.is_not(None) & table.c.event_id.in_(later)
        db.execute(delete(table).where(table.c.player_id == player_id, ~spared))
    for table in (totals, languages):
        db.execute(delete(table).where(table.c.player_id == player_id))
    db.execute(update(entrants).filter_by(player_id=player_id).values(erase_at_end=True))
    # Other people's races and rounds go on, without the name.
    db.execute(update(race_guesses).filter_by(player_id=player_id).values(player_id=None))
    db.execute(update(events).filter_by(starter_id=player_id).values(starter_id=None))
    db.execute(update(events).filter_by(winner_id=player_id).values(_NO_WINNER))


def erase_those_waiting(db: Connection, event_id: int) -> None:
    waiting = (entrants.c.event_id == event_id) & entrants.c.erase_at_end
    for player_id in db.scalars(
        delete(entrants).where(waiting).returning(entrants.c.player_id)
    ).all():
        theirs = {"event_id": event_id, "player_id": player_id}
        db.execute(delete(games).filter_by(**theirs))
        db.execute(update(race_guesses).filter_by(**theirs).values(player_id=None))
        db.execute(update(events).filter_by(id=event_id, winner_id=player_id).values(_NO_WINNER))


def erase_older_than(db: Connection, cutoff: float, limit: int) -> bool:
    """Erase some of what has outlived its time. True if there may be more."""
    old_games = games.c.event_id.is_(None) & (games.c.ended_at < cutoff)
    counts = [
        _delete_some(db, games, old_games, limit),
        _delete_some(db, totals, totals.c.touched_at < cutoff, limit),
        _delete_some(db, languages, languages.c.touched_at < cutoff, limit),
    ]
    # Few at a time, as each may bring 5,000 games with it.
    old_events = list(db.scalars(select(events.c.id).where(events.c.ended_at < cutoff).limit(5)))
    erase_events(db, old_events)
    return bool(old_events) or limit in counts


def erase_receipts(db: Connection, cutoff: float) -> None:
    db.execute(delete(receipts).where(receipts.c.sent_at < cutoff))


def _delete_some(db: Connection, table: Table, which: ColumnElement[bool], limit: int) -> int:
    some = select(*table.primary_key).where(which).limit(limit)
    return db.execute(delete(table).where(tuple_(*table.primary_key).in_(some))).rowcount
