"""All that a feature may know of the bot."""

from typing import Protocol

import discord

from guessbot.chat.core.in_flight import InFlight
from guessbot.config import Config
from guessbot.storage.database import Database
from guessbot.storage.records import Event


class Boards(Protocol):
    async def open(self, event: Event) -> None:
        """Post a new event's board. If Discord won't have it, the event is taken back."""

    def refresh(self, event_id: int) -> None:
        """Post what is due in the background, so that no player waits for it."""


class Bot(Protocol):
    config: Config
    database: Database
    in_flight: InFlight

    @property
    def boards(self) -> Boards: ...

    def mention(self, command: str) -> str:
        """A command as text that can be clicked."""

    def get_guild(self, id: int, /) -> discord.Guild | None:
        """None unless the bot is a member."""

    def observe(self, name: str, outcome: str, seconds: float) -> None:
        """Count an interaction, for the metrics."""
