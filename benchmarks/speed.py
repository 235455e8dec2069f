"""The figures in docs/performance.md. Name some measures to run only those."""

import asyncio
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable, Iterable
from pathlib import Path
from statistics import median, quantiles

from benchmarks import history, postgres
from benchmarks.players import Player
from benchmarks.processes import BOT, FLOOR, running, two_shards
from benchmarks.stand_in import Reply, StandIn, standing_in

AT_ONCE = 50
ROUNDS = 5
STUDENTS = 500


async def guess_away(players: list[Player], each: int) -> list[float]:
    """Everyone guesses again as soon as they are answered. Returns the waits."""

    async def play(player: Player) -> list[float]:
        return [wait(await player.halve()) for _ in range(each)]

    return [seconds for own in await asyncio.gather(*map(play, players)) for seconds in own]


def wait(reply: Reply) -> float:
    """A refusal or a deferral would flatter the figures, so neither may occur."""
    assert reply.first_answer_after and not reply.deferred
    assert any(words in reply.text for words in ("Too High!", "Too Low!", "Correct!")), reply.text
    return reply.first_answer_after


def spread(waits: Iterable[float]) -> str:
    ms = [1000 * seconds for seconds in waits]
    p99 = quantiles(ms, n=100, method="inclusive")[98]
    return f"median {median(ms):.1f} ms, 99% within {p99:.0f} ms, slowest {max(ms):.0f} ms"


async def cpu(folder: Path) -> None:
    """The floor and the bot take turns, so that a noisy machine slows both."""
    costs: dict[Path, list[float]] = {FLOOR: [], BOT: []}
    for script in [FLOOR, BOT] * ROUNDS:
        async with (
            standing_in() as discord,
            running(discord, Path(tempfile.mkdtemp(dir=folder)), script) as bot,
        ):
            players = [Player(discord, nth) for nth in range(AT_ONCE)]
            await guess_away(players, 20)
            before, began, requests = bot.cpu_seconds, time.perf_counter(), discord.requests.total()
            waits = await guess_away(players, 200)
            costs[script].append(1000 * (bot.cpu_seconds - before) / len(waits))
            print(
                f"  {script.stem}: {costs[script][-1]:.3f} ms CPU a guess, "
                f"{len(waits) / (time.perf_counter() - began):.0f} a second, "
                f"{(discord.requests.total() - requests) / len(waits):.2f} requests each, "
                f"{spread(waits)}"
            )
    ratios = [ours / floor for floor, ours in zip(*costs.values(), strict=True)]
    print(f"  {median(ratios):.2f} times the floor ({min(ratios):.2f} to {max(ratios):.2f})")


async def full_class(discord: StandIn) -> list[Player]:
    students = [Player(discord, nth) for nth in range(STUDENTS)]
    await students[0].command("class start", games=10, duration="1h")
    await asyncio.gather(*(student.press(discord.posts[0], "Join") for student in students))
    return students


async def burst(folder: Path) -> None:
    async with standing_in() as discord, running(discord, folder):
        students = await full_class(discord)
        for _ in range(ROUNDS):
            await asyncio.sleep(1)
            print(f"  {STUDENTS} students at once: {spread(await guess_away(students, 1))}")


async def memory(folder: Path) -> None:
    async def play(player: Player, moves: int) -> None:
        """Half by form and half by button."""
        card, player.next_guess = await player.command("play"), 50
        for _ in range(moves // 2):
            card = player.learn_from(
                await player.fill(card.message, "Guess", number=player.next_guess)
            )
            if "Correct!" in card.text:
                card = await player.press(card.message, "Play again")
        await player.command("quit")
        card = await player.command("think")
        for label in ["Higher", "Undo"] * (moves // 4):
            card = await player.press(card.message, label)

    async with standing_in() as discord, running(discord, folder) as bot:
        print(f"  at the start: {bot.megabytes:.1f} MB")
        for tenth in range(10):
            newcomers = [Player(discord, tenth * AT_ONCE + nth) for nth in range(AT_ONCE)]
            await asyncio.gather(*(play(player, 200) for player in newcomers))
            print(f"  after {10_000 * (tenth + 1):,} moves: {bot.megabytes:.1f} MB")


async def scale(folder: Path) -> None:
    """Both bots run throughout, and are asked in turn, one request at a time."""
    for name, games in (("small", 100_000), ("large", 1_000_000)):
        (folder / name).mkdir()
        history.write(folder / name / "guessbot.db", games)
    async with (
        standing_in(history.SERVERS) as small,
        standing_in(history.SERVERS) as large,
        running(small, folder / "small"),
        running(large, folder / "large") as bot,
    ):
        commands: dict[str, dict[str, int]] = {
            "guess": {"number": 50},
            "stats": {},
            "leaderboard": {},
        }
        for command, options in commands.items():
            waits: dict[StandIn, list[float]] = {small: [], large: []}
            for nth in range(0, history.PLAYERS, 7):
                for discord, own in waits.items():
                    reply = await Player(discord, nth, nth % history.SERVERS).command(
                        command, **options
                    )
                    assert reply.first_answer_after and reply.message["embeds"]
                    own.append(1000 * reply.first_answer_after)
            few, many = map(median, waits.values())
            print(f"  /{command}: {few:.2f} ms, then {many:.2f} ms: {many / few:.2f} times")
        print(f"  memory with a million games: {bot.megabytes:.1f} MB")


async def heavy(folder: Path) -> None:
    """One player's guesses, while others ask for reports or pictures without a pause."""

    async def again_and_again(ask: Callable[[], Awaitable[Reply]], took: list[float]) -> None:
        while True:
            reply = await ask()
            assert reply.message["embeds"]
            took.append(time.perf_counter() - reply.sent_at)

    async with standing_in() as discord, running(discord, folder) as bot:
        students = await full_class(discord)
        await guess_away(students, 30)
        solo, reviewer = Player(discord, 0, channel=1), Player(discord, 1, channel=1)
        while "Correct!" not in (won := await reviewer.halve()).text:
            pass
        print(f"  guesses alone: {spread(await guess_away([solo], 300))}")
        jobs: dict[str, Callable[[], Awaitable[Reply]]] = {
            "reports of 15,000 moves": lambda: students[0].command("class report"),
            "pictures": lambda: reviewer.press(won.message, "Review"),
        }
        for name, ask in jobs.items():
            took: list[float] = []
            waits: list[float] = []
            busy = asyncio.create_task(again_and_again(ask, took))
            while (len(took) < 10 and not busy.done()) or len(waits) < 300:
                waits += await guess_away([solo], 1)
            busy.cancel()
            print(f"  beside {name} ({1000 * median(took):.0f} ms each): {spread(waits)}")
            await asyncio.sleep(2)
        print(f"  memory afterwards: {bot.megabytes:.1f} MB")


async def shared(folder: Path) -> None:
    if not postgres.programs():
        print("  not measured: PostgreSQL is not installed")
        return
    with postgres.cluster() as server:
        async with standing_in(2) as discord, two_shards(discord, folder, server.url) as bots:
            players = [Player(discord, nth, server=nth % 2) for nth in range(2 * AT_ONCE)]
            await guess_away(players, 10)
            before, began = sum(bot.cpu_seconds for bot in bots), time.perf_counter()
            waits = await guess_away(players, 100)
            cost = 1000 * (sum(bot.cpu_seconds for bot in bots) - before) / len(waits)
            print(
                f"  two processes: {len(waits) / (time.perf_counter() - began):.0f} a second, "
                f"{cost:.2f} ms CPU a guess, {bots[0].megabytes:.0f} MB each, {spread(waits)}"
            )


MEASURES = {measure.__name__: measure for measure in (cpu, burst, memory, scale, heavy, shared)}

if __name__ == "__main__":
    for chosen in sys.argv[1:] or MEASURES:
        print(chosen, flush=True)
        # Not the system's temporary folder, which may be in memory, where a sync is free.
        with tempfile.TemporaryDirectory(dir=".", prefix=".bench") as scratch:
            asyncio.run(MEASURES[chosen](Path(scratch).resolve()))
