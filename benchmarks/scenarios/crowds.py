"""More guesses in one instant than the host has files for, or time for."""

import gc
from dataclasses import dataclass
from pathlib import Path

from benchmarks.players import Player, is_hint
from benchmarks.processes import BOT, running
from benchmarks.scenarios.figures import FAR, NEARBY, shown_within
from benchmarks.seeding import database
from benchmarks.stand_in import standing_in

PATIENCE = 60
MAC_OPEN_FILES = 256


@dataclass(frozen=True)
class Crowd:
    size: int
    answered: int  # Saw their hint, directly or after a deferral.
    turned_away: int  # Saw something else.
    stored_unanswered: int  # Made a move, and never saw its hint.
    ran_out_of_files: bool

    @property
    def unanswered(self) -> int:
        return self.size - self.answered

    def __str__(self) -> str:
        return (
            f"{self.size:,} at once: {self.answered:,} answered and {self.unanswered:,} not. "
            f"Of those, {self.turned_away:,} were told so, {self.stored_unanswered:,} had a move "
            f"stored and {self.unanswered - self.stored_unanswered:,} stored nothing"
        ) + (". The bot ran out of files" if self.ran_out_of_files else "")


@dataclass(frozen=True)
class Flood:
    smaller: Crowd
    larger: Crowd

    def __str__(self) -> str:
        share = self.larger.answered / max(self.smaller.answered, 1)
        return f"{self.smaller}\n{self.larger}\nthe larger had {share:.0%} as many answered"


async def few_files(folder: Path, size: int = 500) -> Crowd:
    """SIZE players at once, 200 ms from Discord, with a Mac's 256 open files."""
    return await at_once(folder, size, FAR, STAND_IN_OPEN_FILES=str(MAC_OPEN_FILES))


async def flood(folder: Path, size: int = 5000) -> Flood:
    """Two fifths of SIZE players at once, and then all of them on a fresh bot."""
    crowds = []
    for name, players in (("smaller", max(1, size * 2 // 5)), ("larger", size)):
        (folder / name).mkdir()
        crowds.append(await at_once(folder / name, players, NEARBY))
    return Flood(*crowds)


async def at_once(folder: Path, size: int, round_trip: float, **settings: str) -> Crowd:
    async with standing_in() as discord, running(discord, folder, BOT, **settings) as bot:
        await Player(discord, size).win()  # To warm up.
        discord.network.round_trip = round_trip
        players = [Player(discord, nth) for nth in range(size)]
        gc.disable()  # The stand-in's own pauses would come out of the bot's three seconds.
        try:
            shown = await shown_within(PATIENCE, (player.halve() for player in players))
        finally:
            gc.enable()
        await bot.falls_idle()  # It may still be storing moves that nobody waits for.
    hinted = {int(reply.interaction["member"]["user"]["id"]) for reply in shown if is_hint(reply)}
    with database(folder) as db:
        moved = {row[0] for row in db.execute("SELECT player_id FROM games WHERE moves != '[]'")}
    assert hinted <= moved, "a confirmed move was not stored"
    unanswered = {player.id for player in players} - hinted
    no_files = "ClientConnectorError" in bot.log  # The stand-in itself refuses no connection.
    return Crowd(size, len(hinted), len(shown) - len(hinted), len(unanswered & moved), no_files)
