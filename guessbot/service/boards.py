"""What an event's board should show, and keeping track of what has been posted."""

from dataclasses import dataclass, replace

from sqlalchemy import Connection

from guessbot.service import events, results
from guessbot.service.results import Results
from guessbot.storage import entrants, servers
from guessbot.storage import events as stored
from guessbot.storage.records import Event, Round

EDIT_INTERVAL = 2
NAMES_SHOWN = 10
CLAIM_SECONDS = 10
GIVE_UP_AFTER = 86400  # A result that cannot be posted for a day never will be.


@dataclass(frozen=True)
class Board:
    event: Event
    language: str
    joined: int
    finished: int
    names: list[str]  # The first few to enter.
    results: Results | None  # A class's results, when they are due to be posted.


def claim(db: Connection, event_id: int, now: float) -> bool:
    """Take on a board that is due. If we die, it falls due again shortly.

    This write comes before any post: what could not be noted down would be posted again and again.
    """
    event = events.locked(db, event_id)
    if event is None or event.draw_at is None or event.draw_at > now:
        return False
    ready = event.result_due or now >= next_edit(event)
    stored.save(db, replace(event, draw_at=now + CLAIM_SECONDS if ready else next_edit(event)))
    return ready


def look(db: Connection, event_id: int) -> Board | None:
    event = stored.by_id(db, event_id)
    if event is None:
        return None
    due = event.result_due
    return Board(
        event,
        language=servers.settings(db, event.guild_id).language or event.language,
        joined=entrants.count(db, event.id),
        finished=entrants.count_finished(db, event.id),
        names=[who.name for who in entrants.of_event(db, event.id, NAMES_SHOWN)],
        results=results.of_round(db, event) if due and isinstance(event, Round) else None,
    )


def next_edit(event: Event) -> float:
    return (event.drawn_at or 0) + EDIT_INTERVAL


def drawn(db: Connection, shown: Event, board_id: int | None, at: float) -> None:
    """The board now shows this version of the event. If it has moved on, it stays due."""
    if event := events.locked(db, shown.id):
        draw_at = None if event.version == shown.version else event.draw_at
        stored.save(db, replace(event, board_id=board_id, drawn_at=at, draw_at=draw_at))


def announced(db: Connection, board: Board, now: float) -> None:
    event = events.locked(db, board.event.id)
    if event and event.ended_at == board.event.ended_at:  # Unless it was reopened meanwhile.
        stored.save(db, replace(event, announced=True, draw_at=now))
        students = board.results.students if board.results else []
        entrants.set_places(db, event.id, {s.who.player_id: s.place for s in students})


def postpone(db: Connection, event_id: int, now: float, seconds: float) -> None:
    """Leave a board alone for a while, however many moves are made meanwhile."""
    if event := events.locked(db, event_id):
        hopeless = event.ended_at is not None and now > event.ended_at + GIVE_UP_AFTER
        retry_at = now + seconds
        stored.save(
            db,
            replace(
                event, draw_at=None if hopeless else retry_at, drawn_at=retry_at - EDIT_INTERVAL
            ),
        )


def cancel(db: Connection, shown: Event) -> bool:
    """Take back an event whose first board could not be posted, unless somebody has moved in it."""
    if events.locked(db, shown.id) and entrants.count(db, shown.id):
        return False
    stored.erase(db, [shown.id])
    return True


def showing(db: Connection, channel_id: int, message_ids: set[int]) -> Event | None:
    """The open event whose board is one of these messages."""
    event = stored.open_in(db, channel_id)
    return event if event and event.board_id in message_ids else None


def lost(db: Connection, shown: Event, now: float) -> None:
    """Drawing it again will find the board gone, and post a new one."""
    if event := events.locked(db, shown.id):
        events.changed(db, event, now)
