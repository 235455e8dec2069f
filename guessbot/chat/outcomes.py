"""Which card shows what a move reached, and which shows an event."""

from guessbot.chat import daily, solo
from guessbot.chat.classes import round_cards, student_cards
from guessbot.chat.core.cards import Card
from guessbot.chat.duels import cards as duel_cards
from guessbot.chat.games import cards as game_cards
from guessbot.chat.games import contests
from guessbot.chat.giveaways import cards as giveaway_cards
from guessbot.chat.races import cards as race_cards
from guessbot.service.actor import Actor
from guessbot.service.classes.results import Results
from guessbot.service.classes.students import Assigned, RoundTurn
from guessbot.service.contests.duels import DuelView
from guessbot.service.contests.giveaways import Draw
from guessbot.service.contests.races import RaceTurn
from guessbot.service.daily import News
from guessbot.service.events.boards import Board, Shown
from guessbot.service.games.playing import AskToGiveUp
from guessbot.service.games.routing import NotPlaying, Outcome
from guessbot.service.games.turns import Turn, Why
from guessbot.storage.records import Event, Giveaway, Mode, Race, Round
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
            return solo.level_frame(say, turn)
        case Mode.DUEL:
            return duel_cards.frame(say, turn)
        case Mode.DAILY:
            return daily.frame(say, turn, actor.now)


def message_for(say: Language, shown: Shown) -> Card:
    match shown:
        case Board(Race() as race):
            return race_cards.board(say, race, shown)
        case Board(Giveaway() as giveaway):
            return giveaway_cards.board(say, giveaway, shown)
        case Board(round):
            assert isinstance(round, Round)  # No other event has a board.
            return round_cards.board(say, round, shown)
        case Race():
            return race_cards.result(say, shown)
        case Draw():
            return giveaway_cards.result(say, shown)
        case News():
            return daily.post(say, shown)
        case Results():
            return round_cards.result(say, shown)


def closed(say: Language, event: Event) -> Card:
    """In the place of an earlier message. It names nobody, so that it stays true."""
    if isinstance(event, Round):
        return round_cards.closed(say, event)
    assert isinstance(event, Race | Giveaway)
    return contests.closed(say, event)
