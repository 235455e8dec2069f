"""A quiz's buttons, and the form for a number."""

from guessbot.chat.core import actions
from guessbot.chat.core.call import Call, InteractionCall
from guessbot.chat.core.cards import Card, Field, Form
from guessbot.chat.core.router import on
from guessbot.chat.games.showing import play, play_anew, read_box
from guessbot.engine.plays import Kind
from guessbot.engine.quiz import Quiz, Reply
from guessbot.service import solo
from guessbot.service.games import playing
from guessbot.service.games.turns import NewGame
from guessbot.wording import quiz
from guessbot.wording.reading import read_reply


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
