"""A race for a scenario to play in and watch."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count

from benchmarks import payloads
from benchmarks.payloads import Json
from benchmarks.players import Player, is_hint
from benchmarks.scenarios.figures import seconds_until


@dataclass
class Race:
    """One that nobody will win, and whose board every guess changes."""

    host: Player
    board: Json
    _numbers: Iterator[int] = field(default_factory=lambda: count(1))

    @classmethod
    async def start(cls, host: Player, duration: str = "1h") -> "Race":
        return cls(host, await host.start("race", high=10**15, cooldown="0s", duration=duration))

    @property
    def edited_at(self) -> list[float]:
        return self.host.discord.channels.edited_at.get(self.board["id"], [])

    @property
    def result_at(self) -> float | None:
        """A result is the post that gives the secret away."""
        results = self.host.posts_saying("number was")
        return payloads.time_of(results[0]["id"]) if results else None

    async def guess(self) -> None:
        reply = await self.host.command("guess", number=next(self._numbers))
        assert reply.lost or is_hint(reply), reply.text

    async def stop(self, patience: float) -> float | None:
        """How long the result took."""
        began = self.host.discord.now()
        await self.host.command("race stop")
        await seconds_until(lambda: self.result_at, patience)
        return self.result_at - began if self.result_at else None
