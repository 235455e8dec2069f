"""The one way in for every interaction: do its work, and have a reply whatever happens.

A refusal becomes a private explanation, and a bug a private apology with a logged traceback.
"""

import functools
import inspect
import logging
import time
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

import discord
from discord import app_commands

from guessbot.chat.connection.window import SEND_ERRORS, TooLate
from guessbot.chat.core import actions, last_card
from guessbot.chat.core.bot import Bot
from guessbot.chat.core.buttons import Action
from guessbot.chat.core.call import Call, Interaction, InteractionCall, TypedCall
from guessbot.chat.core.cards import MAX_TEXT, Card, notice
from guessbot.chat.core.delivery import Reply, Responder, apology, describe_failure, too_slow
from guessbot.chat.core.guards import check_allowed
from guessbot.chat.core.refusals import refused
from guessbot.engine.refusals import Refusal, Refused
from guessbot.service import refusals
from guessbot.service.refusals import DeliveredTwice
from guessbot.storage.connecting import Unavailable

log = logging.getLogger(__name__)

P = ParamSpec("P")
A = TypeVar("A", bound=Action)
R = TypeVar("R")
Handler = Callable[[InteractionCall, A], Awaitable[R]]

ROUTES: dict[str, tuple[type[Action], Handler[Any, Any]]] = {}


def on(action: type[A]) -> Callable[[Handler[A, R]], Handler[A, R]]:
    """Register an action's handler. The handler's name is its label in the metrics."""

    def register(handler: Handler[A, R]) -> Handler[A, R]:
        assert action.name not in ROUTES, action.name
        ROUTES[action.name] = action, handler
        return handler

    return register


def route(custom_id: str) -> tuple[Callable[..., Awaitable[Reply]], Action] | None:
    """The handler and its action, or None for an id that is not one of ours."""
    name, *texts = custom_id.partition("#")[0].split(":")
    try:
        action, handler = ROUTES[name]
        return handler, action.read(texts)
    except (KeyError, TypeError, ValueError):
        return None


def dispatched(
    handler: Callable[Concatenate[InteractionCall, P], Awaitable[Reply]],
) -> Callable[Concatenate[Interaction, P], Coroutine[Any, Any, None]]:
    """Make a command out of a function that takes a call and returns its reply.

    Its options are within their length, and its user has the permission that its group declares.
    """

    @functools.wraps(handler)
    async def command(interaction: Interaction, /, *args: P.args, **options: P.kwargs) -> None:
        asked = interaction.command
        assert isinstance(asked, app_commands.Command)

        async def work(call: InteractionCall) -> Reply:
            for name, value in options.items():
                if isinstance(value, str) and len(value) > MAX_TEXT:
                    raise Refused(
                        "`{option}` can have at most {most} characters.", option=name, most=MAX_TEXT
                    )
            await check_allowed(call, asked.root_parent or asked)
            return await handler(call, *args, **options)

        await answer(interaction, f"/{asked.qualified_name}", work)

    return command


def typable(command: object) -> Callable[[Call], Awaitable[Reply]] | None:
    """Its handler, if its name alone is enough to run it in a DM. That must take any `Call`."""
    if not isinstance(command, app_commands.Command) or command.default_permissions:
        return None
    needs_a_server = command.allowed_contexts and not command.allowed_contexts.dm_channel
    if needs_a_server or any(option.required for option in command.parameters):
        return None
    return cast(Callable[[Call], Awaitable[Reply]], inspect.unwrap(command.callback))


async def answer_press(interaction: Interaction) -> None:
    """Answer a button or a submitted form."""
    found = route(interaction.custom_id or "")
    if found is None:
        await answer(interaction, "unknown", refuse_unknown)
    else:
        handler, action = found
        await answer(interaction, handler.__name__, lambda call: handler(call, action))


async def answer_message(
    bot: Bot, message: discord.Message, answer: Callable[[Call, discord.Message], Awaitable[None]]
) -> None:
    if message.author.bot or message.is_system():
        return
    with bot.in_flight.track(message.id) as is_first:
        try:
            if is_first:
                await answer(TypedCall(bot, message), message)
        except SEND_ERRORS as error:
            log.warning("A typed message was not answered: %s", describe_failure(error))


@on(actions.Cancel)
async def cancel(call: Call, _press: actions.Cancel) -> Reply:
    return notice(call.say("Cancelled."), in_place=True)


async def refuse_unknown(call: InteractionCall) -> Reply:
    raise refusals.erased()


async def refuse_outdated(call: InteractionCall) -> Reply:
    return notice(call.say("That command has changed. Wait a moment, then pick it afresh."))


async def answer(
    interaction: Interaction, name: str, work: Callable[[InteractionCall], Awaitable[Reply]]
) -> None:
    bot: Bot = interaction.client
    began = time.perf_counter()
    with bot.in_flight.track(interaction.id) as is_first:
        if not is_first:
            return
        call = InteractionCall(interaction)
        try:
            outcome = await _serve(call, work) if await call.window.enter() else "late"
        finally:
            call.window.leave()
        bot.observe(name, outcome, time.perf_counter() - began)


async def _serve(call: InteractionCall, work: Callable[[InteractionCall], Awaitable[Reply]]) -> str:
    reply, outcome = await attempt(call, work(call))
    if outcome == "late" and not call.window.is_open:
        return outcome
    if not await Responder(call).deliver(reply):
        return "undelivered"
    if call.interaction.context.dm_channel and outcome != "unavailable":
        call.window.stand_aside()
        for card in reply if isinstance(reply, list) else [reply]:
            if isinstance(card, Card):
                await last_card.remember(call, card)
    return outcome


async def attempt(call: Call, work: Awaitable[Reply]) -> tuple[Reply, str]:
    """The reply, whatever happens, and a word for how it went."""
    try:
        return await _reply_or_refusal(call, work)
    except Unavailable as error:
        log.warning("The database is unavailable: %s", error)
        text = call.say("I couldn't reach my database just now. Please try again in a moment.")
        return notice(text), "unavailable"
    except Exception:
        log.exception("A handler failed")
        return apology(call), "error"


async def _reply_or_refusal(call: Call, work: Awaitable[Reply]) -> tuple[Reply, str]:
    """Wording a refusal can fail like any other work."""
    try:
        return await work, "ok"
    except DeliveredTwice:
        return [], "duplicate"
    except TooLate:
        return too_slow(call), "late"
    except Refusal as refusal:
        return refused(call, refusal), "refused"
