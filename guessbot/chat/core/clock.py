"""The bot's only clock."""

import discord


def now() -> float:
    return discord.utils.utcnow().timestamp()
