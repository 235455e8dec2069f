"""Storing who takes part in an event."""

from dataclasses import asdict

from sqlalchemy import Connection, bindparam, func, select, update

from guessbot.storage.events import rounds_in
from guessbot.storage.prepared import Prepared, parameters
from guessbot.storage.records import Entrant, PassedOver, Round
from guessbot.storage.tables import entrants

_COLUMNS = parameters(*entrants.c.keys())
_is_of_event = entrants.c.event_id == bindparam("event_id")
_is_player = entrants.c.player_id == bindparam("player_id")

_FIND = Prepared(select(entrants).where(_is_of_event, _is_player))
_SAVE = Prepared(
    lambda insert: (
        insert(entrants)
        .values(_COLUMNS)
        .on_conflict_do_update(index_elements=["event_id", "player_id"], set_=_COLUMNS)
    )
)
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
    """Each student of its channel's earlier rounds once, under their latest name."""
    earlier = [each.id for each in rounds_in(db, round.channel_id) if each.id < round.id]
    of_those = entrants.c.event_id.in_(earlier)
    rows = db.execute(
        select(entrants).where(of_those, ~entrants.c.removed).order_by(entrants.c.joined_at)
    )
    return list({row.player_id: Entrant(**row._asdict()) for row in rows}.values())
