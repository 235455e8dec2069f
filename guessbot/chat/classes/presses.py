"""A student's buttons on a round's board and results."""

from guessbot.chat.classes import student_cards
from guessbot.chat.core import actions
from guessbot.chat.core.call import Call
from guessbot.chat.core.cards import Card
from guessbot.chat.core.router import on
from guessbot.chat.games.showing import play
from guessbot.service.classes import results, students
from guessbot.service.classes.students import MayPlay


@on(actions.Join)
async def join(call: Call, press: actions.Join) -> Card:
    return await play(call, students.join, press.round)


@on(actions.MyResult)
async def my_result(call: Call, press: actions.MyResult) -> Card:
    own = await call.read(results.own_result, press.round)
    if isinstance(own, MayPlay):
        return student_cards.may_play(call.say, own)
    return student_cards.own_result(call.say, own, press.game)
