"""Whether a public reply reaches anybody else."""

import discord

from guessbot.chat.core.call import InteractionCall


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
