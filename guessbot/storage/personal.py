"""Listing and erasing a player's data, wherever the schema says that a person is held."""

from collections.abc import Iterable
from math import inf
from typing import Any

from sqlalchemy import (
    Column,
    ColumnElement,
    Connection,
    Table,
    delete,
    select,
    update,
)

from guessbot.storage import events as stored
from guessbot.storage.records import Event
from guessbot.storage.tables import OnDelete, Person, entrants, events, extensions, games, metadata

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


def events_of(db: Connection, player_id: int, since: float) -> list[Event]:
    """Those that they are part of, and that have been open to them since then."""
    named = (events.c.starter_id == player_id) | (events.c.opponent_id == player_id)
    entered = select(entrants.c.event_id).filter_by(player_id=player_id)
    extended = select(extensions.c.event_id).filter_by(player_id=player_id)
    is_extended = events.c.id.in_(extended.where(extensions.c.ends_at > since))
    is_recent = is_extended | (events.c.ended_at > since) | events.c.ended_at.is_(None)
    query = select(events).where(events.c.id.in_(entered) | named, is_recent).order_by(events.c.id)
    return list(map(stored.from_row, db.execute(query)))


def erase(db: Connection, player_id: int) -> None:
    for column in PEOPLE:
        _erase(db, column, column == player_id)


def erase_idle_racers(db: Connection, cutoff: float) -> None:
    """An endless race that nobody wins would keep them for ever."""
    endless = events.c.ended_at.is_(None) & (events.c.deadline == inf)
    idle = select(entrants.c.event_id, entrants.c.player_id).join(events)
    for event_id, player_id in db.execute(
        idle.where(endless, entrants.c.guessed_at < cutoff)
    ).all():
        for column in PEOPLE:
            if (of_event := event_of(column.table)) is not None:
                _erase(db, column, (column == player_id) & (of_event == event_id))


def event_of(table: Table) -> Column[Any] | None:
    """The column that says which event a row belongs to."""
    return events.c.id if table is events else table.c.get("event_id")


def _erase(db: Connection, column: Column[Any], theirs: ColumnElement[bool]) -> None:
    person = PEOPLE[column]
    match person.on_delete:
        case OnDelete.KEEP:
            pass
        case OnDelete.ERASE_ROW:
            db.execute(delete(column.table).where(theirs))
        case OnDelete.CLEAR:
            nobody = dict.fromkeys([column.name, *person.names])
            db.execute(update(column.table).where(theirs).values(nobody))
