"""A player's right to see and to erase what is stored about them."""

import json
from collections.abc import Iterator
from datetime import UTC, datetime
from math import inf
from typing import Any

from sqlalchemy import Connection

from guessbot.engine.daily import DAY, day_of, end_of
from guessbot.engine.plays import twist_of
from guessbot.engine.thinking import Thinking
from guessbot.service import daily
from guessbot.service.actor import Actor
from guessbot.service.contests import duels
from guessbot.service.events import lifecycle
from guessbot.storage import entrants, games, personal
from guessbot.storage.connecting import lock
from guessbot.storage.events import EventKind
from guessbot.storage.records import DailyPost, Duel, Entrant, Event, Game, Giveaway, Race, Round
from guessbot.storage.totals import MILLION

SECONDS_TO_DELETE = 5  # Nobody gets through the buttons sooner.


def export(db: Connection, actor: Actor) -> Iterator[bytes]:
    """JSON in pieces, a line for each row. It reads as it goes, so it needs `db` until done."""
    tables = personal.rows_about(db, actor.id)
    tables["games"] = map(_game, games.of_player(db, actor.id))
    won = list(tables.pop("races_won"))
    for kind in (EventKind.RACE, EventKind.GIVEAWAY, EventKind.DUEL):
        tables[f"{kind.value}s_won"] = [row for row in won if row["kind"] == kind.value]
    yield f'{{\n "player_id": "{actor.id}"'.encode()
    for name, rows in tables.items():
        yield f',\n "{name}": ['.encode()
        for nth, row in enumerate(rows):
            text = json.dumps(_readable(row), ensure_ascii=False)
            yield f"{',' if nth else ''}\n  {text}".encode()
        yield b"\n ]"
    yield b"\n}\n"


def erase(db: Connection, actor: Actor) -> float | None:
    """Erase a player. If some of that must wait for events to end, returns when the last does."""
    # Locked and read again, or another process could close one just before we mark it.
    lock(db, *(event.channel_id for event in personal.unsettled_events_of(db, actor.id)))
    waiting: dict[int, float] = {}
    ends = []
    for event in personal.unsettled_events_of(db, actor.id):
        if (entry := entrants.find(db, event.id, actor.id)) and (until := _needed(event, entry)):
            waiting[event.id] = until
        if isinstance(event, Duel):
            duels.forfeit(db, event, actor.id, actor.now)
        elif event.starter_id == actor.id and not event.over and event.deadline < inf:
            ends.append(lifecycle.changed(db, event, actor.now, erase_starter=True).deadline)
        elif entry:
            lifecycle.changed(db, event, actor.now)
    puzzle = games.daily(db, actor.id, day_of(actor.now))
    personal.erase(db, actor.id, later=list(waiting))
    if puzzle:
        daily.use_up_today(db, actor)
        ends.append(end_of(day_of(actor.now)))
    return max([*ends, *waiting.values()], default=None)


def _needed(event: Event, entry: Entrant) -> float | None:
    """Until when an entry must stay: to allow no second attempt, or to name a prize's winner."""
    match event:
        case Round():
            return None if event.over else event.deadline
        case Race() | Giveaway() if event.over:
            return event.ended_at if event.prize and event.winner_id == entry.player_id else None
        case Giveaway():
            return event.deadline
        case Race() if event.cooldown <= SECONDS_TO_DELETE:
            return None
        case Race():
            return (entry.guessed_at or 0) + event.cooldown if event.endless else event.deadline
        case Duel() | DailyPost():
            return None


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
        "day": game.day,
        "streak": game.streak,
        "shared": game.shared,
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
