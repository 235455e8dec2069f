"""Boards and results, where Discord's rate limits bite."""

import asyncio
import time
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from statistics import median

from benchmarks.payloads import Json, text_of
from benchmarks.players import Player
from benchmarks.processes import running, until
from benchmarks.scenarios.figures import NEARBY, after, seconds_until, spread
from benchmarks.scenarios.races import Race
from benchmarks.seeding import clone, database
from benchmarks.stand_in import StandIn, standing_in

BUSY_PAUSE, CALM_PAUSE = 0.5, 5  # Seconds between a race's guesses.
CALM_PER_BUSY = 12.5
A_MINUTE = 60
MIDNIGHT_SECONDS = 70


@dataclass(frozen=True)
class Redraws:
    """Of some boards that all kept changing."""

    edits: list[int]
    longest_gap: float

    @classmethod
    def of(cls, races: list[Race], began: float, ended: float) -> "Redraws":
        moments = ([began, *race.edited_at, ended] for race in races)
        gaps = (later - earlier for each in moments for earlier, later in pairwise(each))
        return cls([len(race.edited_at) for race in races], max(gaps))

    def __str__(self) -> str:
        return (
            f"{min(self.edits)} to {max(self.edits)} edits each, median {median(self.edits):.0f}, "
            f"at most {self.longest_gap:.0f} s apart"
        )


@dataclass(frozen=True)
class Boards:
    refused: Counter[str]
    busy: Redraws
    calm: Redraws
    result_waits: list[float | None]

    def __str__(self) -> str:
        posted = [wait for wait in self.result_waits if wait is not None]
        return (
            f"{_refusals(self.refused)}\n"
            f"{len(self.busy.edits)} busy boards: {self.busy}\n"
            f"{len(self.calm.edits)} calm boards: {self.calm}\n"
            f"{len(posted)} of {len(self.result_waits)} results posted meanwhile: {spread(posted)}"
        )


async def boards(folder: Path, size: int = 250, seconds: float = 40) -> Boards:
    """SIZE calm races and 2 busy ones for every 25, for 40 s. Some more end halfway through."""

    async def play(race: Race, pause: float, head_start: float) -> None:
        await asyncio.sleep(head_start)
        while True:
            await asyncio.gather(race.guess(), asyncio.sleep(pause))

    async def end_halfway(race: Race) -> float | None:
        await asyncio.sleep(seconds / 2)
        return await race.stop(patience=seconds / 2)

    few = max(1, round(size / CALM_PER_BUSY))
    async with standing_in() as discord, running(discord, folder):
        races = await _start_races(discord, size + 2 * few)
        busy, ending, calm = races[:few], races[few : 2 * few], races[2 * few :]
        discord.network.round_trip = NEARBY
        discord.limits.refused.clear()
        discord.channels.edited_at.clear()
        began = discord.now()
        async with asyncio.TaskGroup() as group:
            playing = [
                group.create_task(play(race, pause, pause * nth / len(alike)))
                for alike, pause in ((busy, BUSY_PAUSE), (calm, CALM_PAUSE))
                for nth, race in enumerate(alike)
            ]
            results = [group.create_task(end_halfway(race)) for race in ending]
            await asyncio.sleep(seconds)
            for task in playing:
                task.cancel()
        return Boards(
            discord.limits.refused.copy(),
            Redraws.of(busy, began, discord.now()),
            Redraws.of(calm, began, discord.now()),
            [task.result() for task in results],
        )


async def _start_races(discord: StandIn, how_many: int) -> list[Race]:
    races = []
    for nth in range(how_many):
        races.append(await Race.start(Player(discord, nth, channel=nth)))
        await asyncio.sleep(0.025)  # To stay under the global limit.
    return races


@dataclass(frozen=True)
class Deadlines:
    size: int
    refused: Counter[str]
    results: int
    boards_closed: int
    seconds: float

    def __str__(self) -> str:
        return (
            f"{self.size:,} deadlines: {_refusals(self.refused)} in {self.seconds:.0f} s, "
            f"with {self.results:,} results posted and {self.boards_closed:,} boards closed"
        )


async def deadlines(folder: Path, size: int = 1000) -> Deadlines:
    """SIZE races ran out of time while the bot was down. Watches for up to a minute."""
    async with standing_in() as discord:
        first, *others = (Player(discord, 0, channel=nth) for nth in range(size))
        async with running(discord, folder):
            await Race.start(first)
        channels = discord.channels
        planted = [channels.plant(each.server_id, each.channel_id, age=600) for each in others]
        places = ({"channel_id": int(m["channel_id"]), "message_id": int(m["id"])} for m in planted)
        clone(folder, "events", places)
        with database(folder) as db:
            now = discord.now()
            db.execute("UPDATE events SET starts_at = ?, deadline = ?", (now - 600, now - 60))
        discord.posts.clear()
        discord.network.round_trip = NEARBY

        def results() -> int:
            return len({post["channel_id"] for post in discord.posts})

        began = time.perf_counter()
        async with running(discord, folder):
            left = A_MINUTE - (time.perf_counter() - began)
            await seconds_until(lambda: results() == len(channels.edited_at) == size, left)
            took = time.perf_counter() - began
        return Deadlines(size, discord.limits.refused, results(), len(channels.edited_at), took)


@dataclass(frozen=True)
class Midnight:
    posted: int
    busy: Redraws
    result: float | None

    def __str__(self) -> str:
        return (
            f"{self.posted:,} daily posts in {MIDNIGHT_SECONDS} s\n"
            f"a busy board: {self.busy}\na race's result: {after(self.result, A_MINUTE)}"
        )


async def midnight(folder: Path, size: int = 2000) -> Midnight:
    """SIZE daily posts fall due at once, beside a busy board and a race that ends."""
    async with standing_in() as discord, running(discord, folder):
        busy, ending = await _start_races(discord, 2)
        discord.network.round_trip = NEARBY
        began, channels = (
            discord.now(),
            [Player(discord, 0, channel=10 + n) for n in range(size // 2)],
        )
        post: Json = {
            "kind": "daily_post",
            "holds_channel": False,
            "message_id": None,
            "edit_at": None,
        }
        post |= {"ended_at": began, "post_at": began}
        # Both races are cloned, so each channel gets two.
        clone(folder, "events", (post | {"channel_id": c.channel_id} for c in channels))
        result = None
        while discord.now() < began + MIDNIGHT_SECONDS:
            await asyncio.gather(busy.guess(), asyncio.sleep(BUSY_PAUSE))
            if result is None and discord.now() > began + 5:
                result = await ending.stop(A_MINUTE)
        posted = sum("Today's puzzle" in text_of(each) for each in discord.posts)
        return Midnight(posted, Redraws.of([busy], began, discord.now()), result)


@dataclass(frozen=True)
class Result:
    wait: float | None
    patience: float

    def __str__(self) -> str:
        return f"the result: {after(self.wait, self.patience)}"


async def held_edit(folder: Path, size: int = 70) -> Result:
    """A race ends while its board's edit is under a 60 s limit. Waits SIZE seconds."""
    async with standing_in() as discord, running(discord, folder):
        race = await Race.start(Player(discord, 0))
        discord.limits.hold_edits(race.board["id"], A_MINUTE)
        await race.guess()
        await until(lambda: discord.limits.refused)
        return Result(await race.stop(size), size)


async def refused_result(folder: Path, size: int = 30) -> Result:
    """Discord refuses a race's result once. Waits SIZE seconds."""
    async with standing_in() as discord, running(discord, folder):
        race = await Race.start(Player(discord, 0))
        discord.channels.refuse_next_post(race.host.channel_id)
        wait = await race.stop(size)
        assert discord.statuses[403] == 1, "the result was never tried"
        return Result(wait, size)


def _refusals(refused: Counter[str]) -> str:
    kinds = ", ".join(f"{times:,} {name}" for name, times in refused.most_common())
    return f"{refused.total():,} answers of 429" + (f" ({kinds})" if kinds else "")
