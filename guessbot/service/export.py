"""All that is stored about a player, as a file for them."""

import json
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import Connection

from guessbot.engine.daily import DAY
from guessbot.engine.plays import twist_of
from guessbot.engine.thinking import Thinking
from guessbot.service.actor import Actor
from guessbot.storage import games, personal
from guessbot.storage.records import Game
from guessbot.storage.totals import MILLION

_NOT_SHOWN = ("play", "player_id", "version", "in_hand")  # The play holds the secret.


def export_of(db: Connection, actor: Actor) -> Iterator[bytes]:
    """JSON in pieces, a line for each row. It reads as it goes, so it needs `db` until done."""
    tables = personal.rows_about(db, actor.id)
    tables["games"] = map(_game, games.of_player(db, actor.id))
    won = list(tables.pop("races_won"))
    for kind in ("race", "giveaway", "duel"):
        tables[f"{kind}s_won"] = [row for row in won if row["kind"] == kind]
    yield f'{{\n "player_id": "{actor.id}"'.encode()
    for name, rows in tables.items():
        yield f',\n "{name}": ['.encode()
        for nth, row in enumerate(rows):
            text = json.dumps(_readable(row), ensure_ascii=False)
            yield f"{',' if nth else ''}\n  {text}".encode()
        yield b"\n ]"
    yield b"\n}\n"


def _game(game: Game) -> dict[str, Any]:
    play = game.play
    row = {name: value for name, value in game._asdict().items() if name not in _NOT_SHOWN}
    row |= {"low": play.span.low, "high": play.span.high, "moves": play.moves}
    row["twist"] = twist_of(play)._asdict()
    if game.over and not isinstance(play, Thinking):
        return row | {"secret": play.secret}
    return row


def _readable(row: dict[str, Any]) -> dict[str, Any]:
    return {name: None if value is None else _value(name, value) for name, value in row.items()}


def _value(name: str, stored: Any) -> Any:
    if name.endswith("_at"):
        return datetime.fromtimestamp(stored, UTC).isoformat(timespec="seconds")
    if name == "day":
        return datetime.fromtimestamp(stored * DAY, UTC).date().isoformat()
    if name == "waste":
        return stored / MILLION
    if name in ("player_id", "guild_id", "channel_id", "request_id"):
        return str(stored)  # Many JSON readers round long numbers.
    return stored
