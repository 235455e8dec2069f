"""A database with a long history, for measuring how the bot scales."""

import json
import random
from pathlib import Path

from sqlalchemy import URL, insert

from benchmarks import payloads
from benchmarks.players import FIRST_CHANNEL, FIRST_PLAYER
from benchmarks.stand_in import BEGINS_AT
from guessbot.engine.search import trace
from guessbot.engine.span import DEFAULT_SPAN
from guessbot.storage import tables, totals
from guessbot.storage.admin import migrating
from guessbot.storage.admin.opening import opened
from guessbot.storage.connecting import transaction

PLAYERS = 10_000
SERVERS = 100


def write(path: Path, games: int) -> None:
    """The same players in the same servers, so more games are more for each of them."""
    url, now, dice = URL.create("sqlite", database=str(path)), BEGINS_AT, random.Random(1)
    searches = {
        secret: [row[2:] for row in trace(DEFAULT_SPAN, secret)] for secret in range(1, 101)
    }

    def game(player: int) -> dict[str, object]:
        secret, server, moment = dice.randint(1, 100), player % SERVERS, now - dice.uniform(0, 1e7)
        return {
            "kind": "guess",
            "mode": "solo",
            "player_id": FIRST_PLAYER + player,
            "guild_id": payloads.guild_id(server),
            "channel_id": FIRST_CHANNEL,
            "low": 1,
            "high": 100,
            "secret": secret,
            "moves": json.dumps(searches[secret]),
            "status": "won",
            **dict.fromkeys(("version", "tries", "best_guesses"), len(searches[secret])),
            **dict.fromkeys(("started_at", "touched_at", "ended_at"), moment),
            **dict.fromkeys(("public", "ranked"), True),
        }

    migrating.prepare(url)
    with opened(url) as engine, transaction(engine, write=True) as db:
        for _ in range(games // PLAYERS):
            db.execute(insert(tables.games), [game(player) for player in range(PLAYERS)])
        for player in range(PLAYERS):
            server_id = payloads.guild_id(player % SERVERS)
            totals.add(
                db,
                server_id,
                FIRST_PLAYER + player,
                "player",
                "user",
                now,
                finished=games // PLAYERS,
            )
