"""What a teacher has decided about one student: more time in a round, or none at all."""

from sqlalchemy import Connection, delete, select

from guessbot.storage.prepared import upsert
from guessbot.storage.records import Entrant
from guessbot.storage.tables import entrants, extensions, games, programs


def extension(db: Connection, event_id: int, player_id: int) -> float | None:
    """When it ends."""
    query = select(extensions.c.ends_at).filter_by(event_id=event_id, player_id=player_id)
    ends_at: float | None = db.scalar(query)
    return ends_at


def with_time(db: Connection, event_id: int, now: float) -> set[int]:
    """The students whose own time has not run out."""
    query = select(extensions.c.player_id).filter_by(event_id=event_id)
    return set(db.scalars(query.where(extensions.c.ends_at >= now)))


def extended(db: Connection, player_id: int, now: float) -> set[int]:
    """The rounds in which they still have time."""
    query = select(extensions.c.event_id).filter_by(player_id=player_id)
    return set(db.scalars(query.where(extensions.c.ends_at >= now)))


def extend(db: Connection, event_id: int, player_id: int, ends_at: float) -> None:
    """This also takes a removal back."""
    who = {"event_id": event_id, "player_id": player_id}
    db.execute(delete(entrants).filter_by(**who, removed=True))
    row = upsert(db, extensions).values(**who, ends_at=ends_at)
    db.execute(row.on_conflict_do_update(index_elements=list(who), set_={"ends_at": ends_at}))


def removed(db: Connection, event_id: int) -> list[Entrant]:
    query = select(entrants).filter_by(event_id=event_id, removed=True)
    return [Entrant(**row._asdict()) for row in db.execute(query)]


def erase_work(db: Connection, student: Entrant) -> None:
    for table in (games, programs, extensions):
        db.execute(delete(table).filter_by(event_id=student.event_id, player_id=student.player_id))
