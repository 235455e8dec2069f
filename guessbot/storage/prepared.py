"""Statements on a guess's path, compiled once and run on the driver's own cursor.

Through SQLAlchemy's `execute`, they cost more CPU than all the rest of a guess. They get no type
conversion, so SQLite's booleans come back as 0 and 1.
"""

from collections import namedtuple
from collections.abc import Callable
from typing import Any

from sqlalchemy import ClauseElement, Connection, Table, bindparam
from sqlalchemy.dialects import postgresql, sqlite

Upsert = postgresql.Insert | sqlite.Insert
Insert = Callable[[Table], Upsert]

# ON CONFLICT reads the same in both databases, but each has its own builder for it.
_INSERTS: dict[str, Insert] = {"sqlite": sqlite.insert, "postgresql": postgresql.insert}


def upsert(db: Connection, table: Table) -> Upsert:
    return _INSERTS[db.dialect.name](table)


def put(db: Connection, table: Table, /, **row: Any) -> None:
    """Add the row, or give these values to the one with its key."""
    new = upsert(db, table).values(row)
    db.execute(new.on_conflict_do_update(index_elements=table.primary_key, set_=row))


def putting(table: Table) -> "Prepared":
    """The same for a whole row, prepared."""
    row, key = parameters(*table.c.keys()), table.primary_key
    return Prepared(
        lambda new: new(table).values(row).on_conflict_do_update(index_elements=key, set_=row)
    )


def parameters(*names: str) -> dict[str, Any]:
    return {name: bindparam(name) for name in names}


class Prepared:
    """Give it a statement, or a function that builds one with the database's own `insert`."""

    def __init__(self, statement: ClauseElement | Callable[[Insert], ClauseElement]) -> None:
        self._statement = statement
        self._compiled: dict[str, tuple[str, dict[str, Any]]] = {}
        self._row: Any = None

    def rows(self, db: Connection, /, **values: Any) -> list[Any]:
        cursor = self._execute(db, values)
        rows = cursor.fetchall()
        if rows and self._row is None:
            self._row = namedtuple("Row", [column[0] for column in cursor.description])  # type: ignore[misc]
        return [self._row._make(row) for row in rows]

    def run(self, db: Connection, /, **values: Any) -> int:
        """Returns how many rows changed."""
        return int(self._execute(db, values).rowcount)

    def _execute(self, db: Connection, values: dict[str, Any]) -> Any:
        sql, constants = self._compiled.get(db.dialect.name) or self._compile(db)
        driver: Any = db.connection.dbapi_connection
        return driver.execute(sql, constants | values)

    def _compile(self, db: Connection) -> tuple[str, dict[str, Any]]:
        statement = self._statement
        if not isinstance(statement, ClauseElement):
            statement = statement(_INSERTS[db.dialect.name])
        compiled = statement.compile(dialect=db.dialect)
        constants = {k: v for k, v in (compiled.params or {}).items() if v is not None}
        self._compiled[db.dialect.name] = str(compiled), constants
        return self._compiled[db.dialect.name]
