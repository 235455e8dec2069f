"""What becomes of each kind of event when its time is up."""

from sqlalchemy import Connection

from guessbot.service.classes import rounds
from guessbot.service.contests import duels, races
from guessbot.service.events import lifecycle
from guessbot.storage import events
from guessbot.storage.records import DailyPost, Duel, Ending, Giveaway, Race, Round


def close_if_due(db: Connection, event_id: int, now: float) -> None:
    event = events.locked(db, event_id)
    if event is None or event.over or now < event.deadline + lifecycle.GRACE:
        return
    match event:
        case Race():
            races.close(db, event, Ending.TIME, now)
        case Duel():
            duels.decide(db, event, now)
        case Round():
            rounds.close(db, event, now)
        case Giveaway() | DailyPost():
            lifecycle.close(db, event, now)
