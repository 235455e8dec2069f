"""Moves and requests typed in a DM."""

from contextlib import suppress

import discord

from guessbot.chat import help, learn
from guessbot.chat.core import actions, cards
from guessbot.chat.core.buttons import button
from guessbot.chat.core.call import Call
from guessbot.chat.core.cards import MAX_TEXT, Card, notice
from guessbot.chat.core.dispatch import attempt
from guessbot.chat.games import review
from guessbot.chat.games.controls import harder, start_button
from guessbot.chat.games.showing import play
from guessbot.engine.guessing import Guessing
from guessbot.engine.levels import LEVELS
from guessbot.engine.plays import Kind, twist_of
from guessbot.engine.practice import Practice
from guessbot.engine.quiz import Quiz
from guessbot.engine.refusals import NoNumberLeft
from guessbot.engine.span import DEFAULT_SPAN
from guessbot.engine.thinking import Thinking
from guessbot.service import refusals, solo
from guessbot.service.actor import last_language
from guessbot.service.daily import open_today
from guessbot.service.games import playing, routing
from guessbot.service.games.moves import Control
from guessbot.service.games.turns import Wish
from guessbot.storage.records import Game, Mode
from guessbot.wording.language import language
from guessbot.wording.layout import span_text
from guessbot.wording.lessons import Topic
from guessbot.wording.reading import Unreadable
from guessbot.wording.words import Request, read_answer, read_chat_guess, read_request


async def answer(call: Call, message: discord.Message) -> None:
    async with call.bot.in_flight.turn_in(call.actor.channel_id):
        reply, _outcome = await attempt(call, _play(call, message.content))
        if isinstance(reply, Card):
            await message.channel.send(**cards.contents(reply), files=cards.files(reply))


async def _play(call: Call, text: str) -> Card:
    call.say = language(await call.read(last_language))
    if len(text) > MAX_TEXT:
        raise refusals.TooLong(None, MAX_TEXT)
    found = await call.read(routing.destination)
    game = found if isinstance(found, Game) and not found.over else None
    with suppress(refusals.NoGame, refusals.WrongGame):
        if request := read_request(text):
            return await _grant(call, request)
        with suppress(Unreadable):
            return await play(call, routing.answer, read_answer(text))
        is_searching = game and isinstance(game.play, Thinking) and game.play.possible
        if not is_searching and (number := _number_in(text)) is not None:
            return await play(call, routing.guess, number)
    return _pointer(call, game)


def _number_in(text: str) -> int | None:
    """What was meant as a number is told why it is none. Words get the pointer."""
    try:
        return read_chat_guess(text)
    except Unreadable as fault:
        if any(map(str.isdigit, fault.text)) and not any(map(str.isalpha, fault.text)):
            raise
        return None


async def _grant(call: Call, request: Request) -> Card:
    match request:
        case Request.UNDO:
            return await play(call, routing.answer, Control.UNDO)
        case Request.QUIT | Request.MAYBE_QUIT:
            return await play(call, routing.give_up, sure=request is Request.QUIT)
        case Request.AGAIN | Request.HARDER:
            wish = _like(await call.read(playing.latest_ordinary), request is Request.HARDER)
            return await play(call, solo.start, wish)
        case Request.THINK:
            return await play(call, solo.start, Wish(Kind.THINK))
        case Request.DAILY:
            return await play(call, open_today)
        case Request.LEVELS:
            return await play(call, solo.start_level, None)
        case Request.REVIEW:
            game = await call.read(playing.latest_to_review)
            return await review.page_of(call, game.id, 0, with_picture=True)
        case Request.LEARN:
            return learn.lesson_card(call, Topic.IDEA, private=False)
        case Request.HELP:
            return help.help_card(call, discord.Permissions.none())


def _like(last: Game | None, is_harder: bool) -> Wish:
    if last is None:
        return Wish(Kind.GUESS, high=10 * DEFAULT_SPAN.high if is_harder else None)
    if last.mode is Mode.LEVEL and last.nth:
        return Wish(Kind.GUESS, level=min(last.nth + is_harder, len(LEVELS)))
    span = (is_harder and harder(last)) or last.play.span
    return Wish(last.kind, span.low, span.high, twist=twist_of(last.play).kind)


def _pointer(call: Call, game: Game | None) -> Card:
    """What to type now."""
    say = call.say
    if game is None:
        return notice(
            say("Shall we play? Type a number to guess mine, or pick a game. `/help` has more."),
            start_button(say("Guess my number"), call.actor.id, Kind.GUESS, DEFAULT_SPAN).primary(),
            start_button(say("I'll guess yours"), call.actor.id, Kind.THINK, DEFAULT_SPAN),
            button(say("Levels"), actions.Level()),
            button(say("Today's puzzle"), actions.Daily()),
        )
    match game.play:
        case Thinking(inconsistent=True):
            raise NoNumberLeft
        case Thinking(question=mid):
            return notice(
                say("Is your number {mid}? Type h (higher), l (lower) or c (correct).", mid=mid)
            )
        case Guessing(twist=twist) if twist.blind:
            return notice(say("Type a whole number to guess mine."))
        case Guessing(left=left):
            possible = say("Still possible: **{left}**", left=span_text(say, left))
            return notice(say("Type a whole number to guess mine.") + " " + possible)
        case Practice() | Quiz():
            raise refusals.WrongGame(game.kind)
