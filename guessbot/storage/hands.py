"""What each player holds in each channel: a game, or else a round or a race."""

from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, select

from guessbot.storage.prepared import Prepared, parameters
from guessbot.storage.tables import hands


class Hand(NamedTuple):
    game_id: int | None
    event_id: int | None
    touched_at: float


_WHOSE = ["channel_id", "player_id"]
_is_theirs = [hands.c[name] == bindparam(name) for name in _WHOSE]
_OF = Prepared(select(*hands.c[Hand._fields]).where(*_is_theirs))
_DROP = Prepared(delete(hands).where(*_is_theirs))
_TAKE = Prepared(
    lambda insert: (
        insert(hands)
        .values(parameters(*_WHOSE, *Hand._fields))
        .on_conflict_do_update(index_elements=_WHOSE, set_=parameters(*Hand._fields))
    )
)


def of(db: Connection, channel_id: int, player_id: int) -> Hand | None:
    return next(map(Hand._make, _OF.rows(db, channel_id=channel_id, player_id=player_id)), None)


def take(db: Connection, channel_id: int, player_id: int, hand: Hand) -> None:
    _TAKE.run(db, channel_id=channel_id, player_id=player_id, **hand._asdict())


def drop(db: Connection, channel_id: int, player_id: int) -> None:
    _DROP.run(db, channel_id=channel_id, player_id=player_id)


def drop_idle(db: Connection, channel_id: int, since: float, *, but_event: int) -> None:
    idle = (hands.c.touched_at <= since) & hands.c.event_id.is_distinct_from(but_event)
    db.execute(delete(hands).filter_by(channel_id=channel_id).where(idle))
