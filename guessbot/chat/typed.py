"""Typed messages: any move in a DM, and a race's guesses where the host allows them."""

import logging
from contextlib import suppress
from typing import TYPE_CHECKING

import discord

from guessbot.chat import cards, playing
from guessbot.chat.answering import attempt
from guessbot.chat.calls import Call, TypedCall
from guessbot.chat.cards import Card, notice
from guessbot.chat.game_cards import start_button
from guessbot.chat.responding import SEND_ERRORS, describe_failure
from guessbot.engine.guessing import Guessing
from guessbot.engine.plays import Kind
from guessbot.engine.refusals import NoNumberLeft, OutOfRange, Refusal
from guessbot.engine.span import DEFAULT_SPAN, Hint
from guessbot.engine.thinking import Thinking
from guessbot.service import refusals, routing, solo
from guessbot.service.moves import Step
from guessbot.storage import visits
from guessbot.storage.connecting import Unavailable
from guessbot.storage.records import Game
from guessbot.wording.language import language
from guessbot.wording.layout import span_text
from guessbot.wording.reading import Request, Unreadable, read_answer, read_number, read_request

if TYPE_CHECKING:
    from guessbot.chat.client import GuessBot

log = logging.getLogger(__name__)

HINT_REACTIONS = {Hint.HIGHER: "⬆️", Hint.LOWER: "⬇️", Hint.CORRECT: "🎉"}
MISS, TROUBLE = "❌", "⚠️"
REFUSAL_REACTIONS: dict[type[Refusal], str] = {
    refusals.NumberTaken: "🔁",
    refusals.TooSoon: "⏳",
    refusals.EventOver: "🏁",
    OutOfRange: "🚫",
}


async def answer_message(bot: "GuessBot", message: discord.Message) -> None:
    if message.author.bot or message.is_system() or (message.guild and not bot.config.chat_guesses):
        return
    with bot.in_flight.track(message.id) as is_first:
        if not is_first:
            return
        answer = _react_to_race_guess if message.guild else _answer_dm
        try:
            await answer(TypedCall(bot, message), message)
        except SEND_ERRORS as error:
            log.warning("A typed message was not answered: %s", describe_failure(error))


async def _answer_dm(call: Call, message: discord.Message) -> None:
    async with call.bot.in_flight.turn_in(call.actor.channel_id):
        reply, _outcome = await attempt(call, _play(call, message.content))
        if isinstance(reply, Card):
            await message.channel.send(**cards.contents(reply))


async def _play(call: Call, text: str) -> Card:
    call.say = language(await call.read(lambda db, actor: visits.last_language(db, actor.id)))
    game = await call.read(solo.game_in_play)
    with suppress(refusals.NoGame, refusals.WrongGame):
        if request := read_request(text):
            step = Step.UNDO if request is Request.UNDO else Step.GIVE_UP
            return playing.show(call, await call.write(solo.move_in_own_game, step))
        with suppress(Unreadable):
            return playing.show(call, await call.write(routing.answer, read_answer(text)))
        # What was meant as a number is told why it is none. Words get the pointer.
        is_numeric = any(map(str.isdigit, text)) and not any(map(str.isalpha, text))
        if is_numeric and not (game and isinstance(game.play, Thinking) and game.play.possible):
            return playing.show(call, await call.write(routing.guess, read_number(text)))
    return _pointer(call, game)


def _pointer(call: Call, game: Game | None) -> Card:
    """What to type now."""
    say = call.say
    if game is None:
        return notice(
            say("Shall we play? Type a number to guess mine, or pick a game. `/help` has more."),
            start_button(say("Guess my number"), call.actor.id, Kind.GUESS, DEFAULT_SPAN).primary(),
            start_button(
                say("I'll guess yours"), call.actor.id, Kind.THINK, DEFAULT_SPAN
            ).primary(),
        )
    match game.play:
        case Thinking(inconsistent=True):
            raise NoNumberLeft
        case Thinking(question=mid):
            return notice(
                say("Is your number {mid}? Type h (higher), l (lower) or c (correct).", mid=mid)
            )
        case Guessing(left=left):
            return notice(
                say(
                    "Type a whole number to guess mine. Still possible: **{left}**",
                    left=span_text(say, left),
                )
            )
    raise refusals.WrongGame(game.kind)


async def _react_to_race_guess(call: Call, message: discord.Message) -> None:
    try:
        number = read_number(message.content)
    except Unreadable:
        return
    async with call.bot.in_flight.turn_in(call.actor.channel_id):
        reaction = await _race_reaction(call, number)
    if reaction:
        await message.add_reaction(reaction)


async def _race_reaction(call: Call, number: int) -> str | None:
    racing = False
    try:
        # Read first, so that other chat leaves no trace, not even a receipt.
        if not (racing := await call.read(routing.is_racing)):
            return None
        shot = await call.write(routing.guess_in_chat, number)
    except Refusal as refusal:
        return REFUSAL_REACTIONS.get(type(refusal))
    except Unavailable:
        return TROUBLE if racing else None
    if shot.race.over:
        call.bot.boards.refresh(shot.race.id)
    return HINT_REACTIONS[shot.move.hint] if shot.race.hints or shot.race.over else MISS
