"""A player's right to see and to erase what is stored about them."""

import json
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import Connection

from guessbot.engine.daily import day_of, end_of
from guessbot.engine.plays import twist_of
from guessbot.engine.thinking import Thinking
from guessbot.service import events
from guessbot.service.actor import Actor
from guessbot.storage import entrants, games, personal
from guessbot.storage.connecting import lock
from guessbot.storage.records import DailyPost, Event, Game, Race, Round

SECONDS_TO_DELETE = 5  # Nobody gets through the buttons sooner.


def export(db: Connection, actor: Actor) -> bytes:
    tables = personal.rows_about(db, actor.id)
    tables["games"] = [_game(game) for game in games.of_player(db, actor.id)]
    data = {name: [_readable(row) for row in rows] for name, rows in tables.items()}
    return json.dumps({"player_id": str(actor.id), **data}, ensure_ascii=False, indent=1).encode()


def erase(db: Connection, actor: Actor) -> float | None:
    """Erase a player. If some of that must wait for events to end, returns when the last does."""
    # Locked and read again, or another process could close one just before we mark it.
    lock(db, *(event.channel_id for event in personal.open_events_of(db, actor.id)))
    theirs = personal.open_events_of(db, actor.id)
    entered = [event for event in theirs if entrants.find(db, event.id, actor.id)]
    waiting = [event for event in entered if _would_cheat(event)]
    for event in entered:
        events.changed(db, event, actor.now)
    ends = [event.deadline for event in waiting]
    if puzzle := games.daily(db, actor.id, day_of(actor.now)):
        ends.append(end_of(day_of(actor.now)))
        personal.erase_later(db, puzzle.id, ends[-1])
    personal.erase(db, actor.id, later=[event.id for event in waiting])
    return max(ends, default=None)


def _would_cheat(event: Event) -> bool:
    """Being forgotten would give a second attempt at a round, or cut a long cooldown short."""
    match event:
        case Round():
            return True
        case DailyPost():
            return False
        case Race(cooldown=cooldown):
            return cooldown > SECONDS_TO_DELETE


def _game(game: Game) -> dict[str, Any]:
    play = game.play
    row = {
        "id": game.id,
        "kind": game.kind,
        "mode": game.mode,
        "guild_id": game.guild_id,
        "channel_id": game.channel_id,
        "event_id": game.event_id,
        "low": play.span.low,
        "high": play.span.high,
        "twist": twist_of(play)._asdict(),
        "nth": game.nth,
        "streak": game.streak,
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
