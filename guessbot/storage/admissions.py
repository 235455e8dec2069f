"""What a teacher has decided about one student: more time in a round, or none at all."""

from sqlalchemy import Connection, delete, select

from guessbot.storage.prepared import upsert
from guessbot.storage.tables import entrants, extensions, games, removals


def extension(db: Connection, event_id: int, player_id: int) -> float | None:
    """When it ends."""
    query = select(extensions.c.ends_at).filter_by(event_id=event_id, player_id=player_id)
    ends_at: float | None = db.scalar(query)
    return ends_at


def extended(db: Connection, player_id: int, now: float) -> set[int]:
    """The rounds in which they still have time."""
    query = select(extensions.c.event_id).filter_by(player_id=player_id)
    return set(db.scalars(query.where(extensions.c.ends_at >= now)))


def extend(db: Connection, event_id: int, player_id: int, ends_at: float) -> None:
    """This also takes a removal back."""
    who = {"event_id": event_id, "player_id": player_id}
    db.execute(delete(removals).filter_by(**who))
    row = upsert(db, extensions).values(**who, ends_at=ends_at)
    db.execute(row.on_conflict_do_update(index_elements=list(who), set_={"ends_at": ends_at}))


def removed(db: Connection, event_id: int) -> set[int]:
    return set(db.scalars(select(removals.c.player_id).filter_by(event_id=event_id)))


def remove(db: Connection, event_id: int, player_id: int) -> None:
    who = {"event_id": event_id, "player_id": player_id}
    for table in (games, entrants, extensions):
        db.execute(delete(table).filter_by(**who))
    db.execute(upsert(db, removals).values(who).on_conflict_do_nothing())
