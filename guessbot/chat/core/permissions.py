"""Whether the bot may post where it is asked to."""

import discord

from guessbot.chat.core.call import InteractionCall
from guessbot.chat.core.refusals import LOCKED, CannotPost, MissingPermissions
from guessbot.service import events


def check_can_post(call: InteractionCall) -> None:
    events.guild_of(call.actor)
    channel = call.interaction.channel
    needed = ["view_channel", "send_messages", "embed_links"]
    if isinstance(channel, discord.Thread):
        needed[1] = "send_messages_in_threads"
        if channel.locked and not call.interaction.app_permissions.manage_threads:
            raise CannotPost(LOCKED)
    elif isinstance(channel, discord.VoiceChannel | discord.StageChannel):
        needed.append("connect")  # Even for its chat.
    if missing := [name for name in needed if not getattr(call.interaction.app_permissions, name)]:
        raise MissingPermissions(missing)
