"""Moving an installation from SQLite into an empty PostgreSQL database."""

from sqlalchemy import URL, Connection, Table, delete, func, insert, select, text

from guessbot.storage.admin.migrating import prepare
from guessbot.storage.admin.opening import UnusableDatabase, opened
from guessbot.storage.connecting import describe, transaction
from guessbot.storage.tables import events, games, metadata, shared_state

CHUNK = 5000


def copy_database(source: URL, target: URL) -> dict[str, int]:
    """Copy all or nothing, and return each table's checked count."""
    prepare(source)
    prepare(target)
    with (
        opened(source) as old_engine,
        transaction(old_engine, write=False) as old,
        opened(target) as new_engine,
        transaction(new_engine, write=True) as new,
    ):
        new.execute(delete(shared_state))  # Preparing has left one.
        if any(_count(new, table) for table in metadata.sorted_tables):
            raise UnusableDatabase(f"{describe(target)} is not empty, so nothing was copied.")
        counts = {table.name: _copy(old, new, table) for table in metadata.sorted_tables}
        for table in (events, games):
            _carry_next_id(old, new, table)
    return counts


def _copy(old: Connection, new: Connection, table: Table) -> int:
    for rows in old.execute(select(table)).mappings().partitions(CHUNK):
        new.execute(insert(table), [dict(row) for row in rows])
    had, has = _count(old, table), _count(new, table)
    if had != has:
        raise UnusableDatabase(f"{table.name} has {had} rows but its copy {has}. Nothing was kept.")
    return has


def _carry_next_id(old: Connection, new: Connection, table: Table) -> None:
    """Erased rows' ids stay used up, as buttons that name them may still be on screen."""
    last = old.scalar(text("SELECT seq FROM sqlite_sequence WHERE name = :t"), {"t": table.name})
    if last:
        new.execute(select(func.setval(func.pg_get_serial_sequence(table.name, "id"), last)))


def _count(db: Connection, table: Table) -> int:
    return db.execute(select(func.count()).select_from(table)).scalar_one()
