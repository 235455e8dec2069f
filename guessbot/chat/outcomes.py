"""The card for whichever game a move reached."""

from guessbot.chat.classes import student_cards
from guessbot.chat.core.call import Call
from guessbot.chat.core.cards import Card
from guessbot.chat.races import cards as race_cards
from guessbot.chat.solo import cards as game_cards
from guessbot.service.races import Shot
from guessbot.service.routing import AskToForfeit, Invitation
from guessbot.service.solo import Turn
from guessbot.service.students import Desk


def show(call: Call, outcome: Turn | Desk | Shot | Invitation | AskToForfeit) -> Card:
    match outcome:
        case Turn():
            return game_cards.turn_card(call, outcome)
        case Desk():
            return student_cards.desk_card(call.say, outcome)
        case Shot():
            if outcome.race.over:
                call.bot.boards.refresh(outcome.race.id)
            return race_cards.shot(call.say, call.actor.name, outcome)
        case Invitation(round):
            return student_cards.invitation(call.say, round)
        case AskToForfeit(desk):
            return student_cards.forfeit_question(call.say, desk)
