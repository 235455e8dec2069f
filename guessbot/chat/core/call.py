"""One request from a player, whether a command, a button, a form or a typed message."""

from collections.abc import Callable
from typing import Any, Concatenate, ParamSpec, TypeVar

import discord
from sqlalchemy import Connection

from guessbot.chat.core.bot import Bot
from guessbot.chat.core.clock import now
from guessbot.service.actor import Actor, admit
from guessbot.service.refusals import NotYours
from guessbot.wording.language import Language, language
from guessbot.wording.layout import one_line

P = ParamSpec("P")
T = TypeVar("T")
Service = Callable[Concatenate[Connection, Actor, P], T]
Interaction = discord.Interaction[Any]


class Call:
    """Who is asking, in which language, and their way to the services."""

    def __init__(self, bot: Bot, actor: Actor, say: Language) -> None:
        self.bot = bot
        self.actor = actor
        self.say = say
        self.wrote = False  # It tried to write.
        self.saved = False  # What it wrote is committed.

    async def write(self, service: Service[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        def work(db: Connection) -> T:
            admit(db, self.actor)
            return service(db, self.actor, *args, **kwargs)

        self.wrote = True
        result = await self.bot.database.write(work)
        self.saved = True
        return result

    async def read(self, service: Service[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await self.bot.database.read(lambda db: service(db, self.actor, *args, **kwargs))

    def check_owner(self, owner_id: int) -> None:
        if owner_id != self.actor.id:
            raise NotYours


class TypedCall(Call):
    def __init__(self, bot: Bot, message: discord.Message) -> None:
        guild_id = message.guild.id if message.guild else None
        actor = _actor(message, message.author, message.channel.id, guild_id)
        super().__init__(bot, actor, language(None))


class InteractionCall(Call):
    def __init__(self, interaction: Interaction) -> None:
        bot: Bot = interaction.client
        guild_id = interaction.guild_id
        say = language(interaction.locale.value)
        actor = _actor(
            interaction,
            interaction.user,
            interaction.channel_id or 0,
            guild_id if guild_id and bot.get_guild(guild_id) else None,
            moderator=interaction.permissions.manage_messages,
            language=say.code,
        )
        super().__init__(bot, actor, say)
        self.interaction = interaction

    @property
    def server_language(self) -> Language:
        """The server's own language in Discord. Its setting here may override that."""
        locale = self.interaction.guild_locale
        return language(locale.value if locale else None)

    @property
    def can_embed(self) -> bool:
        return self.interaction.guild_id is None or self.interaction.app_permissions.embed_links

    @property
    def can_attach(self) -> bool:
        return self.interaction.guild_id is None or self.interaction.app_permissions.attach_files

    def field(self, name: str) -> str:
        """What was typed into one box of the submitted form."""
        data: Any = self.interaction.data
        for row in data["components"]:
            for box in row.get("components") or [row.get("component", row)]:
                if box.get("custom_id") == name:
                    return str(box.get("value") or "")
        return ""


def _actor(
    request: discord.abc.Snowflake,
    user: discord.User | discord.Member,
    channel_id: int,
    guild_id: int | None,
    *,
    moderator: bool = False,
    language: str | None = None,
) -> Actor:
    return Actor(
        id=user.id,
        name=one_line(user.display_name) or user.name,
        username=user.name,
        channel_id=channel_id,
        guild_id=guild_id,
        moderator=moderator,
        language=language,
        request_id=request.id,
        sent_at=discord.utils.snowflake_time(request.id).timestamp(),
        now=now(),
    )
