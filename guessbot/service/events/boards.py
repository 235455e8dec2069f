"""What an event's board and result should show."""

from dataclasses import dataclass

from sqlalchemy import Connection

from guessbot.service import daily
from guessbot.service.classes import results
from guessbot.service.classes.results import Results
from guessbot.service.contests import giveaways
from guessbot.service.contests.giveaways import Draw
from guessbot.service.daily import News
from guessbot.storage import admissions, entrants, guesses, servers
from guessbot.storage.records import DailyPost, Duel, Entrant, Event, Giveaway, Race, Round

NAMES_SHOWN, HINTS_SHOWN = 10, 5


@dataclass(frozen=True)
class Board:
    event: Round | Race | Giveaway
    language: str
    joined: int
    finished: int
    first: list[Entrant]  # The first few to enter.
    last_guesses: list[int]  # In an endless race.
    draw: Draw | None = None  # Once a giveaway is decided.
    amends_result: bool = False  # The posted result may name a student who has been removed.


@dataclass(frozen=True)
class Announcement:
    event: Event
    language: str
    outcome: Results | Race | Draw | News


def board(db: Connection, event: Event | None) -> Board | None:
    if event is None or isinstance(event, Duel | DailyPost):
        return None
    last_guesses = []
    if isinstance(event, Race) and event.endless:
        last_guesses = guesses.after(db, event.id, event.guesses - HINTS_SHOWN)
    return Board(
        event,
        _language(db, event),
        joined=entrants.count(db, event.id) + (0 if isinstance(event, Round) else event.erased),
        finished=entrants.count_finished(db, event.id),
        first=entrants.of_event(db, event.id, NAMES_SHOWN),
        last_guesses=last_guesses,
        draw=giveaways.draw_of(db, event) if isinstance(event, Giveaway) and event.ending else None,
        amends_result=isinstance(event, Round)
        and event.over
        and event.posting.announce_at is None
        and bool(admissions.removed(db, event.id)),
    )


def announcement(db: Connection, event: Event) -> Announcement:
    assert not isinstance(event, Duel)  # It posts nothing.
    outcome: Results | Race | Draw | News
    match event:
        case Round():
            outcome = results.of_round(db, event)
        case Race():
            outcome = event
        case Giveaway():
            outcome = giveaways.draw_of(db, event)
        case DailyPost():
            outcome = daily.news(db, event)
    return Announcement(event, _language(db, event), outcome)


def _language(db: Connection, event: Event) -> str:
    return servers.settings(db, event.guild_id).language or event.language
