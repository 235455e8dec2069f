"""Listing and erasing a player's data, wherever the schema says that a person is held."""

from collections.abc import Iterable, Sequence
from math import inf
from typing import Any

from sqlalchemy import (
    Column,
    ColumnElement,
    Connection,
    Table,
    and_,
    delete,
    select,
    text,
    true,
    update,
)

from guessbot.storage import events as stored
from guessbot.storage.records import Event
from guessbot.storage.tables import OnDelete, Person, entrants, events, games, metadata

PEOPLE: dict[Column[Any], Person] = {
    column: column.info["person"]
    for table in metadata.sorted_tables
    for column in table.c
    if "person" in column.info
}


def rows_about(db: Connection, player_id: int) -> dict[str, Iterable[dict[str, Any]]]:
    """All but their games, whose secrets must be sifted first."""
    found: dict[str, Iterable[dict[str, Any]]] = {}
    for column, person in PEOPLE.items():
        if (table := column.table) is not games:
            shown = dict.fromkeys([*table.info.get("exported", table.c.keys()), *person.names])
            query = select(*(table.c[name] for name in shown)).where(column == player_id)
            found[person.export_as] = map(dict, db.execute(query).mappings())
    return found


def unsettled_events_of(db: Connection, player_id: int) -> list[Event]:
    """Those that they have entered or started, or are challenged to."""
    named = (events.c.starter_id == player_id) | (events.c.opponent_id == player_id)
    entered = select(entrants.c.event_id).where(entrants.c.player_id == player_id)
    query = select(events).where(events.c.id.in_(entered) | named, stored.UNSETTLED)
    return list(map(stored.from_row, db.execute(query)))


def erase_later(db: Connection, game_id: int, moment: float) -> None:
    db.execute(update(games).filter_by(id=game_id).values(erase_at=moment, streak=0))


def erase_due(db: Connection, now: float) -> None:
    db.execute(delete(games).where(games.c.erase_at <= now))


def erase(db: Connection, player_id: int, *, later: Sequence[int]) -> None:
    """Erase a player, but for games with a time of their own, and the events in `later`."""
    for column in PEOPLE:
        event_id = event_of(column.table)
        now: ColumnElement[bool]
        now = true() if event_id is None else event_id.is_(None) | event_id.not_in(later)
        if column.table is games:
            now &= games.c.erase_at.is_(None)
        elif column is events.c.starter_id:
            now = ~events.c.erase_starter
        _erase(db, column, player_id, now)
    db.execute(update(entrants).filter_by(player_id=player_id).values(erase_at_end=True))


def erase_those_waiting(db: Connection, event_id: int) -> None:
    _erase_entrants(db, (entrants.c.event_id == event_id) & entrants.c.erase_at_end)


def erase_stragglers(db: Connection, now: float, cutoff: float) -> None:
    """Those whom no end will erase: their event was abandoned, or is an endless race."""
    endless = events.c.ended_at.is_(None) & (events.c.deadline == inf)
    cooled_down = entrants.c.guessed_at + events.c.cooldown <= now
    waiting = text("erase_at_end")  # Worded as in its index, or SQLite would not use that.
    _erase_entrants(db, and_(waiting, ~stored.UNSETTLED | (endless & cooled_down)))
    _erase_entrants(db, endless & (entrants.c.guessed_at < cutoff))


def _erase_entrants(db: Connection, which: ColumnElement[bool]) -> None:
    found = select(entrants.c.event_id, entrants.c.player_id).join(events).where(which)
    for event_id, player_id in db.execute(found).all():
        for column in PEOPLE:
            if (of_event := event_of(column.table)) is not None:
                _erase(db, column, player_id, of_event == event_id)


def event_of(table: Table) -> Column[Any] | None:
    """The column that says which event a row belongs to."""
    return events.c.id if table is events else table.c.get("event_id")


def _erase(db: Connection, column: Column[Any], player_id: int, which: ColumnElement[bool]) -> None:
    person, theirs = PEOPLE[column], (column == player_id) & which
    if column.table is entrants:
        entered = events.c.id.in_(select(entrants.c.event_id).where(theirs))
        db.execute(update(events).where(entered).values(erased=events.c.erased + 1))
    match person.on_delete:
        case OnDelete.KEEP:
            pass
        case OnDelete.ERASE_ROW:
            db.execute(delete(column.table).where(theirs))
        case OnDelete.CLEAR:
            nobody = dict.fromkeys([column.name, *person.names])
            db.execute(update(column.table).where(theirs).values(nobody))
