"""Running the migrations, so that rebuilding a table loses nothing.

SQLite changes most things about a table by building a new one and dropping the old. That trips the
foreign keys that point at it, forgets AUTOINCREMENT and WITHOUT ROWID, and forgets which ids are
used up. An id that came back would let an old button reach a new game.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from alembic import command
from alembic.config import Config
from sqlalchemy import Connection, Table, event
from sqlalchemy.exc import DBAPIError

from guessbot.storage.admin.opening import UnfitDatabase

REBUILT = "_alembic_tmp_"  # What Alembic calls a table while it rebuilds it.


def upgrade(db: Connection, migrations: Path) -> None:
    """On SQLite, foreign keys must be off, which can only be set before the transaction."""
    config = Config(attributes={"connection": db})
    config.set_main_option("script_location", str(migrations).replace("%", "%%"))
    if db.dialect.name != "sqlite":
        command.upgrade(config, "head")
        return
    try:
        with _ids_kept(db):
            command.upgrade(config, "head")
    except DBAPIError as error:
        raise _first_failure(error) from None
    if broken := db.exec_driver_sql("PRAGMA foreign_key_check").first():
        raise UnfitDatabase(
            f"The database was not migrated: a row of {broken.table} points at no row of "
            f"{broken.parent}."
        )


def _first_failure(error: DBAPIError) -> DBAPIError:
    """A full disk rolls all back, and then Alembic fails to drop the table that it was building."""
    first = error.orig.__context__ if error.orig else None
    return first if isinstance(first, DBAPIError) else error


@contextmanager
def _ids_kept(db: Connection) -> Iterator[None]:
    last_ids: dict[str, int] = {}

    def carry_over(table: Table, *_arguments: object, **_options: object) -> None:
        name = table.name.removeprefix(REBUILT)
        if name == table.name:
            return
        definition, options = _definition(db, name), table.dialect_options["sqlite"]
        options["with_rowid"] = "WITHOUT ROWID" not in definition
        options["autoincrement"] = "AUTOINCREMENT" in definition
        if options["autoincrement"]:
            last = db.exec_driver_sql("SELECT seq FROM sqlite_sequence WHERE name = ?", (name,))
            last_ids[name] = max(last.scalar() or 0, last_ids.get(name, 0))

    event.listen(Table, "before_create", carry_over)
    try:
        yield
    finally:
        event.remove(Table, "before_create", carry_over)
    for name, last in last_ids.items():
        db.exec_driver_sql(
            "UPDATE sqlite_sequence SET seq = max(seq, ?) WHERE name = ?", (last, name)
        )


def _definition(db: Connection, table: str) -> str:
    found = db.exec_driver_sql("SELECT sql FROM sqlite_master WHERE name = ?", (table,))
    return str(found.scalar_one())
