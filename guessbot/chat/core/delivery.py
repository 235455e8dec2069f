"""Getting a reply to Discord in time: directly, or after a deferral if the work is slow."""

import asyncio
import functools
import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import Any

import aiohttp
import discord
from discord.http import Route
from discord.webhook.async_ import async_context

from guessbot.chat.core import cards
from guessbot.chat.core.call import Call, Interaction, InteractionCall
from guessbot.chat.core.cards import Card, Form, notice

log = logging.getLogger(__name__)

Reply = Card | Form | list[Card]

DEFER_AFTER = 2  # Discord allows 3 s, and the deferral itself must travel.
ALREADY_ANSWERED = 40060
NETWORK_ERRORS = (aiohttp.ClientError, OSError)
SEND_ERRORS = (discord.HTTPException, *NETWORK_ERRORS)
NEW_MESSAGE, EDITED_MESSAGE = 4, 7
EPHEMERAL = 64


def apology(call: Call) -> Card:
    if call.saved:  # Trying again would make the move twice.
        return notice(call.say("That counted, but I couldn't show you the result. Sorry!"))
    return notice(call.say("Sorry, something went wrong on my side. Please try again."))


class Responder:
    """Gets a reply to Discord in time. Its clock runs from the moment it is made."""

    def __init__(self, call: InteractionCall) -> None:
        self._call = call
        self._interaction = call.interaction
        self._deferral: asyncio.Task[None] | None = None
        self._replied = False
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER, self._start_deferring)

    async def deliver(self, reply: Reply) -> bool:
        """False if the player never saw it."""
        self._timer.cancel()
        parts: Sequence[Card | Form] = reply if isinstance(reply, list) else [reply]
        try:
            if self._deferral:
                await self._deferral
            for part in parts:
                await _persist(functools.partial(self._send, part))
                self._replied = True
        except SEND_ERRORS as error:
            log.warning("A reply was not delivered: %s", describe_failure(error))
            if isinstance(error, discord.HTTPException) and error.status in (400, 403, 413):
                await self._apologise()  # Discord turned the card down, but is still listening.
            return False
        except Exception:
            log.exception("A reply could not be built")
            await self._apologise()
            return False
        return True

    async def _apologise(self) -> None:
        with suppress(*SEND_ERRORS):
            await self._send(apology(self._call))

    def _start_deferring(self) -> None:
        # A command is deferred privately, as its reply may turn out to be a refusal.
        defer = functools.partial(self._interaction.response.defer, ephemeral=True)
        self._deferral = asyncio.create_task(_persist(defer))

    async def _send(self, reply: Card | Form) -> None:
        if isinstance(reply, Form):
            await self._interaction.response.send_modal(cards.modal(reply))
            return
        source = self._interaction.message
        # What is private must not land on a card that others can see.
        edit = bool(source and reply.in_place and (source.flags.ephemeral or not reply.private))
        if self._deferral or self._replied or reply.files:
            await self._send_by_library(reply, edit=edit)
        else:
            message = cards.as_json(reply, embeds=self._call.can_embed)
            await _respond(self._interaction, message, edit=edit, private=reply.private)

    async def _send_by_library(self, card: Card, *, edit: bool) -> None:
        interaction = self._interaction
        contents, files = cards.contents(card, embeds=self._call.can_embed), cards.files(card)
        if self._deferral and not self._replied and (edit or interaction.message is None):
            await interaction.edit_original_response(**contents, attachments=files)
        elif self._deferral or self._replied:
            await interaction.followup.send(**contents, files=files, ephemeral=card.private)
        elif edit:
            await interaction.response.edit_message(**contents, attachments=files)
        else:
            await interaction.response.send_message(**contents, files=files, ephemeral=card.private)


async def _respond(
    interaction: Interaction, message: dict[str, Any], *, edit: bool, private: bool
) -> None:
    """The usual reply, through discord.py's retries but not its `send_message`.

    That has Discord send the whole message back, and builds objects out of both copies, which is
    a sixth of a guess's CPU. These are discord.py's internals, hence the narrow pin on it.
    """
    if edit:
        message["attachments"] = []
    elif private:
        message["flags"] = EPHEMERAL
    path = "/interactions/{webhook_id}/{webhook_token}/callback"
    route = Route("POST", path, webhook_id=interaction.id, webhook_token=interaction.token)
    payload = {"type": EDITED_MESSAGE if edit else NEW_MESSAGE, "data": message}
    await async_context.get().request(route, interaction._session, payload=payload)


async def _persist(send: Callable[[], Awaitable[object]]) -> None:
    """discord.py retries 429 and 5xx answers, but not a connection that was reset."""
    try:
        try:
            await send()
        except NETWORK_ERRORS:
            await send()
    except discord.HTTPException as error:
        if error.code != ALREADY_ANSWERED:  # Then an earlier attempt did get through.
            raise


def describe_failure(error: Exception) -> str:
    """For the log. A network error's own text may hold a URL, and with it a token."""
    return str(error) if isinstance(error, discord.HTTPException) else type(error).__name__
