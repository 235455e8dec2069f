"""Discord sends a bot its own messages back. They are dropped before discord.py parses them."""

from typing import Any

import discord


def drop(client: discord.Client) -> None:
    parsers = client._connection.parsers  # discord.py has no public hook before parsing.
    parse_message = parsers["MESSAGE_CREATE"]

    def parse_unless_a_bots(message: Any) -> None:
        if not message["author"].get("bot"):
            parse_message(message)

    parsers["MESSAGE_CREATE"] = parse_unless_a_bots
    parsers["MESSAGE_UPDATE"] = lambda _message: None  # An edit is never a move.
