"""Keeping the commands that Discord lists the same as the bot's, in every language."""

import asyncio
import json
import logging
from copy import copy
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location
from discord.http import Route

from guessbot.chat.connection.clock import now
from guessbot.chat.connection.work import Throttle, failure_logged
from guessbot.storage import shared_state
from guessbot.storage.database import Database
from guessbot.wording.language import ENGLISH, language

log = logging.getLogger(__name__)

LEASE = "commands"
LEASE_SECONDS = 15
LONGEST_WAIT = 30
RECHECK_SECONDS = 600  # Two releases on one token must not overwrite each other without a pause.
# What a definition says. Discord adds ids and versions, and derives dm_permission.
DEFINING = (
    *("type", "name", "name_localizations", "description", "description_localizations"),
    *("default_member_permissions", "contexts", "integration_types", "nsfw"),
    *("options", "required", "choices", "value", "autocomplete", "channel_types"),
    *("min_value", "max_value", "min_length", "max_length"),
)


_TRANSLATED: dict[object, str] = {}  # Each command's definition, which is slow to make.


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


class Registration:
    def __init__(self, tree: app_commands.CommandTree[Any], database: Database) -> None:
        self._tree = tree
        self._database = database
        self._rechecking = Throttle(RECHECK_SECONDS)
        self._cleared: set[int] = set()
        self.ids: dict[str, int] = {}  # A command's id makes it clickable.

    async def register(self) -> None:
        """Of the processes that start together, one registers and the others find it done."""
        if await self._is_up_to_date():
            return
        while not await self._database.write(
            lambda db: shared_state.lease(db, LEASE, now(), LEASE_SECONDS)
        ):
            await asyncio.sleep(1)
        try:
            if not await self._is_up_to_date():
                await self._replace()
        finally:
            await self._database.write(lambda db: shared_state.write(db, LEASE, ""))

    async def recheck(self) -> None:
        """Discord has sent a command that is not as we know it."""
        if self._rechecking.is_due():
            with failure_logged("The commands could not be registered again"):
                await self.register()

    async def clear_server(self, guild_id: int) -> None:
        """Somebody has used a server's own command. We make none, so they are leftovers."""
        if guild_id not in self._cleared:
            self._cleared.add(guild_id)
            log.warning(
                "Server %d lists leftover commands of this application beside the bot's own, "
                "so they show twice. Removing the leftovers.",
                guild_id,
            )
            with failure_logged("The leftover commands could not be removed"):
                await self._tree.sync(guild=discord.Object(guild_id))

    async def _replace(self) -> None:
        """At the daily cap on commands, this raises RateLimited where `sync` sleeps for hours."""
        client = self._tree.client
        impatient = copy(client.http)
        impatient.max_ratelimit_timeout = LONGEST_WAIT
        listed = await impatient.bulk_upsert_global_commands(
            client.application_id, await self._ours()
        )
        self.ids = {command["name"]: int(command["id"]) for command in listed}
        log.info("Registered %d commands", len(self.ids))

    async def _ours(self) -> list[dict[str, Any]]:
        commands = self._tree.get_commands()
        for command in set(commands) - _TRANSLATED.keys():
            payload = await command.get_translated_payload(self._tree, Translator())
            _TRANSLATED[command] = json.dumps(payload)
        return [json.loads(_TRANSLATED[command]) for command in commands]

    async def _is_up_to_date(self) -> bool:
        client = self._tree.client
        # Not `fetch_commands`, which leaves out the translations.
        route = Route("GET", "/applications/{id}/commands", id=client.application_id)
        listed = await client.http.request(route, params={"with_localizations": "true"})
        self.ids = {command["name"]: int(command["id"]) for command in listed}
        return _by_name(listed) == _by_name(await self._ours())


def _by_name(commands: list[Any]) -> dict[str, object]:
    return {command["name"]: _definition(command) for command in commands}


def _definition(item: dict[str, Any]) -> dict[str, object]:
    """Discord leaves out what is empty or false, and sends permissions as text."""
    said: dict[str, object] = {}
    for key in DEFINING:
        value = item.get(key)
        if value is None or value is False or value in ([], {}):
            continue
        if key in ("options", "choices"):
            said[key] = [_definition(each) for each in value]
        elif isinstance(value, list):
            said[key] = sorted(value)
        else:
            said[key] = value if isinstance(value, dict) else str(value)
    return said
