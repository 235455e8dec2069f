"""Moving a restored copy's ids and versions past any that were handed out after it was made.

Nothing records those. But ids rise by less than one a millisecond, and a game's version by less
than one a second, so the time itself is ahead of them, even after an earlier restore.
"""

from sqlalchemy import Connection, func, select, text, update

from guessbot.storage.tables import events, games

EPOCH = 1_735_689_600  # 2025, so that ids fit in buttons, and versions in 32 bits until 2093.


def fresh_version(now: float) -> int:
    return int(now - EPOCH)


def skip_ahead(db: Connection, now: float) -> None:
    for table in (events, games):
        _skip_ids(db, table.name, int((now - EPOCH) * 1000))
    behind = update(games).filter_by(ended_at=None).where(games.c.version < fresh_version(now))
    db.execute(behind.values(version=fresh_version(now)))


def _skip_ids(db: Connection, table: str, last: int) -> None:
    if db.dialect.name == "postgresql":
        sequence = func.pg_get_serial_sequence(table, "id")
        db.execute(select(func.setval(sequence, func.greatest(func.nextval(sequence), last))))
        return
    # A table that never had a row has none here either.
    forget = text("DELETE FROM sqlite_sequence WHERE name = :table RETURNING seq")
    last = max([last, *db.scalars(forget, {"table": table})])
    note = text("INSERT INTO sqlite_sequence (name, seq) VALUES (:table, :last)")
    db.execute(note, {"table": table, "last": last})
