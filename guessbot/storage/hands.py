"""What each player holds in each channel: a game, or else a round, a race or a duel."""

from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, select

from guessbot.storage.games import from_row
from guessbot.storage.prepared import Prepared, putting
from guessbot.storage.records import Game
from guessbot.storage.tables import games, hands


class Hand(NamedTuple):
    game: Game | None
    event_id: int | None
    touched_at: float


_is_theirs = [hands.c[name] == bindparam(name) for name in ("channel_id", "player_id")]
_OF = Prepared(
    select(games, hands.c.event_id.label("held_event"), hands.c.touched_at.label("held_at"))
    .select_from(hands.outerjoin(games, games.c.id == hands.c.game_id))
    .where(*_is_theirs)
)
_DROP = Prepared(delete(hands).where(*_is_theirs))
_TAKE = putting(hands)


def of(db: Connection, channel_id: int, player_id: int) -> Hand | None:
    for row in _OF.rows(db, channel_id=channel_id, player_id=player_id):
        game = from_row(row, in_hand=True) if row.id else None
        return Hand(game, row.held_event, row.held_at)
    return None


def take(db: Connection, channel_id: int, player_id: int, hand: Hand) -> None:
    game, event_id, touched_at = hand
    _TAKE.run(
        db,
        channel_id=channel_id,
        player_id=player_id,
        game_id=game.id if game else None,
        event_id=event_id,
        touched_at=touched_at,
    )


def drop(db: Connection, channel_id: int, player_id: int) -> None:
    _DROP.run(db, channel_id=channel_id, player_id=player_id)
