"""Faults under load. Each run plays, breaks something, and then audits the database.

The tests run each briefly. `make faults` runs them at length.
"""

import argparse
import asyncio
import json
import random
import re
import tempfile
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import count
from pathlib import Path

from sqlalchemy import select

from benchmarks import postgres
from benchmarks.players import Player
from benchmarks.processes import running, until
from benchmarks.stand_in import Reply, StandIn, standing_in, text_of
from guessbot import config
from guessbot.engine.seal import seal
from guessbot.storage import migrating, tables
from guessbot.storage.connecting import transaction

PLAYERS = 20
RACE_SIZE = 8


class Crowd:
    """Solo players and racers, who remember every move that the bot confirmed."""

    def __init__(self, discord: StandIn) -> None:
        self.discord = discord
        self.moves: list[tuple[str, int]] = []  # The game's seal, and the guess.
        self.wins: list[tuple[int, int]] = []  # The race's channel, and the winner.
        self.told_to_retry = 0
        self.unconfirmed = 0  # Moves that the audit found stored, though no reply confirmed them.
        self._players = [Player(discord, nth) for nth in range(PLAYERS)]
        self._channels = count(1)

    @asynccontextmanager
    async def playing(self) -> AsyncIterator[None]:
        tasks = [asyncio.create_task(self._play(player)) for player in self._players]
        tasks.append(asyncio.create_task(self._race()))
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
            for outcome in await asyncio.gather(*tasks, return_exceptions=True):
                assert isinstance(outcome, asyncio.CancelledError), outcome

    async def gets_on(self, moves: int = 100) -> None:
        goal = len(self.moves) + moves
        await until(lambda: len(self.moves) >= goal)

    async def _play(self, player: Player) -> None:
        while True:
            number = player.next_guess
            reply = self._checked(await player.halve())
            if sealed := re.search(r"Seal (\w+)", reply.text):
                self.moves.append((sealed[1], number))

    async def _race(self) -> None:
        async def guess(racer: Player) -> None:
            reply = self._checked(await racer.command("guess", number=racer.nth % RACE_SIZE + 1))
            if "wins the race" in reply.text:
                sent = reply.interaction
                self.wins.append((int(sent["channel"]["id"]), int(sent["member"]["user"]["id"])))

        for channel in self._channels:
            # Three racers for each number, all at once.
            racers = [Player(self.discord, nth, channel=channel) for nth in range(3 * RACE_SIZE)]
            if "race is on" in (await racers[0].command("race start", high=RACE_SIZE)).text:
                await asyncio.gather(*map(guess, racers))

    def _checked(self, reply: Reply) -> Reply:
        assert "Sorry" not in reply.text
        self.told_to_retry += "try again" in reply.text
        return reply

    def audit(self, url: str) -> str:
        database = config.database_url(url)
        assert migrating.check(database) == "ready"
        with migrating.opened(database) as engine, transaction(engine, write=False) as db:
            stored: Counter[tuple[str, int]] = Counter(
                (seal(row.secret, row.salt), guess)
                for row in db.execute(select(tables.games))
                for guess, _hint in json.loads(row.moves)
            )
            winners = {(row.channel_id, row.winner_id) for row in db.execute(select(tables.events))}
        self.unconfirmed = stored.total() - len(self.moves)
        assert self.moves and not Counter(self.moves) - stored, "a confirmed move was lost"
        assert max(stored.values()) == 1, "a move was made twice"
        assert set(self.wins) <= winners, "a confirmed winner was lost, or a race had two"
        posted = Counter(p["channel_id"] for p in self.discord.posts if "a winner" in text_of(p))
        assert max(posted.values(), default=0) <= 1, "a result was posted twice"
        return f"{len(self.moves)} confirmed moves and {len(self.wins)} race wins, all stored once"


def sqlite_in(folder: Path) -> str:
    return f"sqlite:///{folder / 'guessbot.db'}"


async def kills(folder: Path, times: int) -> str:
    dice = random.Random(1)
    async with standing_in() as discord:
        crowd = Crowd(discord)
        for _ in range(times):
            async with running(discord, folder) as bot, crowd.playing():
                await crowd.gets_on(20)
                await asyncio.sleep(dice.uniform(0, 0.5))
                bot.process.kill()
                await bot.process.wait()
            report = crowd.audit(sqlite_in(folder))
    return report


async def sigterms(folder: Path, times: int) -> str:
    async with standing_in() as discord:
        crowd = Crowd(discord)
        for _ in range(times):
            async with running(discord, folder) as bot, crowd.playing():
                await crowd.gets_on()
                bot.process.terminate()
                assert await bot.process.wait() == 0 and "Traceback" not in bot.log, bot.log
                await asyncio.sleep(0.05)  # For the players to read their last replies.
    report = crowd.audit(sqlite_in(folder))
    assert crowd.unconfirmed == 0, "a move was stored but never answered"
    return report


async def dropped_gateways(folder: Path, times: int) -> str:
    async with standing_in() as discord, running(discord, folder):
        crowd = Crowd(discord)
        async with crowd.playing():
            for _ in range(times):
                await crowd.gets_on()
                await discord.gateway.drop()
            await crowd.gets_on()
        assert (discord.gateway.resumes, len(discord.gateway.logins)) == (times, 1)
    return crowd.audit(sqlite_in(folder))


async def http_errors(folder: Path, times: int) -> str:
    dice = random.Random(1)
    async with standing_in() as discord, running(discord, folder) as bot:
        crowd = Crowd(discord)
        discord.fail_with = lambda: dice.choices([None, 429, 500, 502], [94, 4, 1, 1])[0]
        async with crowd.playing():
            await crowd.gets_on(300 * times)
            # Whoever is waiting now, for all the errors, gets an answer.
            waiting = list(discord.waiting.values())
            await until(lambda: all(reply.done.is_set() for reply in waiting))
        assert "rate limited" in bot.log and "Traceback" not in bot.log, bot.log
    return crowd.audit(sqlite_in(folder))


async def postgres_crashes(folder: Path, times: int) -> str:
    with postgres.cluster() as server:
        async with standing_in() as discord, running(discord, folder, DATABASE_URL=server.url):
            crowd = Crowd(discord)
            async with crowd.playing():
                for _ in range(times):
                    await crowd.gets_on()
                    await asyncio.to_thread(server.crash)
                    await asyncio.to_thread(server.start)
                await crowd.gets_on()
        assert crowd.told_to_retry
        return crowd.audit(server.url)


def main() -> None:
    parser = argparse.ArgumentParser(description="Faults under load")
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--others", type=int, default=10, help="times for each other fault")
    arguments = parser.parse_args()
    faults = [kills, sigterms, dropped_gateways, http_errors]
    for fault in [*faults, postgres_crashes] if postgres.programs() else faults:
        times = arguments.kills if fault is kills else arguments.others
        with tempfile.TemporaryDirectory() as folder:
            print(
                f"{fault.__name__} × {times}: {asyncio.run(fault(Path(folder), times))}", flush=True
            )


if __name__ == "__main__":
    main()
