"""Big databases, made by playing a little and cloning the rows while the bot is down.

A clone takes whatever columns its table has, so the schema can grow without breaking a benchmark.
"""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from benchmarks.payloads import Json
from benchmarks.players import Player
from benchmarks.processes import running
from benchmarks.stand_in import StandIn
from guessbot.engine.daily import DAY

CLASS_GAMES = 10


@contextmanager
def database(folder: Path) -> Iterator[sqlite3.Connection]:
    with closing(sqlite3.connect(folder / "guessbot.db")) as db, db:
        db.row_factory = sqlite3.Row
        yield db


def clone(folder: Path, table: str, changes: Iterable[Json]) -> None:
    """Copy every row of a table once for each set of changes. The copies get ids of their own."""
    with database(folder) as db:
        originals = [dict(row) for row in db.execute(f"SELECT * FROM {table}")]
        columns = [name for name in originals[0] if name != "id"]
        names, values = ", ".join(f'"{c}"' for c in columns), ", ".join(f":{c}" for c in columns)
        copies = (row | change for change in changes for row in originals)
        db.executemany(f"INSERT INTO {table} ({names}) VALUES ({values})", copies)


async def seed_games(discord: StandIn, folder: Path, games: int) -> Player:
    """A player who has won this many games."""
    player = Player(discord, 0)
    async with running(discord, folder):
        await player.win()
    clone(folder, "games", [{}] * (games - 1))
    return player


async def seed_races(discord: StandIn, folder: Path, host: Player, races: int) -> None:
    """This many races in the host's channel, spread over the last 360 days."""
    async with running(discord, folder):
        await host.start("race")
        await host.command("race stop")
    with database(folder) as db:
        db.execute("UPDATE events SET edit_at = NULL, post_at = NULL")
    times = ("starts_at", "opened_at", "deadline", "ended_at")
    ends = (discord.now() - 360 * DAY * nth / races for nth in range(1, races))
    clone(folder, "events", (dict.fromkeys(times, end) for end in ends))
    discord.clock_offset += DAY


async def seed_class(discord: StandIn, folder: Path, size: int, tries: int) -> list[Player]:
    """An open round in which each student has won ten games. The first is also the teacher."""
    first, *others = students = [Player(discord, nth) for nth in range(size)]
    async with running(discord, folder):
        board = await first.start("class", games=CLASS_GAMES, duration="1h")
        await first.press(board, "Join")
        for _ in range(CLASS_GAMES):
            await _win_in(tries, first, folder)
    # They keep the first one's long name, which every row of a report repeats.
    for table in ("entrants", "games"):
        clone(folder, table, ({"player_id": each.id} for each in others))
    return students


async def _win_in(tries: int, student: Player, folder: Path) -> None:
    """Only a look at the secret can give a game an exact length."""
    with database(folder) as db:
        (secret,) = db.execute("SELECT secret FROM games WHERE ended_at IS NULL").fetchone()
    misses = [number for number in range(1, 101) if number != secret]
    for number in [*misses[: tries - 1], secret]:
        reply = await student.command("guess", number=number)
        assert not reply.lost
