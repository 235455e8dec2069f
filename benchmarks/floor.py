"""The floor: the least that a discord.py bot can do for a /guess.

It meets the same stand-in as the bot. It needs no message intent, so it is sent no echoes.
"""

import os

import discord
from discord import app_commands

client = discord.Client(intents=discord.Intents(guilds=True))
tree = app_commands.CommandTree(client)


@tree.command()
async def guess(interaction: discord.Interaction, number: str) -> None:
    await interaction.response.send_message("Too High!")


if __name__ == "__main__":
    client.run(os.environ["DISCORD_TOKEN"])
