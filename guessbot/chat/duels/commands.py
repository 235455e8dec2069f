"""/duel, and its buttons."""

from dataclasses import replace

import discord
from discord import app_commands

from guessbot.chat.core import actions, options
from guessbot.chat.core.audience import can_be_seen
from guessbot.chat.core.call import Call, InteractionCall
from guessbot.chat.core.cards import Card, Form
from guessbot.chat.core.dispatch import dispatched
from guessbot.chat.core.guards import check_could_type
from guessbot.chat.core.refusals import CannotChallengeHere
from guessbot.chat.core.router import on
from guessbot.chat.duels import cards
from guessbot.chat.games.showing import play, reply_to
from guessbot.engine.span import Span
from guessbot.service.contests import duels
from guessbot.service.contests.duels import Bout
from guessbot.service.games import signposts
from guessbot.service.refusals import NoOpponent, NotYourDuel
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
) -> Form:
    if opponent.bot or opponent.id == call.actor.id:
        raise NoOpponent
    return await _ask_for_secret(call, opponent.id, read_optional(low), read_optional(high))


@on(actions.Rematch)
async def rematch(call: InteractionCall, press: actions.Rematch) -> Form:
    if call.actor.id not in (press.first, press.second):
        raise NotYourDuel
    other = press.second if call.actor.id == press.first else press.first
    form = await _ask_for_secret(call, other, press.low, press.high)
    await check_could_type(call, duel.name)
    return form


async def _ask_for_secret(
    call: InteractionCall, opponent_id: int, low: int | None, high: int | None
) -> Form:
    if not can_be_seen(call):
        raise CannotChallengeHere
    span = await call.peek(duels.span_to_challenge, opponent_id, low, high)
    return cards.secret_form(call.say, span, actions.Challenge(opponent_id, span.low, span.high))


@on(actions.Challenge)
async def submit_challenge(call: InteractionCall, form: actions.Challenge) -> Card:
    span, secret = Span(form.low, form.high), read_number(call.field("secret"))
    language = call.server_language.code
    return cards.public(await call.write(duels.challenge, form.opponent, span, secret, language))


@on(actions.OpenAccept)
async def open_accept(call: Call, press: actions.OpenAccept) -> Card | Form:
    if call.actor.id != press.opponent:
        raise NotYourDuel
    if not await call.peek(duels.awaits_answer, press.duel):
        return _in_place(await call.write(duels.look, press.duel))
    return cards.secret_form(call.say, Span(press.low, press.high), actions.Accept(press.duel))


@on(actions.Accept)
async def submit_accept(call: InteractionCall, form: actions.Accept) -> list[Card]:
    secret = read_number(call.field("secret"))
    bout, played = await call.write(signposts.accept_duel, form.duel, secret)
    return [_in_place(bout), *([reply_to(call, played, in_place=False)] if played else [])]


@on(actions.Decline)
async def decline(call: Call, press: actions.Decline) -> Card:
    return _in_place(await call.write(duels.decline, press.duel))


@on(actions.PlayDuel)
async def play_duel(call: Call, press: actions.PlayDuel) -> Card:
    return await play(call, duels.play, press.duel)


@on(actions.DuelResult)
async def duel_result(call: Call, press: actions.DuelResult) -> Card:
    bout = await call.write(duels.look, press.duel)
    return _in_place(bout) if bout.duel.over else cards.not_yet(call.say, bout)


def _in_place(bout: Bout) -> Card:
    return replace(cards.public(bout), in_place=True)


COMMANDS: options.Commands = (duel,)
