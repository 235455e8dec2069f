"""The numbers that a race or a giveaway has seen."""

from sqlalchemy import Connection, bindparam, insert, select

from guessbot.engine.contests import Ticket
from guessbot.storage.prepared import Prepared, parameters
from guessbot.storage.tables import contest_guesses

_c = contest_guesses.c
_TRIED = Prepared(
    select(_c.number).where(_c.event_id == bindparam("event_id"), _c.number == bindparam("number"))
)
_ADD = Prepared(insert(contest_guesses).values(parameters(*_c.keys())))


def was_tried(db: Connection, event_id: int, number: int) -> bool:
    return bool(_TRIED.rows(db, event_id=event_id, number=number))


def add(db: Connection, event_id: int, ticket: Ticket) -> None:
    _ADD.run(db, event_id=event_id, **ticket._asdict())


def of_player(db: Connection, event_id: int, player_id: int) -> list[int]:
    query = select(_c.number).filter_by(event_id=event_id, player_id=player_id)
    return list(db.scalars(query.order_by(_c.nth)))


def latest(db: Connection, event_id: int, limit: int) -> list[int]:
    """Oldest first."""
    query = select(_c.number).filter_by(event_id=event_id).order_by(_c.nth.desc())
    return list(db.scalars(query.limit(limit)))[::-1]


def around(db: Connection, event_id: int, number: int, limit: int) -> list[Ticket]:
    """The nearest on each side, of players who have not deleted their data."""
    tickets = select(_c.nth, _c.number, _c.player_id).filter_by(event_id=event_id).limit(limit)
    tickets = tickets.where(_c.player_id.is_not(None))
    below = tickets.where(_c.number <= number).order_by(_c.number.desc(), _c.nth)
    above = tickets.where(_c.number > number).order_by(_c.number, _c.nth)
    return [Ticket._make(row) for side in (below, above) for row in db.execute(side)]
