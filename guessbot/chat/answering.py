"""The one place that answers Discord.

Every interaction gets one direct reply, or a deferral first if its work is slow. A refusal becomes
a private explanation, and a bug a private apology with a logged traceback.
"""

import asyncio
import functools
import logging
import time
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from contextlib import suppress
from typing import Any, Concatenate, ParamSpec

import aiohttp
import discord

from guessbot.chat import buttons, cards
from guessbot.chat.calls import Call, Interaction, InteractionCall
from guessbot.chat.cards import Card, Form, notice
from guessbot.chat.refusals import explain
from guessbot.engine.refusals import Refusal
from guessbot.service.refusals import DeliveredTwice, Erased
from guessbot.storage.connecting import Unavailable

log = logging.getLogger(__name__)

P = ParamSpec("P")
Reply = Card | Form | list[Card]

DEFER_AFTER = 2  # Discord allows 3 s, and the deferral itself must travel.
ALREADY_ANSWERED = 40060
NETWORK_ERRORS = (aiohttp.ClientError, OSError)


def answered(
    handler: Callable[Concatenate[InteractionCall, P], Awaitable[Reply]],
) -> Callable[Concatenate[Interaction, P], Coroutine[Any, Any, None]]:
    """Make a command out of a function that takes a call and returns its reply."""

    @functools.wraps(handler)
    async def command(interaction: Interaction, /, *args: P.args, **options: P.kwargs) -> None:
        name = interaction.command.qualified_name if interaction.command else ""
        await answer(interaction, f"/{name}", lambda call: handler(call, *args, **options))

    return command


async def answer_press(interaction: Interaction) -> None:
    """Answer a button or a submitted form."""
    found = buttons.route(interaction.custom_id or "")
    if found is None:
        await answer(interaction, "unknown", refuse_unknown)
    else:
        handler, arguments = found
        await answer(interaction, handler.__name__, lambda call: handler(call, *arguments))


async def refuse_unknown(call: InteractionCall) -> Reply:
    raise Erased


async def answer(
    interaction: Interaction, name: str, work: Callable[[InteractionCall], Awaitable[Reply]]
) -> None:
    bot, began = interaction.client, time.perf_counter()
    with bot.in_flight.track(interaction.id) as is_first:
        if not is_first:
            return
        call = InteractionCall(interaction)
        responder = Responder(call)
        reply, outcome = await attempt(call, work(call))
        if not await responder.deliver(reply):
            outcome = "undelivered"
        bot.observe(name, outcome, time.perf_counter() - began)
        if not call.wrote and interaction.type is discord.InteractionType.application_command:
            with suppress(Refusal, Unavailable):
                await call.write(lambda db, actor: None)  # To note their language.


async def attempt(call: Call, work: Awaitable[Reply]) -> tuple[Reply, str]:
    """The reply, whatever happens, and a word for how it went."""
    try:
        return await work, "ok"
    except DeliveredTwice:
        return [], "duplicate"
    except Refusal as refusal:
        return notice(explain(call.say, refusal)), "refused"
    except Unavailable as error:
        log.warning("The database is unavailable: %s", error)
        text = call.say("I couldn't reach my database just now. Please try again in a moment.")
        return notice(text), "unavailable"
    except Exception:
        log.exception("A handler failed")
        return apology(call), "error"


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
        except (discord.HTTPException, *NETWORK_ERRORS) as error:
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
        with suppress(discord.HTTPException, *NETWORK_ERRORS):
            await self._send(apology(self._call))

    def _start_deferring(self) -> None:
        # A command is deferred privately, as its reply may turn out to be a refusal.
        defer = functools.partial(self._interaction.response.defer, ephemeral=True)
        self._deferral = asyncio.create_task(_persist(defer))

    async def _send(self, reply: Card | Form) -> None:
        interaction = self._interaction
        if isinstance(reply, Form):
            await interaction.response.send_modal(cards.modal(reply))
            return
        contents, files = cards.contents(reply, embeds=self._call.can_embed), cards.files(reply)
        source = interaction.message
        # What is private must not land on a card that others can see.
        edit = source and reply.in_place and (source.flags.ephemeral or not reply.private)
        if self._deferral and not self._replied and (edit or source is None):
            await interaction.edit_original_response(**contents, attachments=files)
        elif self._deferral or self._replied:
            await interaction.followup.send(**contents, files=files, ephemeral=reply.private)
        elif edit:
            await interaction.response.edit_message(**contents, attachments=files)
        else:
            await interaction.response.send_message(
                **contents, files=files, ephemeral=reply.private
            )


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
