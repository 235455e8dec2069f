"""All that a feature may know of the bot."""

from collections.abc import Callable
from typing import Any, Protocol

import discord
from discord import app_commands

from guessbot.chat.connection.direct import DirectReplies
from guessbot.chat.connection.pacer import Pacer
from guessbot.chat.connection.window import Windows
from guessbot.chat.connection.work import InFlight, Lane
from guessbot.chat.core.cards import Card
from guessbot.config import Config
from guessbot.sandbox.pool import Pool
from guessbot.service.actor import Actor
from guessbot.service.contests.giveaways import Line
from guessbot.service.games.routing import Outcome
from guessbot.storage.database import Database
from guessbot.storage.records import Event, Giveaway
from guessbot.wording.language import Language


class Boards(Protocol):
    async def open(self, event: Event, before: Event | None = None) -> None:
        """Post a new board. If Discord refuses it, the event goes back to how it was `before`."""

    def refresh(self, event_id: int) -> None:
        """Post what is due in the background, so that no player waits for it."""

    async def next_in_line(self, giveaway: Giveaway) -> Line:
        """Ask Discord who is still a member, down to the first who could have the prize."""


class Bot(Protocol):
    config: Config
    database: Database
    direct: DirectReplies
    in_flight: InFlight
    lane: Lane
    observe: Callable[[str, str, float], None]  # Counts an interaction, for the metrics.
    pacer: Pacer
    judging: Pool
    playing: Pool  # Apart, so that a typed reply never waits behind whole programs.
    windows: Windows

    @property
    def boards(self) -> Boards: ...

    @property
    def tree(self) -> app_commands.CommandTree[Any]: ...

    @property
    def application(self) -> discord.AppInfo | None: ...

    def mention(self, command: str) -> str:
        """A command as text that can be clicked."""

    def card_for(self, outcome: Outcome, say: Language, actor: Actor) -> Card:
        """A move can reach any feature's game, and no feature knows another's cards."""

    def get_guild(self, id: int, /) -> discord.Guild | None:
        """None unless the bot is a member."""
