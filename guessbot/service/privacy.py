"""A player's right to see and to erase what is stored about them."""

import json
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import Connection

from guessbot.engine.thinking import Thinking
from guessbot.service.actor import Actor
from guessbot.storage import games, personal
from guessbot.storage.records import Game


def export(db: Connection, actor: Actor) -> bytes:
    tables = personal.rows_about(db, actor.id)
    tables["games"] = [_game(game) for game in games.of_player(db, actor.id)]
    data = {name: [_readable(row) for row in rows] for name, rows in tables.items()}
    return json.dumps({"player_id": str(actor.id), **data}, ensure_ascii=False, indent=1).encode()


def erase(db: Connection, actor: Actor) -> float | None:
    """Erase a player. If a class round must end first, returns when the last one does.

    Erasing their games in such a round now would give them a second attempt at it.
    """
    rounds = personal.open_rounds_of(db, actor.id)
    personal.erase(db, actor.id, actor.now, later=list(rounds))
    return max(rounds.values(), default=None)


def _game(game: Game) -> dict[str, Any]:
    play = game.play
    row = {
        "id": game.id,
        "kind": game.kind,
        "guild_id": game.guild_id,
        "channel_id": game.channel_id,
        "event_id": game.event_id,
        "low": play.span.low,
        "high": play.span.high,
        "moves": play.moves,
        "status": game.status,
        "public": game.public,
        "ranked": game.ranked,
        "started_at": game.started_at,
        "touched_at": game.touched_at,
        "ended_at": game.ended_at,
    }
    if game.over and not isinstance(play, Thinking):
        return row | {"secret": play.secret, "salt": game.salt}
    return row


def _readable(row: dict[str, Any]) -> dict[str, Any]:
    """Times as dates, and Discord's ids as text, since many JSON readers round long numbers."""
    readable = dict(row)
    for name, value in row.items():
        if value is not None and name.endswith("_at"):
            readable[name] = datetime.fromtimestamp(value, UTC).isoformat(timespec="seconds")
        elif value is not None and name in ("player_id", "guild_id", "channel_id"):
            readable[name] = str(value)
    return readable
