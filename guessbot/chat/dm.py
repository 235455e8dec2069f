"""Moves typed in a DM."""

from contextlib import suppress

import discord

from guessbot.chat import outcomes
from guessbot.chat.core import cards
from guessbot.chat.core.call import Call
from guessbot.chat.core.cards import Card, notice
from guessbot.chat.core.dispatch import attempt
from guessbot.chat.solo.cards import start_button
from guessbot.engine.guessing import Guessing
from guessbot.engine.plays import Kind
from guessbot.engine.practice import Practice
from guessbot.engine.refusals import NoNumberLeft
from guessbot.engine.span import DEFAULT_SPAN
from guessbot.engine.thinking import Thinking
from guessbot.service import refusals, routing, solo
from guessbot.service.moves import Control
from guessbot.storage import languages
from guessbot.storage.records import Game
from guessbot.wording.language import language
from guessbot.wording.layout import span_text
from guessbot.wording.reading import Request, Unreadable, read_answer, read_number, read_request


async def answer(call: Call, message: discord.Message) -> None:
    async with call.bot.in_flight.turn_in(call.actor.channel_id):
        reply, _outcome = await attempt(call, _play(call, message.content))
        if isinstance(reply, Card):
            await message.channel.send(**cards.contents(reply))


async def _play(call: Call, text: str) -> Card:
    call.say = language(await call.read(lambda db, actor: languages.last(db, actor.id)))
    game = await call.read(solo.game_in_play)
    with suppress(refusals.NoGame, refusals.WrongGame):
        if request := read_request(text):
            step = Control.UNDO if request is Request.UNDO else Control.GIVE_UP
            return outcomes.show(call, await call.write(solo.move_in_own_game, step))
        with suppress(Unreadable):
            return outcomes.show(call, await call.write(routing.answer, read_answer(text)))
        # What was meant as a number is told why it is none. Words get the pointer.
        is_numeric = any(map(str.isdigit, text)) and not any(map(str.isalpha, text))
        if is_numeric and not (game and isinstance(game.play, Thinking) and game.play.possible):
            return outcomes.show(call, await call.write(routing.guess, read_number(text)))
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
        case Practice():
            raise refusals.WrongGame(game.kind)
