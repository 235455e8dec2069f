"""Registering the commands with Discord: in every language, once, and only if they changed."""

import asyncio
import json
import logging
from hashlib import sha256
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location
from sqlalchemy import Connection

from guessbot.chat.core.clock import now
from guessbot.storage import shared_state
from guessbot.storage.connecting import lock
from guessbot.storage.database import Database
from guessbot.wording.language import ENGLISH, language

log = logging.getLogger(__name__)

FINGERPRINT = "commands"
LEASE_SECONDS = 15
REGISTRATION_LOCK = 2  # No Discord id is this small.


class Translator(app_commands.Translator):
    """Names stay English, so that a class shares one set of instructions."""

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        say = language(locale.value)
        is_name = context.location in (
            Location.command_name,
            Location.group_name,
            Location.parameter_name,
        )
        return None if is_name or say is ENGLISH else say(string.message)


async def register(tree: app_commands.CommandTree[Any], database: Database) -> dict[str, int]:
    """Returns each command's id, which makes it clickable."""
    translator = Translator()
    await tree.set_translator(translator)
    commands = tree.get_commands()
    payloads = [await command.get_translated_payload(tree, translator) for command in commands]
    fingerprint = sha256(json.dumps([tree.client.application_id, payloads]).encode()).hexdigest()

    def note_done(db: Connection) -> None:
        lock(db, REGISTRATION_LOCK)
        shared_state.write(db, FINGERPRINT, fingerprint)

    if await _is_turn_to_register(database, fingerprint):
        registered = await tree.sync()
        await database.write(note_done)
        log.info("Registered %d commands", len(registered))
    else:
        registered = await tree.fetch_commands()
        if {command.name for command in registered} != {command.name for command in commands}:
            registered = await tree.sync()  # Something else has changed them in Discord.
    return {command.name: command.id for command in registered}


async def _is_turn_to_register(database: Database, fingerprint: str) -> bool:
    """Of the processes that start together, one registers and the others wait for it."""

    def look(db: Connection) -> bool | None:
        lock(db, REGISTRATION_LOCK)
        if shared_state.read(db, FINGERPRINT) == fingerprint:
            return False
        return shared_state.lease(db, FINGERPRINT, now(), LEASE_SECONDS) or None

    while (turn := await database.write(look)) is None:
        await asyncio.sleep(1)
    return turn
