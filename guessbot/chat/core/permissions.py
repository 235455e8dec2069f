"""What the bot may do where: the permissions that it asks for, and why it cannot post."""

from collections.abc import Sequence

import discord

from guessbot.chat.core.call import InteractionCall
from guessbot.config import Config
from guessbot.engine.refusals import Refused
from guessbot.service.events import lifecycle
from guessbot.wording.language import Language, _

NO_ACCESS, NO_PERMISSION, ARCHIVED, LOCKED = 50001, 50013, 50083, 160005
NAMES = {
    "view_channel": _("View Channel"),
    "send_messages": _("Send Messages"),
    "send_messages_in_threads": _("Send Messages in Threads"),
    "embed_links": _("Embed Links"),
    "connect": _("Connect"),
    "attach_files": _("Attach Files"),
}
_TO_POST = ("view_channel", "send_messages", "embed_links")


def needed_permissions(config: Config) -> discord.Permissions:
    return discord.Permissions(
        view_channel=True,
        send_messages=True,
        send_messages_in_threads=True,
        embed_links=True,
        attach_files=True,
        add_reactions=config.chat_guesses,
        read_message_history=config.chat_guesses,  # Discord asks for it along with reactions.
    )


def invite_link(application_id: int, config: Config) -> str:
    return discord.utils.oauth_url(application_id, permissions=needed_permissions(config))


def check_can_post_in(call: InteractionCall, channel_id: int) -> None:
    guild = call.bot.get_guild(lifecycle.guild_of(call.actor))
    channel = guild and guild.get_channel(channel_id)
    granted = channel.permissions_for(guild.me) if guild and channel else discord.Permissions.none()
    _require(call.say, granted, _TO_POST)


def check_can_post(call: InteractionCall) -> None:
    lifecycle.guild_of(call.actor)
    channel = call.interaction.channel
    needed = list(_TO_POST)
    if isinstance(channel, discord.Thread):
        needed[1] = "send_messages_in_threads"
        if channel.locked and not call.interaction.app_permissions.manage_threads:
            raise cannot_post(LOCKED)
    elif isinstance(channel, discord.VoiceChannel | discord.StageChannel):
        needed.append("connect")  # Even for its chat.
    _require(call.say, call.interaction.app_permissions, needed)


def _require(say: Language, granted: discord.Permissions, needed: Sequence[str]) -> None:
    if missing := [name for name in needed if not getattr(granted, name)]:
        raise missing_permissions(say, missing)


def missing_permissions(say: Language, names: list[str]) -> Refused:
    missing = ", ".join(say(NAMES[name]) for name in names)
    return Refused("I can't do that until an admin gives me: **{missing}**.", missing=missing)


def cannot_post(code: int | None) -> Refused:
    """The code is Discord's own, unless the network failed."""
    if code in (NO_ACCESS, NO_PERMISSION):
        return Refused(
            "I'm not allowed to post here, so nothing was started. In a private thread, mention me "
            "once to let me in. Elsewhere, ask an admin to check my permissions."
        )
    if code in (ARCHIVED, LOCKED):
        return Refused(
            "This thread is locked or closed, so nothing was started. Open it, or use a channel."
        )
    return Refused("Discord wouldn't let me post here, so nothing was started. Please try again.")


def can_be_seen(call: InteractionCall) -> bool:
    """Discord keeps the replies of a user's own app private, unless they may post with it."""
    interaction, may = call.interaction, call.interaction.permissions
    if interaction.guild_id is None:
        return not interaction.context.dm_channel  # That is their DM with the bot.
    # A button's install may be somebody else's, which is no "user integration" to whoever presses.
    is_members_app = interaction.is_user_integration() or not call.actor.guild_id
    if interaction.is_guild_integration() or not is_members_app:
        return True
    in_thread = isinstance(interaction.channel, discord.Thread)
    return may.use_external_apps and (
        may.send_messages_in_threads if in_thread else may.send_messages
    )
