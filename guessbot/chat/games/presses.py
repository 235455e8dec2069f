"""The buttons and forms of a game, whatever its mode."""

from guessbot.chat.core import actions
from guessbot.chat.core.call import Call, InteractionCall
from guessbot.chat.core.cards import Card, Field, Form
from guessbot.chat.core.dispatch import on
from guessbot.chat.core.guards import check_could_type
from guessbot.chat.games import controls
from guessbot.chat.games.showing import play, play_anew, read_box
from guessbot.engine.plays import Kind
from guessbot.engine.quiz import Quiz, Reply
from guessbot.engine.refusals import Refusal
from guessbot.engine.span import Span
from guessbot.service import solo
from guessbot.service.games import playing, routing
from guessbot.service.games.moves import Control, Input
from guessbot.service.games.turns import NewGame
from guessbot.wording import quiz
from guessbot.wording.reading import read_number, read_reply


@on(actions.OpenGuess)
async def open_guess(call: Call, press: actions.OpenGuess) -> Form:
    call.check_owner(press.owner)
    left = Span(press.low, press.high)
    return controls.guess_form(call.say, left, actions.Guess(press.game, press.version))


@on(actions.Guess)
async def submit_guess(call: InteractionCall, form: actions.Guess) -> Card:
    return await _move(call, form.game, form.version, read_box(call, read_number))


@on(actions.Pick)
async def pick_number(call: Call, press: actions.Pick) -> Card:
    return await _move(call, press.game, press.version, press.number)


@on(actions.Answer)
async def press_answer(call: Call, press: actions.Answer) -> Card:
    return await _move(call, press.game, press.version, press.hint)


@on(actions.Undo)
async def press_undo(call: Call, press: actions.Undo) -> Card:
    return await _move(call, press.game, press.version, Control.UNDO)


@on(actions.GiveUp)
async def press_give_up(call: Call, press: actions.GiveUp) -> Card:
    return await _move(call, press.game, press.version, Control.GIVE_UP)


async def _move(call: Call, game: int, version: int, made: Input | Refusal) -> Card:
    return await play(call, playing.press, game, version, made)


@on(actions.AskToGiveUp)
async def ask_to_forfeit(call: Call, press: actions.AskToGiveUp) -> Card:
    return await play(call, playing.ask_to_give_up, press.game, press.version)


@on(actions.GoOn)
async def go_on(call: Call, press: actions.GoOn) -> Card:
    return await play(call, playing.go_on, press.game)


@on(actions.StartOver)
async def start_over(call: Call, press: actions.StartOver) -> Card:
    asked = NewGame(press.kind, press.low, press.high, press.secret, press.twist, press.level)
    return await play(call, playing.start_over, press.game, press.version, asked)


# The finished card stays, with its Review.


@on(actions.Start)
async def press_start(call: Call, press: actions.Start) -> Card:
    if press.owner != call.actor.id and isinstance(call, InteractionCall):
        await check_could_type(call, "think" if press.kind in (Kind.THINK, Kind.LIES) else "guess")
    asked = NewGame(press.kind, press.low, press.high, twist=press.twist)
    return await play_anew(call, solo.start, asked)


@on(actions.Level)
async def press_level(call: Call, press: actions.Level) -> Card:
    return await play_anew(call, solo.start_level, press.nth)


@on(actions.Switch)
async def switch_game(call: Call, _press: actions.Switch) -> Card:
    return await play_anew(call, routing.switch)


@on(actions.TestMe)
async def start_quiz(call: Call, _press: actions.TestMe) -> Card:
    return await play_anew(call, solo.start, NewGame(Kind.QUIZ))


@on(actions.OpenReply)
async def open_reply(call: Call, press: actions.OpenReply) -> Form | Card:
    game = await call.peek(playing.owned, press.game)
    if game.version != press.version or not isinstance(game.play, Quiz):
        return await play(call, playing.go_on, game.id)
    # On a phone the form covers the card, so it repeats the question.
    say, reply = call.say, actions.TypeReply(press.game, press.version)
    box = Field("number", say("Your answer (one try)"))
    return Form(say("Quiz"), reply, [box], quiz.asking(say, game.play.question))


@on(actions.TypeReply)
async def submit_reply(call: InteractionCall, form: actions.TypeReply) -> Card:
    reply = read_box(call, lambda text: Reply(read_reply(text)))
    return await play(call, playing.press, form.game, form.version, reply)


@on(actions.Choose)
async def choose_reply(call: Call, press: actions.Choose) -> Card:
    reply = Reply(press.choice)
    return await play(call, playing.press, press.game, press.version, reply)
