"""Who takes part in an event, and what a teacher has decided about them."""

from dataclasses import asdict

from sqlalchemy import Connection, bindparam, delete, func, select, update

from guessbot.storage.events import rounds_of_class
from guessbot.storage.prepared import Prepared, parameters, put, putting
from guessbot.storage.records import Entrant, PassedOver, Round
from guessbot.storage.tables import entrants, extensions, games, programs

_is_of_event = entrants.c.event_id == bindparam("event_id")
_is_player = entrants.c.player_id == bindparam("player_id")

_FIND = Prepared(select(entrants).where(_is_of_event, _is_player))
_SAVE = putting(entrants)
_SET_PLACE = Prepared(update(entrants).where(_is_of_event, _is_player).values(parameters("place")))
_COUNT = Prepared(select(func.count().label("n")).where(_is_of_event, ~entrants.c.removed))


def find(db: Connection, event_id: int, player_id: int) -> Entrant | None:
    rows = _FIND.rows(db, event_id=event_id, player_id=player_id)
    return Entrant(**rows[0]._asdict()) if rows else None


def of_event(db: Connection, event_id: int, limit: int | None = None) -> list[Entrant]:
    """In order of joining."""
    query = select(entrants).filter_by(event_id=event_id, removed=False)
    query = query.order_by(entrants.c.joined_at, entrants.c.player_id).limit(limit)
    return [Entrant(**row._asdict()) for row in db.execute(query)]


def count(db: Connection, event_id: int) -> int:
    return int(_COUNT.rows(db, event_id=event_id)[0].n)


def count_finished(db: Connection, event_id: int) -> int:
    query = select(func.count()).where(entrants.c.event_id == event_id, entrants.c.finished)
    return db.execute(query).scalar_one()


def count_passed_over(db: Connection, event_id: int) -> int:
    query = select(func.count(entrants.c.passed_over)).where(entrants.c.event_id == event_id)
    return db.execute(query).scalar_one()


def pass_over(db: Connection, event_id: int, player_id: int, why: PassedOver) -> None:
    theirs = update(entrants).filter_by(event_id=event_id, player_id=player_id)
    db.execute(theirs.values(passed_over=why.value))


def save(db: Connection, entrant: Entrant) -> None:
    _SAVE.run(db, **asdict(entrant))


def set_place(db: Connection, event_id: int, player_id: int, place: int | None) -> None:
    _SET_PLACE.run(db, event_id=event_id, player_id=player_id, place=place)


def of_earlier_rounds(db: Connection, round: Round) -> list[Entrant]:
    """Each student of its class's earlier rounds once, under their latest name."""
    earlier = [
        r.id for r in rounds_of_class(db, round.class_id, round.channel_id) if r.id < round.id
    ]
    of_those = entrants.c.event_id.in_(earlier)
    rows = db.execute(
        select(entrants).where(of_those, ~entrants.c.removed).order_by(entrants.c.joined_at)
    )
    return list({row.player_id: Entrant(**row._asdict()) for row in rows}.values())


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
    put(db, extensions, **who, ends_at=ends_at)


def removed(db: Connection, event_id: int) -> list[Entrant]:
    query = select(entrants).filter_by(event_id=event_id, removed=True)
    return [Entrant(**row._asdict()) for row in db.execute(query)]


def erase_work(db: Connection, student: Entrant) -> None:
    for table in (games, programs, extensions):
        db.execute(delete(table).filter_by(event_id=student.event_id, player_id=student.player_id))
