"""Which card shows which event."""

from dataclasses import replace

from guessbot.chat.classes import round_cards
from guessbot.chat.core.cards import Card
from guessbot.chat.daily import cards as daily_cards
from guessbot.chat.giveaways import cards as giveaway_cards
from guessbot.chat.races import cards as race_cards
from guessbot.service.classes.results import Results
from guessbot.service.contests.giveaways import Draw
from guessbot.service.daily import News
from guessbot.service.events.boards import Announcement, Board
from guessbot.storage.records import Giveaway, Race, Round
from guessbot.wording.language import language


def board(shown: Board) -> Card:
    say = language(shown.language)
    match event := shown.event:
        case Race():
            return race_cards.board(say, event, shown)
        case Giveaway():
            return giveaway_cards.board(say, event, shown)
        case Round():
            return round_cards.board(say, event, shown)


def superseded(shown: Board) -> Card:
    """The board from before a reopening, as it should have looked when the event ended."""
    return board(replace(shown, event=replace(shown.event, ended_at=shown.event.deadline)))


def overruled(shown: Board) -> Card:
    """In the place of a result that no longer stands."""
    say, event = language(shown.language), shown.event
    assert not isinstance(event, Race)  # Nothing overrules one.
    if isinstance(event, Giveaway):
        return giveaway_cards.passed_on(say, event)
    return round_cards.reopened(say, event)


def result(announcement: Announcement) -> Card:
    say = language(announcement.language)
    match outcome := announcement.outcome:
        case Race():
            return race_cards.result(say, outcome)
        case Draw():
            return giveaway_cards.result(say, outcome)
        case News():
            return daily_cards.post(say, outcome)
        case Results():
            return round_cards.result(say, outcome)
