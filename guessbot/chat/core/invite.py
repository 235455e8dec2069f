"""The link that adds the bot to a server, with the permissions that it needs."""

import discord

from guessbot.config import Config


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
