"""What commands share: where they are offered, and options that recur."""

from collections.abc import Mapping
from typing import Any, TypeVar

import discord
from discord import app_commands

from guessbot.chat.core.cards import MAX_TEXT
from guessbot.engine.twists import TwistKind
from guessbot.wording.language import _

K = TypeVar("K", bound=str)
Command = app_commands.Command[Any, ..., Any] | app_commands.Group

# Server commands are offered to user installs too, so that they can say why they won't work.
SERVERS = app_commands.AppCommandContext(guild=True, dm_channel=False, private_channel=False)
servers_only = app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)

Text = app_commands.Range[str, None, MAX_TEXT]

# Numbers are text options: Discord's own number box reads "1,000" differently in each language.
bounds = app_commands.describe(
    high=_("The highest number, such as 1000"), low=_("The lowest number, such as 1")
)


def choices(labels: Mapping[K, str]) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=label, value=str(value)) for value, label in labels.items()]


_TWISTS = {
    TwistKind.BLIND: _("blind: nothing shows what is still possible"),
    TwistKind.STEEP: _("steep: too high costs 5 tries"),
    TwistKind.LOADED: _("loaded: big numbers are likelier"),
}
TWISTS = choices(_TWISTS)


class TextChannel(app_commands.Transformer):
    """discord.py's own fails before the command can say that the bot is not in the server."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        return [discord.ChannelType.text, discord.ChannelType.news]

    async def transform(self, _interaction: discord.Interaction, value: Any, /) -> Any:
        return value
