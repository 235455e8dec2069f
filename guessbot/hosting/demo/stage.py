"""A bot with a throwaway database, a channel, and the people in it."""

import tempfile
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

import discord
import simcord
from sqlalchemy import URL

from guessbot.chat.client import GuessBot
from guessbot.chat.core.cards import Card, as_json
from guessbot.chat.games.controls import welcome
from guessbot.config import Config
from guessbot.storage.admin import migrating
from guessbot.storage.database import Database
from guessbot.wording.language import ENGLISH as say  # SimCord's page has no other language.
from guessbot.wording.layout import lines, paragraphs

CLASSMATES = ("Ada", "Ben", "Cleo", "Dev", "Eli")  # The most careful first.
SETTLE_WITHIN = 30  # SimCord's own 5 s would end the demo on a busy machine.

Visitor = simcord.MemberActor | simcord.UserHandle


@dataclass(frozen=True)
class Stage:
    env: simcord.Env
    database: Database
    channel: simcord.ChannelHandle
    visitors: Sequence[Visitor]  # Those whom the page can be. In a server, the teacher is first.
    classmates: Sequence[simcord.MemberActor] = ()

    async def move_clock_to(self, moment: float) -> None:
        """Simulated time stands still unless it is moved."""
        self.env.backend.advance_clock(max(0, moment - self.env.now().timestamp()))
        await self.env.settle()

    def tell(self, visitor: Visitor, card: Card) -> None:
        """A private word in the bot's name, which real Discord allows only as a reply."""
        backend, message = self.env.backend, as_json(card)
        backend.create_message(
            self.channel.id,
            backend.bot_user.id,
            message["content"],
            embeds=message["embeds"],
            components=message["components"],
            flags=discord.MessageFlags(ephemeral=True).value,
            interaction_metadata={"user": {"id": str(visitor.id)}},
            broadcast=False,
        )

    def welcome(self) -> None:
        for visitor in self.visitors:
            card = welcome(say, visitor.id, in_server=bool(self.classmates))
            card.body = paragraphs(card.body, self._advice(visitor) if self.classmates else None)
            self.tell(visitor, card)

    def _advice(self, visitor: Visitor) -> str:
        ideas = lines(
            say("`/class start` runs a lesson") if visitor is self.visitors[0] else None,
            say("`/race start` starts a race"),
            say("`/duel Ada` challenges Ada"),
        )
        return paragraphs(
            lines(say("Scripted classmates will play with you:"), ideas),
            say("**Viewing as**, at the top, switches between teacher and student."),
        )


@asynccontextmanager
async def open_stage(*, dm: bool) -> AsyncIterator[Stage]:
    with tempfile.TemporaryDirectory() as folder:
        url = URL.create("sqlite", database=str(Path(folder, "demo.db")))
        migrating.prepare(url)
        database = Database(url)
        try:
            bot = GuessBot(Config(url), database)
            async with simcord.run(bot, settle_timeout=SETTLE_WITHIN) as env:
                assert bot.user
                await bot.user.edit(username="guessbot")
                stage = _dm(env, database) if dm else _classroom(env, database)
                await stage.move_clock_to(time.time())
                yield stage
        finally:
            database.close()


def _dm(env: simcord.Env, database: Database) -> Stage:
    player = env.create_user("player", global_name="Player")
    env.create_guild("Demo").add_member(player)  # A DM needs a server in common.
    return Stage(env, database, player.dm_channel, [player])


def _classroom(env: simcord.Env, database: Database) -> Stage:
    guild = env.create_guild("Demo")
    staff = guild.create_role(
        "Staff", permissions=discord.Permissions(manage_messages=True, manage_guild=True)
    )
    visitors = [
        guild.add_member(env.create_user("teacher", global_name="Teacher"), roles=[staff]),
        guild.add_member(env.create_user("student", global_name="Student")),
    ]
    classmates = [
        guild.add_member(
            env.create_user(name.lower(), global_name=say("{name} (scripted)", name=name))
        )
        for name in CLASSMATES
    ]
    return Stage(env, database, guild.create_text_channel("classroom"), visitors, classmates)
