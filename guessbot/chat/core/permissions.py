"""Whether the bot may post where it is asked to, and which roles a member has."""

from collections.abc import Sequence

import discord

from guessbot.chat.core.call import InteractionCall
from guessbot.chat.core.refusals import LOCKED, CannotPost, MissingPermissions
from guessbot.service.events import lifecycle

_TO_POST = ("view_channel", "send_messages", "embed_links")


def check_can_post_in(call: InteractionCall, channel_id: int) -> None:
    guild = call.bot.get_guild(lifecycle.guild_of(call.actor))
    channel = guild and guild.get_channel(channel_id)
    held = channel.permissions_for(guild.me) if guild and channel else discord.Permissions.none()
    _require(held, _TO_POST)


def check_can_post(call: InteractionCall) -> None:
    lifecycle.guild_of(call.actor)
    channel = call.interaction.channel
    needed = list(_TO_POST)
    if isinstance(channel, discord.Thread):
        needed[1] = "send_messages_in_threads"
        if channel.locked and not call.interaction.app_permissions.manage_threads:
            raise CannotPost(LOCKED)
    elif isinstance(channel, discord.VoiceChannel | discord.StageChannel):
        needed.append("connect")  # Even for its chat.
    _require(call.interaction.app_permissions, needed)


def role_ids(call: InteractionCall) -> set[int]:
    """Without @everyone."""
    member = call.interaction.user
    roles = member.roles if isinstance(member, discord.Member) else []
    return {role.id for role in roles if not role.is_default()}


def _require(held: discord.Permissions, needed: Sequence[str]) -> None:
    if missing := [name for name in needed if not getattr(held, name)]:
        raise MissingPermissions(missing)
