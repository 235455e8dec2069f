"""/duel, and its buttons."""

from dataclasses import replace
from functools import partial

import discord
from discord import app_commands

from guessbot.chat.core import actions, options
from guessbot.chat.core.call import Call, InteractionCall
from guessbot.chat.core.cards import Card, Form
from guessbot.chat.core.dispatch import dispatched, on
from guessbot.chat.core.guards import check_could_type
from guessbot.chat.core.permissions import can_be_seen
from guessbot.chat.duels import cards
from guessbot.chat.games.showing import reply_to
from guessbot.engine.refusals import Refused
from guessbot.engine.span import Span
from guessbot.service import refusals
from guessbot.service.contests import duels
from guessbot.service.contests.duels import DuelOpen, DuelView
from guessbot.service.games import requests
from guessbot.service.games.requests import Played, touching
from guessbot.wording.language import _
from guessbot.wording.reading import read_number, read_optional


@app_commands.command(description=_("Challenge a friend: fewer tries wins"))
@options.bounds
@app_commands.describe(opponent=_("Whom to challenge"))
@dispatched
async def duel(
    call: InteractionCall,
    opponent: discord.User,
    high: options.Text | None = None,
    low: options.Text | None = None,
) -> Card | Form:
    if opponent.bot or opponent.id == call.actor.id:
        raise Refused("Pick another person as your opponent.")
    return await _ask_for_secret(call, opponent.id, read_optional(low), read_optional(high))


@on(actions.Rematch)
async def rematch(call: InteractionCall, press: actions.Rematch) -> Card | Form:
    if call.actor.id not in (press.first, press.second):
        raise refusals.not_your_duel()
    other = press.second if call.actor.id == press.first else press.first
    form = await _ask_for_secret(call, other, press.low, press.high)
    await check_could_type(call, duel.name)
    return form


async def _ask_for_secret(
    call: InteractionCall, opponent_id: int, low: int | None, high: int | None
) -> Card | Form:
    if not can_be_seen(call):
        raise Refused(
            "Your opponent wouldn't see a challenge here. Try your DM with them, or another"
            " channel."
        )
    try:
        span = await call.peek(duels.span_to_challenge, opponent_id, low, high)
    except DuelOpen as refusal:
        return cards.in_the_way(call.say, call.actor, refusal.duel)
    return cards.secret_form(call.say, span, actions.Challenge(opponent_id, span.low, span.high))


@on(actions.Challenge)
async def submit_challenge(call: InteractionCall, form: actions.Challenge) -> Card:
    span, secret = Span(form.low, form.high), read_number(call.field("secret"))
    challenge, language = touching(duels.challenge), call.server_language.code
    try:
        return cards.public(await call.write(challenge, form.opponent, span, secret, language))
    except DuelOpen as refusal:
        return cards.in_the_way(call.say, call.actor, refusal.duel)


@on(actions.OpenAccept)
async def open_accept(call: Call, press: actions.OpenAccept) -> Card | Form:
    if call.actor.id != press.opponent:
        raise refusals.not_your_duel()
    if not await call.peek(duels.awaits_answer, press.duel):
        return _in_place(await call.write(duels.look, press.duel))
    return cards.secret_form(call.say, Span(press.low, press.high), actions.Accept(press.duel))


@on(actions.Accept)
async def submit_accept(call: InteractionCall, form: actions.Accept) -> list[Card]:
    secret = read_number(call.field("secret"))
    played = await call.write(
        requests.play, partial(duels.accept, duel_id=form.duel, secret=secret)
    )
    return _with_the_duels_card(call, played)


@on(actions.Decline)
async def decline(call: Call, press: actions.Decline) -> Card:
    return _in_place(await call.write(duels.decline, press.duel))


@on(actions.PlayDuel)
async def play_duel(call: Call, press: actions.PlayDuel) -> list[Card]:
    played = await call.write(requests.play, partial(duels.play, duel_id=press.duel))
    if press.says_it_is_on and isinstance(played.outcome, DuelView) and played.outcome.duel.over:
        return _with_the_duels_card(call, played)
    return [reply_to(call, played)]


def _with_the_duels_card(call: Call, played: Played) -> list[Card]:
    """The card that was pressed catches up, and then comes their own game."""
    if not isinstance(view := played.outcome, DuelView):
        return [reply_to(call, played)]
    pressed = cards.closed(view) if view.ended_by_a_move else _in_place(view)
    return [pressed, *([reply_to(call, played, in_place=False)] if view.turn else [])]


@on(actions.DuelResult)
async def duel_result(call: Call, press: actions.DuelResult) -> list[Card]:
    view = await call.write(duels.look, press.duel)
    if not view.duel.over:
        return [cards.not_yet(call.say, view)]
    if view.ended_by_a_move and call.source and not call.source.flags.ephemeral:
        return [cards.closed(view), replace(cards.public(view), private=True)]
    return [_in_place(view)]


def _in_place(view: DuelView) -> Card:
    return replace(cards.public(view), in_place=True)
