"""What is typed in a DM: a button of the last card, a command's name, or a move."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import discord

from guessbot.chat.core import actions, cards, dispatch, last_card
from guessbot.chat.core.buttons import Action, Button, button
from guessbot.chat.core.call import Call
from guessbot.chat.core.cards import MAX_TEXT, Card, Form, notice
from guessbot.chat.core.delivery import Reply
from guessbot.chat.core.dispatch import attempt, typable
from guessbot.chat.games import review
from guessbot.chat.games.controls import harder, start_button
from guessbot.chat.games.showing import play
from guessbot.engine import quiz
from guessbot.engine.guessing import Guessing
from guessbot.engine.levels import LEVELS
from guessbot.engine.plays import Kind, twist_of
from guessbot.engine.practice import Practice
from guessbot.engine.quiz import Quiz
from guessbot.engine.refusals import NoNumberLeft
from guessbot.engine.span import DEFAULT_SPAN
from guessbot.engine.thinking import Thinking
from guessbot.service import last_cards, refusals, solo
from guessbot.service.games import playing, routing
from guessbot.service.games.moves import Control
from guessbot.service.games.turns import NewGame
from guessbot.storage.records import Game, Mode
from guessbot.wording.language import language
from guessbot.wording.layout import span_text
from guessbot.wording.reading import Unreadable, read_reply
from guessbot.wording.words import in_english, meanings, read_answer, read_chat_guess


async def answer(call: Call, message: discord.Message) -> None:
    async with call.bot.in_flight.turn_in(call.actor.channel_id):
        reply, _outcome = await attempt(call, _reply(call, message.content))
        for card in reply if isinstance(reply, list) else [reply]:
            assert isinstance(card, Card)
            await message.channel.send(**cards.contents(card), files=cards.files(card))
            await last_card.remember(call, card)


async def _reply(call: Call, text: str) -> Reply:
    code, buttons = await call.read(last_cards.recall)
    call.say = language(code)
    if len(text) > MAX_TEXT:
        if "\n" in text and call.bot.config.run_programs:
            return notice(call.say("Is that a program? `/code` tests it."))
        raise refusals.too_long(MAX_TEXT)
    found = await call.read(routing.destination)
    game = found if isinstance(found, Game) and not found.over else None
    meant = meanings(text)
    for label, custom_id in buttons.items():
        if meant & in_english(label) and (pressed := dispatch.route(custom_id)):
            return await _press(call, game, Button(label, custom_id), *pressed)
    # A program that is waiting takes whatever they type.
    for handle, press in filter(None, map(dispatch.route, buttons.values())):
        if isinstance(press, actions.OpenLine):
            form = await handle(call, press)
            filled = dispatch.route(form.action.custom_id) if isinstance(form, Form) else None
            assert filled
            return await filled[0](call, filled[1])
    with suppress(refusals.NoSuchMove):
        for command in call.bot.tree.get_commands():
            if command.name in meant and (handler := typable(command)):
                return await handler(call)
        if card := await _at_any_time(call, meant) or await _move(call, game, text):
            return card
    return _pointer(call, game)


async def _press(
    call: Call, game: Game | None, typed: Button, handler: Callable[..., Any], action: Action
) -> Reply:
    reply: Reply = await handler(call, action)
    if not isinstance(reply, Form):
        return reply
    if isinstance(reply.action, actions.Guess | actions.TypeReply):
        return _pointer(call, game)
    return notice(call.say("That opens a form, so you need to press it."), typed.primary())


async def _at_any_time(call: Call, meant: set[str]) -> Card | None:
    """These are about their latest game, whatever the last card was."""
    if "undo" in meant:
        return await play(call, routing.typed_answer, Control.UNDO)
    if "q" in meant:
        return await play(call, routing.give_up, sure=False)
    if "review" in meant:
        return await review.page_of(call, (await call.read(playing.latest_to_review)).id, 0)
    if meant & {"play again", "harder"}:
        asked = _like(await call.read(playing.latest_ordinary), "harder" in meant)
        return await play(call, solo.start, asked)
    return None


async def _move(call: Call, game: Game | None, text: str) -> Card | None:
    with suppress(Unreadable):
        return await play(call, routing.typed_answer, read_answer(text))
    try:
        match game:
            case Game(play=Quiz(question=question)) if not question.choices:
                reply = quiz.Reply(read_reply(text))
                return await play(call, playing.press, game.id, game.version, reply)
            case Game(play=Thinking(inconsistent=False)):
                return None
            case _:
                return await play(call, routing.guess, read_chat_guess(text))
    except Unreadable as fault:
        # What was meant as a number is told why it is none. Words get the pointer.
        if any(map(str.isdigit, fault.text)) and not any(map(str.isalpha, fault.text)):
            raise
        return None


def _like(last: Game | None, is_harder: bool) -> NewGame:
    if last is None:
        return NewGame(Kind.GUESS, high=10 * DEFAULT_SPAN.high if is_harder else None)
    if last.mode is Mode.LEVEL and last.nth:
        return NewGame(Kind.GUESS, level=min(last.nth + is_harder, len(LEVELS)))
    span = (is_harder and harder(last)) or last.play.span
    return NewGame(last.kind, span.low, span.high, twist=twist_of(last.play).kind)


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
        case Quiz(question=question) if not question.choices:
            return notice(say("Type your answer as a number. You get one try."))
        case Practice() | Quiz():
            raise refusals.wrong_game(game.kind)
