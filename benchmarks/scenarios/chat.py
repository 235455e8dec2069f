"""What a server's chat costs, and what the bot can do with it."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from pathlib import Path

from benchmarks import payloads
from benchmarks.players import Player, chatter
from benchmarks.processes import running
from benchmarks.scenarios.figures import NEARBY, after, seconds_until, spread
from benchmarks.scenarios.races import Race
from benchmarks.stand_in import standing_in

BOARD_PATIENCE = 10
HINT_PATIENCE = 90
GUESSES_EACH = 5
TYPING_PAUSE = 3  # Just past a race's usual cooldown.


@dataclass(frozen=True)
class Chat:
    size: int
    received: int
    cpu_seconds: float
    back_after_guess: float | None
    back_after_command: float | None

    def __str__(self) -> str:
        return (
            f"{self.received:,} of {self.size:,} chat messages received, "
            f"at {1000 * self.cpu_seconds / self.size:.3f} ms CPU each\n"
            f"a deleted board back, on a guess: {after(self.back_after_guess, BOARD_PATIENCE)}; "
            f"on /stats: {after(self.back_after_command, BOARD_PATIENCE)}"
        )


async def chat(folder: Path, size: int = 5000) -> Chat:
    """SIZE messages of unrelated chat with CHAT_GUESSES off. Then two boards are deleted."""
    async with standing_in() as discord, running(discord, folder) as bot:
        await bot.falls_idle()
        before = bot.cpu_seconds
        await chatter(discord, size, per_second=1000)
        await bot.falls_idle()
        cost = bot.cpu_seconds - before
        played, visited = [await Race.start(Player(discord, 0, channel=nth)) for nth in range(2)]
        waits = await asyncio.gather(
            _board_is_back(played, played.guess),
            _board_is_back(visited, lambda: visited.host.command("stats")),
        )
        return Chat(size, discord.gateway.chat, cost, *waits)


async def _board_is_back(race: Race, prompt: Callable[[], Awaitable[object]]) -> float | None:
    race.host.discord.channels.delete_message(race.board["id"])
    await prompt()
    return await seconds_until(lambda: len(race.host.posts) > 1, BOARD_PATIENCE)


@dataclass(frozen=True)
class Hints:
    typed: int
    waits: list[float]
    refused: int

    def __str__(self) -> str:
        return (
            f"{len(self.waits)} of {self.typed} guesses got a reaction: {spread(self.waits)}; "
            f"{self.refused} answers of 429"
        )


async def hints(folder: Path, size: int = 30) -> Hints:
    """SIZE racers each type a guess every 3 s, five times. How late do the hints come?"""

    async def type_guesses(racer: Player) -> list[str]:
        await asyncio.sleep(TYPING_PAUSE * racer.nth / size)
        typed = []
        for nth in range(GUESSES_EACH):
            await asyncio.sleep(TYPING_PAUSE if nth else 0)
            typed.append(racer.say(str(1 + racer.nth + nth * size))["id"])
        return typed

    async with standing_in() as discord, running(discord, folder, CHAT_GUESSES="true"):
        racers = [Player(discord, nth) for nth in range(size)]
        await Race.start(racers[0])
        discord.network.round_trip = NEARBY
        typed = [id for own in await asyncio.gather(*map(type_guesses, racers)) for id in own]
        reacted_at = discord.channels.reacted_at
        await seconds_until(lambda: len(reacted_at) == len(typed), HINT_PATIENCE)
        waits = [at - payloads.time_of(message_id) for message_id, at in reacted_at.items()]
        return Hints(len(typed), waits, discord.limits.refused.total())
