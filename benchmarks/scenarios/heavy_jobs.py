"""Results, exports and reports that are big, or asked for again and again."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path

from benchmarks.players import Player
from benchmarks.processes import Bot, running, until
from benchmarks.scenarios.figures import FAR, after, seconds_until, shown_within
from benchmarks.scenarios.races import Race
from benchmarks.seeding import CLASS_GAMES, seed_class, seed_games
from benchmarks.stand_in import Reply, StandIn, standing_in

PATIENCE = 120
SHORTEST_RACE = 10
USUAL_TRIES, SLOW_TRIES = 7, 69
EXPORT_PRESSES = 20
HOME_UPLINK = 2_000_000
UPLOADS = 4
STUDENT_KILOBYTES = 8.5  # Of a report, at the usual tries.


@dataclass
class Bystanders:
    """The longest waits of members in other channels."""

    stats: float = 0
    guess: float = 0
    lost: int = 0

    def __str__(self) -> str:
        return (
            f"others waited at most {self.stats:.2f} s for /stats and {self.guess:.2f} s "
            f"for /guess, and lost {self.lost} replies"
        )


@asynccontextmanager
async def bystanders(discord: StandIn) -> AsyncIterator[Bystanders]:
    seen, over = Bystanders(), asyncio.Event()

    async def longest_wait(ask: Callable[[], Awaitable[Reply]]) -> float:
        waits: list[float] = []
        while not (waits and over.is_set()):
            began = time.perf_counter()
            seen.lost += not await shown_within(PATIENCE, [ask()])
            waits.append(time.perf_counter() - began)
            await asyncio.sleep(0.2)
        return max(waits)

    reader, mover = (Player(discord, 10_000 + nth, channel=10 + nth) for nth in range(2))
    asking = asyncio.gather(
        longest_wait(lambda: reader.command("stats")), longest_wait(mover.halve)
    )
    try:
        yield seen
    finally:
        over.set()
        seen.stats, seen.guess = await asking


@dataclass(frozen=True)
class OwnResults:
    size: int
    shown: int
    cpu_seconds: float
    race_ended: float | None
    others: Bystanders

    def __str__(self) -> str:
        return (
            f"{self.shown} of {self.size} saw their result: {self.cpu_seconds:.1f} CPU-seconds\n"
            f"the result of a race that was due just then: {after(self.race_ended, PATIENCE)}\n"
            f"{self.others}"
        )


async def my_result(folder: Path, size: int = 500) -> OwnResults:
    """SIZE students press My result at once, after their round was reopened."""
    async with standing_in() as discord:
        teacher, *_ = students = await seed_class(discord, folder, size, USUAL_TRIES)
        async with running(discord, folder) as bot:
            race = await Race.start(Player(discord, size, channel=1), f"{SHORTEST_RACE}s")
            race_is_due = asyncio.create_task(asyncio.sleep(SHORTEST_RACE))
            await teacher.command("class end")
            await until(lambda: teacher.posts_saying("Results"))
            (results,) = teacher.posts_saying("Results")
            await bot.falls_idle()
            assert "is open" in (await teacher.command("class extend", duration="1h")).text
            await race_is_due
            before = bot.cpu_seconds
            async with bystanders(discord) as others:
                shown, race_ended = await asyncio.gather(
                    shown_within(PATIENCE, (each.press(results, "My result") for each in students)),
                    seconds_until(lambda: race.result_at, PATIENCE),
                )
            # A refusal is plain text.
            cards = sum(bool(reply.message["embeds"]) for reply in shown)
            return OwnResults(size, cards, bot.cpu_seconds - before, race_ended, others)


@dataclass(frozen=True)
class Files:
    """What came of asking for files."""

    asked: int
    seconds: float
    peak_megabytes: float
    shown: list[Reply] = field(repr=False)

    @property
    def delivered(self) -> list[Reply]:
        return [reply for reply in self.shown if reply.files]

    @property
    def kilobytes(self) -> float:
        """Of the largest delivery."""
        sizes = (sum(f["size"] for f in each.files) for each in self.delivered)
        return float(max(sizes, default=0) / 1000)

    def __str__(self) -> str:
        delivered, shown = len(self.delivered), len(self.shown)
        deferred = sum(reply.deferred for reply in self.delivered)
        how = f" ({deferred} deferred, up to {self.kilobytes:,.0f} KB)" if delivered else ""
        return (
            f"{delivered} of {self.asked} delivered{how}, "
            f"{shown - delivered} turned away and {self.asked - shown} lost, "
            f"in {self.seconds:.1f} s; memory peaked at {self.peak_megabytes:.0f} MB"
        )


async def _files(bot: Bot, *turns: Sequence[Awaitable[Reply]]) -> Files:
    """Each turn's requests go out at once, when the bot has done with the turn before."""
    shown: list[Reply] = []
    seconds = 0.0
    async with bot.memory_watched() as megabytes:
        for asks in turns:
            began = time.perf_counter()
            shown += await shown_within(PATIENCE, asks)
            seconds += time.perf_counter() - began
            await bot.falls_idle()
    return Files(sum(map(len, turns)), seconds, max(megabytes), shown)


@dataclass(frozen=True)
class Exports:
    files: Files
    board_drawn: float | None
    others: Bystanders

    def __str__(self) -> str:
        drawn = after(self.board_drawn, PATIENCE)
        return f"{self.files}\n{self.others}\nthe timer's redraw of a board: {drawn}"


async def exports(folder: Path, size: int = 5000) -> Exports:
    """One member with SIZE games presses Export 20 times."""
    async with standing_in() as discord:
        member = await seed_games(discord, folder, size)
        async with running(discord, folder) as bot:
            card = (await member.command("privacy")).message
            race = await Race.start(Player(discord, 1, channel=1))
            await race.guess()
            async with bystanders(discord) as others:
                files, drawn = await asyncio.gather(
                    _files(bot, [member.press(card, "Export") for _ in range(EXPORT_PRESSES)]),
                    seconds_until(lambda: race.edited_at, PATIENCE),
                )
            return Exports(files, drawn, others)


async def big_export(folder: Path, size: int = 50_000) -> Files:
    """One export of SIZE games."""
    async with standing_in() as discord:
        member = await seed_games(discord, folder, size)
        async with running(discord, folder) as bot:
            card = (await member.command("privacy")).message
            return await _files(bot, [member.press(card, "Export")])


async def big_report(folder: Path, size: int = 345_000) -> Files:
    """One report of SIZE moves, to the nearest 690."""
    students = max(1, round(size / (CLASS_GAMES * SLOW_TRIES)))
    async with standing_in() as discord:
        teacher, *_ = await seed_class(discord, folder, students, SLOW_TRIES)
        async with running(discord, folder) as bot:
            return await _files(bot, [teacher.command("class report")])


@dataclass(frozen=True)
class Upload:
    fast: Files
    slow: Files

    def __str__(self) -> str:
        return f"on loopback: {self.fast}\non the uplink: {self.slow}"


async def upload(folder: Path, size: int = 660) -> Upload:
    """A report of about SIZE kilobytes, four times, on a 2 Mbit/s uplink 200 ms from Discord."""
    students = max(1, round(size / STUDENT_KILOBYTES))
    async with standing_in() as discord:
        teacher, *_ = await seed_class(discord, folder, students, USUAL_TRIES)
        async with running(discord, folder) as bot:
            fast = await _files(bot, [teacher.command("class report")])
            discord.network.round_trip, discord.network.uplink = FAR, HOME_UPLINK
            turns = ([teacher.command("class report")] for _ in range(UPLOADS))
            return Upload(fast, await _files(bot, *turns))
