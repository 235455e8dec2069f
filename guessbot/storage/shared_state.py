"""Named values and leases, through which processes that share a database take turns."""

from secrets import token_hex
from typing import NamedTuple

from sqlalchemy import Connection, MetaData, delete, func, insert, inspect, select

from guessbot.storage import prepared
from guessbot.storage.prepared import upsert
from guessbot.storage.tables import shared_state

COPIED_AT = "copied_at"
# Only columns that every revision has.
LAST_MOVE = """SELECT max(at) FROM (
    SELECT max(touched_at) AS at FROM games UNION ALL SELECT max(guessed_at) FROM entrants
) AS moves"""


def read(db: Connection, name: str) -> str | None:
    value: str | None = db.scalar(select(shared_state.c.value).where(shared_state.c.name == name))
    return value


def write(db: Connection, name: str, value: str) -> None:
    """Set a value, which also ends any lease on its name."""
    prepared.put(db, shared_state, name=name, value=value, held_until=None)


def lease(db: Connection, name: str, now: float, seconds: float) -> bool:
    """Take a name for a while, unless somebody else has it."""
    statement = upsert(db, shared_state).values(name=name, held_until=now + seconds)
    taken = statement.on_conflict_do_update(
        index_elements=["name"],
        set_={"held_until": now + seconds},
        where=func.coalesce(shared_state.c.held_until, 0) <= now,
    )
    return db.scalar(taken.returning(shared_state.c.name)) is not None


class Ration(NamedTuple):
    """So many of something at once, and after those one every so many seconds."""

    name: str
    at_once: int
    every: float

    def wait(self, db: Connection, now: float) -> float:
        """How long until one may be taken."""
        return max(0, self._whole_at(db, now) - now - (self.at_once - 1) * self.every)

    def take(self, db: Connection, now: float) -> None:
        write(db, self.name, str(self._whole_at(db, now) + self.every))

    def _whole_at(self, db: Connection, now: float) -> float:
        return max(now, float(read(db, self.name) or 0))


def probe(db: Connection) -> None:
    """A real write, to learn whether writing works."""
    write(db, "probe", token_hex(4))


def last_move_in(db: Connection) -> float | None:
    moment: float | None = db.exec_driver_sql(LAST_MOVE).scalar()
    return moment


def mark_as_copy(db: Connection, made_at: float) -> None:
    """A copy of a copy keeps the earlier time. Neither is ever before the last move."""
    # A backup is not migrated, and the first migration calls this table "notes".
    name = "notes" if inspect(db).has_table("notes") else shared_state.name
    table = shared_state.to_metadata(MetaData(), name=name)
    earlier = db.scalar(delete(table).filter_by(name=COPIED_AT).returning(table.c.value))
    moment = max(float(earlier or made_at), last_move_in(db) or 0)
    db.execute(insert(table).values(name=COPIED_AT, value=str(moment)))


def copied_at(db: Connection) -> float | None:
    """When this database was copied, if it is a restored copy: all play since then is lost."""
    value = read(db, COPIED_AT)
    return None if value is None else float(value)


def clear_copied_at(db: Connection) -> None:
    db.execute(delete(shared_state).where(shared_state.c.name == COPIED_AT))
