"""What a guess costs, and how long it takes. These print their figures as they go."""

import asyncio
import tempfile
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median

from benchmarks import history, postgres
from benchmarks.players import Player, hint_of, is_hint
from benchmarks.processes import FLOOR, Bot, running, two_shards
from benchmarks.scenarios.figures import spread
from benchmarks.seeding import seed_races
from benchmarks.stand_in import Reply, StandIn, standing_in

AT_ONCE = 50
ROUNDS = 5
TURN = 10  # Guesses by each player.


async def guess_away(players: list[Player], each: int) -> list[float]:
    """Everyone guesses again as soon as they are answered. Returns the waits."""

    async def play(player: Player) -> list[float]:
        return [wait(await player.halve()) for _ in range(each)]

    return [seconds for own in await asyncio.gather(*map(play, players)) for seconds in own]


def wait(reply: Reply) -> float:
    """A refusal or a deferral would flatter the figures, so neither may occur."""
    assert reply.first_answer_after and not reply.deferred
    assert is_hint(reply), reply.text
    return reply.first_answer_after


async def cpu(folder: Path, size: int = 10_000) -> None:
    """CPU per /guess against the floor's, with 50 players and SIZE guesses a round.

    The two take short turns, so that a noisy machine slows both. Each gets the echoes it asks for.
    """
    ratios = [await _cpu_round(Path(tempfile.mkdtemp(dir=folder)), size) for _ in range(ROUNDS)]
    print(f"  {median(ratios):.2f} times the floor ({min(ratios):.2f} to {max(ratios):.2f})")


@dataclass
class _Contender:
    discord: StandIn
    bot: Bot
    waits: list[float] = field(default_factory=list)
    seconds: float = 0

    async def warm_up(self) -> None:
        self._players = [Player(self.discord, nth) for nth in range(AT_ONCE)]
        await guess_away(self._players, 2 * TURN)
        self.discord.requests.clear()
        self.discord.gateway.echoes = 0
        self._cpu_before = self.bot.cpu_seconds

    async def take_turn(self) -> None:
        began = time.perf_counter()
        self.waits += await guess_away(self._players, TURN)
        self.seconds += time.perf_counter() - began

    @property
    def cost(self) -> float:
        return 1000 * (self.bot.cpu_seconds - self._cpu_before) / len(self.waits)

    def __str__(self) -> str:
        guesses = len(self.waits)
        return (
            f"{self.cost:.3f} ms CPU a guess, {guesses / self.seconds:.0f} a second, "
            f"{self.discord.requests.total() / guesses:.2f} requests and "
            f"{self.discord.gateway.echoes / guesses:.2f} echoes each, {spread(self.waits)}"
        )


async def _cpu_round(folder: Path, size: int) -> float:
    async with (
        standing_in() as one,
        standing_in() as other,
        running(one, folder, FLOOR) as least,
        running(other, folder) as bot,
    ):
        floor, ours = both = _Contender(one, least), _Contender(other, bot)
        for each in both:
            await each.warm_up()
        while len(ours.waits) < size:
            for each in both:
                await each.take_turn()
        print(f"  floor: {floor}\n  bot: {ours}")
        return ours.cost / floor.cost


async def full_class(discord: StandIn, size: int) -> list[Player]:
    students = [Player(discord, nth) for nth in range(size)]
    board = await students[0].start("class", games=10, duration="1h")
    await asyncio.gather(*(student.press(board, "Join") for student in students))
    return students


async def burst(folder: Path, size: int = 500) -> None:
    """SIZE students guess in the same instant."""
    async with standing_in() as discord, running(discord, folder):
        students = await full_class(discord, size)
        for _ in range(ROUNDS):
            await asyncio.sleep(1)
            print(f"  {size} students at once: {spread(await guess_away(students, 1))}")


async def memory(folder: Path, size: int = 100_000) -> None:
    """Memory over SIZE moves by button and form."""

    async def play(player: Player, moves: int) -> None:
        """Half by form and half by button."""
        card, player.next_guess = await player.command("play"), 50
        for _ in range(moves // 2):
            card = player.learn_from(
                await player.fill(card.message, "Guess", number=player.next_guess)
            )
            if hint_of(card) == "correct":
                card = await player.press(card.message, "Play again")
        await player.command("quit")
        card = await player.command("think")
        for label in ["Higher", "Undo"] * (moves // 4):
            card = await player.press(card.message, label)

    async with standing_in() as discord, running(discord, folder) as bot:
        print(f"  at the start: {bot.megabytes:.1f} MB")
        for tenth in range(10):
            newcomers = [Player(discord, tenth * AT_ONCE + nth) for nth in range(AT_ONCE)]
            await asyncio.gather(*(play(player, size // 10 // AT_ONCE) for player in newcomers))
            print(f"  after {size // 10 * (tenth + 1):,} moves: {bot.megabytes:.1f} MB")


async def scale(folder: Path, size: int = 1_000_000) -> None:
    """SIZE stored games, at least 100,000, against a tenth as many. Then SIZE / 20 past races.

    Both bots run throughout, and are asked in turn, one request at a time.
    """
    for name, games in (("small", size // 10), ("large", size)):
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
        print(f"  memory with {size:,} games: {bot.megabytes:.1f} MB")
    await _after_many_races(folder, size // 20)


async def _after_many_races(folder: Path, races: int) -> None:
    """A guess in a channel that has had a year of races, against one in a new channel."""
    async with standing_in() as discord:
        new, busy = Player(discord, 0), Player(discord, 1, channel=1)
        await seed_races(discord, folder, busy, races)
        async with running(discord, folder) as bot:
            await bot.falls_idle()
            turns = [(wait(await new.halve()), wait(await busy.halve())) for _ in range(500)]
    few, many = (1000 * median(waits) for waits in zip(*turns, strict=True))
    print(f"  /guess: {few:.2f} ms, after {races:,} races {many:.2f} ms: {many / few:.2f} times")


async def heavy(folder: Path, size: int = 500) -> None:
    """One player's guesses, beside endless pictures, and endless reports on SIZE students."""

    async def again_and_again(ask: Callable[[], Awaitable[Reply]], took: list[float]) -> None:
        while True:
            reply = await ask()
            assert reply.message["embeds"]
            took.append(time.perf_counter() - reply.sent_at)

    async with standing_in() as discord, running(discord, folder) as bot:
        students = await full_class(discord, size)
        await guess_away(students, 30)
        solo, reviewer = Player(discord, 0, channel=1), Player(discord, 1, channel=1)
        won = await reviewer.win()
        print(f"  guesses alone: {spread(await guess_away([solo], 300))}")
        jobs: dict[str, Callable[[], Awaitable[Reply]]] = {
            f"reports of {30 * size:,} moves": lambda: students[0].command("class report"),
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


async def shared(folder: Path, size: int = 10_000) -> None:
    """SIZE guesses by 100 players, on two processes that share a PostgreSQL."""
    if not postgres.programs():
        print("  not measured: PostgreSQL is not installed")
        return
    with postgres.cluster() as server:
        async with standing_in(2) as discord, two_shards(discord, folder, server.url) as bots:
            players = [Player(discord, nth, server=nth % 2) for nth in range(2 * AT_ONCE)]
            await guess_away(players, 10)
            before, began = sum(bot.cpu_seconds for bot in bots), time.perf_counter()
            waits = await guess_away(players, max(1, size // len(players)))
            cost = 1000 * (sum(bot.cpu_seconds for bot in bots) - before) / len(waits)
            print(
                f"  two processes: {len(waits) / (time.perf_counter() - began):.0f} a second, "
                f"{cost:.2f} ms CPU a guess, {bots[0].megabytes:.0f} MB each, {spread(waits)}"
            )
