"""What is typed in a DM: a button's label, a reply to a program, a command's name, or a move."""

import re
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
from guessbot.chat.games.controls import welcome
from guessbot.chat.games.showing import play
from guessbot.engine import quiz
from guessbot.engine.guessing import Guessing
from guessbot.engine.practice import Practice
from guessbot.engine.quiz import Quiz
from guessbot.engine.thinking import Thinking, no_number_left
from guessbot.service import last_cards, refusals, runs
from guessbot.service.games import playing, routing
from guessbot.service.games.moves import Control
from guessbot.storage.records import Game
from guessbot.wording.language import language
from guessbot.wording.layout import lines, span_text
from guessbot.wording.reading import Unreadable, read_reply
from guessbot.wording.words import fold, in_english, meanings, read_answer, read_chat_guess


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
            return _is_that_a_program(call)
        raise refusals.too_long(MAX_TEXT)
    for always in welcome(call.say, call.actor.id, in_server=False).buttons:
        buttons.setdefault(always.label, always.custom_id)
    found, meant = await call.read(routing.destination), meanings(text)
    offered = [(label, *each) for label, id in buttons.items() if (each := dispatch.route(id))]
    waiting = [
        (handle, press)
        for _label, handle, press in offered
        if isinstance(press, actions.OpenLine) and await call.read(runs.is_in_hand, press.seed)
    ]
    game = found if isinstance(found, Game) and not (found.over or waiting) else None
    for label, handle, press in offered:
        is_its_start = " " in text.strip() and fold(label).startswith(f"{fold(text)} ")  # "hand in"
        if (meant & in_english(label) or is_its_start) and _is_for(game, press):
            return await _press(call, game, button(label, press), handle, press)
    for handle, press in waiting:  # A program takes whatever else they type.
        if meant & {"q", "quit"}:
            return notice(call.say("Cancelled."), in_place=True)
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
    is_code = call.bot.config.run_programs and re.search(r"\w\(.*\)", text)
    return _is_that_a_program(call) if is_code else _pointer(call, game)


def _is_that_a_program(call: Call) -> Card:
    return notice(call.say("Is that a program? `/code` tests it."))


def _is_for(game: Game | None, press: Action) -> bool:
    """A typed word moves only in the game in hand, as it stands now."""
    if not isinstance(press, actions.OnGame | actions.OpenGuess):
        return True
    return game is not None and (press.game, press.version) == (game.id, game.version)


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
    if "undo" in meant:
        return await play(call, routing.typed_answer, Control.UNDO)
    if "q" in meant:
        return await play(call, routing.give_up, sure=False)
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


def _pointer(call: Call, game: Game | None) -> Card:
    """What to type now, and the way out."""
    say = call.say
    if game is None:
        return welcome(say, call.actor.id, in_server=False)
    match game.play:
        case Thinking(inconsistent=True):
            raise no_number_left()
        case Thinking(question=mid):
            text = say("Is your number {mid}? Type h (higher), l (lower) or c (correct).", mid=mid)
        case Guessing(twist=twist, left=left):
            possible = say("Still possible: **{left}**", left=span_text(say, left))
            text = lines(
                say("Type a whole number to guess mine."), None if twist.blind else possible
            )
        case Quiz(question=question) if not question.choices:
            text = say("Type your answer as a number. You get one try.")
        case Practice() | Quiz():
            raise refusals.wrong_game(game.kind)
    return notice(text, button(say("Give up"), actions.AskToGiveUp(game.id, game.version)))
