"""What an event's message should show."""

from dataclasses import dataclass

from sqlalchemy import Connection

from guessbot.service import daily
from guessbot.service.classes import results
from guessbot.service.classes.results import Results
from guessbot.service.contests import giveaways
from guessbot.service.contests.giveaways import Draw
from guessbot.service.daily import News
from guessbot.storage import entrants, guesses, servers
from guessbot.storage.posting import Job
from guessbot.storage.records import DailyPost, Entrant, Event, Giveaway, Race, Round

NAMES_SHOWN, HINTS_SHOWN = 10, 5


@dataclass(frozen=True)
class Board:
    """An event that has no result yet."""

    event: Event
    joined: int
    finished: int
    first: list[Entrant]  # The first few to enter.
    last_guesses: list[int]  # In a race with hints.


Shown = Board | Results | Race | Draw | News


def language_of(db: Connection, event: Event) -> str:
    return servers.settings(db, event.guild_id).language or event.language


def shown(db: Connection, event: Event, job: Job) -> Shown:
    match event:
        case Race(over=True):
            return event
        case Giveaway() if event.ending:
            return giveaways.draw_of(db, event)
        case DailyPost():
            return daily.news(db, event)
        # Until its result has been tried, a round may still be waiting for programs.
        case Round(over=True) if job is Job.POST or event.placed or not event.posting.post_at:
            return results.of_round(db, event)
    is_hinted = isinstance(event, Race) and event.hints
    return Board(
        event,
        joined=entrants.count(db, event.id),
        finished=entrants.count_finished(db, event.id),
        first=entrants.of_event(db, event.id, NAMES_SHOWN),
        last_guesses=guesses.latest(db, event.id, HINTS_SHOWN) if is_hinted else [],
    )
