"""Which card shows which event."""

from guessbot.chat.classes import round_cards
from guessbot.chat.core.cards import Card
from guessbot.chat.daily import cards as daily_cards
from guessbot.chat.games import contests
from guessbot.chat.giveaways import cards as giveaway_cards
from guessbot.chat.races import cards as race_cards
from guessbot.service.classes.results import Results
from guessbot.service.contests.giveaways import Draw
from guessbot.service.daily import News
from guessbot.service.events.boards import Board, Shown
from guessbot.storage.records import Event, Giveaway, Race, Round
from guessbot.wording.language import Language


def current(say: Language, shown: Shown) -> Card:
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
            return daily_cards.post(say, shown)
        case Results():
            return round_cards.result(say, shown)


def closed(say: Language, event: Event) -> Card:
    """In the place of an earlier message. It names nobody, so that it stays true."""
    if isinstance(event, Round):
        return round_cards.closed(say, event)
    assert isinstance(event, Race | Giveaway)
    return contests.closed(say, event)
