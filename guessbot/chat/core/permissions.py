"""Whether the bot may post where it is asked to."""

import discord

from guessbot.chat.core.call import InteractionCall
from guessbot.chat.core.refusals import MissingPermissions
from guessbot.service import events


def check_can_post(call: InteractionCall) -> None:
    events.guild_of(call.actor)
    in_thread = isinstance(call.interaction.channel, discord.Thread)
    needed = (
        "view_channel",
        "send_messages_in_threads" if in_thread else "send_messages",
        "embed_links",
    )
    if missing := [name for name in needed if not getattr(call.interaction.app_permissions, name)]:
        raise MissingPermissions(missing)
