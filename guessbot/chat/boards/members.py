"""Asking Discord who is still in a server. Without the members intent, that is a request each."""

from collections.abc import Iterable

import discord

from guessbot.chat.connection.pacer import Pacer, Rank

UNKNOWN_MEMBER, UNKNOWN_USER = 10007, 10013


async def down_to_a_member(
    client: discord.Client, pacer: Pacer, guild_id: int, player_ids: Iterable[int]
) -> dict[int, bool]:
    """Whether each is a member, up to the first who is. Any other error proves nothing."""
    found: dict[int, bool] = {}
    for player_id in player_ids:
        await pacer.turn(Rank.RESULT)
        try:
            await client.http.get_member(guild_id, player_id)
        except discord.NotFound as error:
            if error.code not in (UNKNOWN_MEMBER, UNKNOWN_USER):
                raise
            found[player_id] = False
        else:
            return found | {player_id: True}
    return found
