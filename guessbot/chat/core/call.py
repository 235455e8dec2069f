"""One request from a player, whether a command, a button, a form or a typed message."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any, ParamSpec, TypeVar

import discord
from sqlalchemy import Connection

from guessbot.chat.connection import clock
from guessbot.chat.connection.window import TooLate, Window
from guessbot.chat.core.bot import Bot
from guessbot.chat.core.cards import MAX_TEXT
from guessbot.service import refusals
from guessbot.service.actor import Actor, admit
from guessbot.service.games.requests import Service
from guessbot.storage.connecting import Unavailable
from guessbot.wording.language import Language, language
from guessbot.wording.layout import is_blank, one_line

PEEK_SECONDS = 1.5

P = ParamSpec("P")
T = TypeVar("T")
R = TypeVar("R")
Interaction = discord.Interaction[Any]


class Call:
    """Who is asking, in which language, and their way to the services."""

    # As they are for a message in a DM. An interaction brings its own.
    source: discord.Message | None = None  # The card whose button was pressed.
    in_server = False  # Whether or not that has installed the bot.
    permissions = discord.Permissions.none()
    filesize_limit = discord.utils.DEFAULT_FILE_SIZE_LIMIT_BYTES

    def __init__(self, bot: Bot, actor: Actor, say: Language) -> None:
        self.bot = bot
        self.actor = actor
        self.say = say
        self.window: Window | None = None  # A typed message can be answered at any time.
        self.saved = False  # What it wrote is committed.

    @property
    def can_attach(self) -> bool:
        return True

    async def write(self, service: Service[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        window = None if self.saved else self.window  # What has begun is finished.

        def work(db: Connection) -> T:
            if window and not window.is_open:
                raise TooLate
            admit(db, self.actor, again=self.saved)
            return service(db, self.actor, *args, **kwargs)

        if window:
            await window.before_a_move()
        result = await self.bot.database.write(work)
        self.saved = True
        return result

    async def read(self, service: Service[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await self.bot.database.read(lambda db: service(db, self.actor, *args, **kwargs))

    async def heavy(self, job: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Run a report, an export or a picture in the lane. A member has one there at a time."""
        if self.window:
            self.window.stand_aside()
        return await self.bot.lane.run(self.actor.id, partial(job, *args, **kwargs))

    async def heavy_read(
        self, show: Callable[[T], R], service: Service[P, T], /, *args: P.args, **kwargs: P.kwargs
    ) -> R:
        """Read and show in one job, so that what was read never waits in memory behind others."""

        def work(db: Connection) -> R:
            return show(service(db, self.actor, *args, **kwargs))

        return await self.heavy(self.bot.database.read_in_this_thread, work)

    async def peek(self, service: Service[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """A read before a form. A form cannot be deferred, so this gives up in time to say so."""
        try:
            return await asyncio.wait_for(self.read(service, *args, **kwargs), PEEK_SECONDS)
        except TimeoutError:
            raise Unavailable("a read before a form took too long") from None

    def field(self, name: str, max_length: int = MAX_TEXT) -> str:
        """What was typed into one box of a form."""
        raise NotImplementedError

    def check_owner(self, owner_id: int) -> None:
        if owner_id != self.actor.id:
            raise refusals.not_yours()


class TypedCall(Call):
    def __init__(self, bot: Bot, message: discord.Message) -> None:
        guild_id = message.guild.id if message.guild else None
        actor = _actor(message, message.author, message.channel.id, guild_id)
        super().__init__(bot, actor, language(None))
        self._text = message.content

    def field(self, name: str, max_length: int = MAX_TEXT) -> str:
        return self._text  # It stands for a form with one box.


class InteractionCall(Call):
    window: Window

    def __init__(self, interaction: Interaction) -> None:
        bot: Bot = interaction.client
        guild_id = interaction.guild_id
        say = language(interaction.locale.value)
        actor = _actor(
            interaction,
            interaction.user,
            interaction.channel_id or 0,
            guild_id if guild_id and bot.get_guild(guild_id) else None,
            parent_id=getattr(interaction.channel, "parent_id", None),
            moderator=interaction.permissions.manage_messages,
            language=say.code,
        )
        super().__init__(bot, actor, say)
        self.interaction, self.source = interaction, interaction.message
        self.in_server = guild_id is not None
        self.permissions, self.filesize_limit = interaction.permissions, interaction.filesize_limit
        self.window = Window(bot.windows, interaction, actor.sent_at)

    @property
    def server_language(self) -> Language:
        """For what a whole channel reads, unless the server's setting here overrides it.

        Only a Community can choose a language in Discord. All others are said to speak English.
        """
        guild, locale = self.interaction.guild, self.interaction.guild_locale
        is_community = guild is not None and "COMMUNITY" in guild.features
        if locale and (is_community or locale is not discord.Locale.american_english):
            return language(locale.value)
        return self.say

    @property
    def can_embed(self) -> bool:
        return self.interaction.guild_id is None or self.interaction.app_permissions.embed_links

    @property
    def can_attach(self) -> bool:
        return self.interaction.guild_id is None or self.interaction.app_permissions.attach_files

    def field(self, name: str, max_length: int = MAX_TEXT) -> str:
        data: Any = self.interaction.data
        for row in data["components"]:
            for box in row.get("components") or [row.get("component", row)]:
                if box.get("custom_id") == name:
                    if len(text := str(box.get("value") or "")) > max_length:
                        raise refusals.too_long(max_length)
                    return text
        return ""


def shown_name(user: discord.User | discord.Member) -> str:
    name = one_line(user.display_name)
    return user.name if is_blank(name) else name


def _actor(
    request: discord.abc.Snowflake,
    user: discord.User | discord.Member,
    channel_id: int,
    guild_id: int | None,
    *,
    parent_id: int | None = None,
    moderator: bool = False,
    language: str | None = None,
) -> Actor:
    return Actor(
        id=user.id,
        name=shown_name(user),
        username=user.name,
        channel_id=channel_id,
        guild_id=guild_id,
        parent_id=parent_id,
        moderator=moderator,
        language=language,
        request_id=request.id,
        sent_at=clock.time_of(request.id),
        now=clock.now(),
    )
