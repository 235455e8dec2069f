"""Which card shows what a move reached."""

from guessbot.chat.classes import student_cards
from guessbot.chat.core.cards import Card
from guessbot.chat.daily import cards as daily_cards
from guessbot.chat.duels import cards as duel_cards
from guessbot.chat.games import cards as game_cards
from guessbot.chat.races import cards as race_cards
from guessbot.chat.solo import levels
from guessbot.service.actor import Actor
from guessbot.service.classes.students import Assigned, RoundTurn
from guessbot.service.contests.duels import DuelView
from guessbot.service.contests.races import RaceTurn
from guessbot.service.games.playing import AskToGiveUp
from guessbot.service.games.routing import NotPlaying, Outcome
from guessbot.service.games.turns import Turn, Why
from guessbot.storage.records import Mode, Race
from guessbot.wording.language import Language


def card_for(outcome: Outcome, say: Language, actor: Actor) -> Card:
    match outcome:
        case Turn():
            return game_cards.turn_card(say, outcome, _frame(say, actor, outcome))
        case RoundTurn():
            return student_cards.turn_card(say, outcome)
        case Assigned():
            return student_cards.assigned(say, outcome)
        case RaceTurn():
            return race_cards.turn(say, outcome)
        case Race():
            return race_cards.joined(say, outcome)
        case DuelView(turn=Turn(why=Why.OPENED) as own):
            return card_for(own, say, actor)
        case DuelView():
            return duel_cards.public(outcome)
        case NotPlaying():
            return student_cards.not_playing(say, actor.id, outcome)
        case AskToGiveUp(game, shown):
            return game_cards.give_up_question(say, game, card_for(shown, say, actor).heading)


def _frame(say: Language, actor: Actor, turn: Turn) -> game_cards.Frame:
    match turn.game.mode:
        case Mode.SOLO | Mode.CLASS:
            return game_cards.frame(say, actor.name, turn.game)
        case Mode.LEVEL:
            return levels.frame(say, turn)
        case Mode.DUEL:
            return duel_cards.frame(say, turn)
        case Mode.DAILY:
            return daily_cards.frame(say, turn, actor.now)
