"""Taking on the job of posting a board or a result, and noting how it went."""

from dataclasses import replace
from enum import Enum, auto

from sqlalchemy import Connection

from guessbot.service.classes import rounds
from guessbot.service.classes.results import Results
from guessbot.service.events import leaving, lifecycle
from guessbot.service.events.boards import Announcement, Board, announcement, board
from guessbot.storage import admissions, entrants, personal, programs
from guessbot.storage import events as stored
from guessbot.storage.posting import Job, Posting
from guessbot.storage.records import DailyPost, Duel, Event, Giveaway, Race, Round

RETRY_SOON = 4
RETRY_LATER = 300  # Too many refused requests get the host's address banned.
GIVE_UP_AFTER = 86400  # A result that cannot be posted for a day never will be.
PROGRAMS_WAIT = 120  # A program that is judged later gets its mark all the same.
SHUT_OUT_FOR = 60  # Then a series is stopped, as each of its races would add to the refusals.


class Failure(Enum):
    """Why Discord did not take a board or a result."""

    UNANSWERED = auto()  # So it may have got through.
    PASSING = auto()
    ARCHIVED = auto()  # Any post wakes a thread, and then it takes edits again.
    REFUSED = auto()
    SHUT_OUT = auto()  # The bot cannot see the channel.
    GONE = auto()


def claim(db: Connection, job: Job, event_id: int, now: float) -> Event | None:
    """Take on a job that is due. Returns its event as it was, for the job to work from.

    This write comes before any post: what could not be noted down would be posted again and again.
    """
    event = stored.locked(db, event_id)
    if event is None or not event.posting.is_due(job, now):
        return None
    if not _is_wanted(job, event, now):
        _note(db, event, event.posting.put_off(job, None))
        return None
    if job is Job.RESULT and event.posting.belongs_on_board(now):
        _note(db, event, event.posting.result_put_on_board(now))
        return None
    posting = event.posting.claimed(job, now)
    posts_result = job is Job.RESULT and not (isinstance(event, Giveaway) and event.awaits_draw)
    _note(db, event, posting.tried(now) if posts_result else posting)
    return event


def _is_wanted(job: Job, event: Event, now: float) -> bool:
    match event:
        case Round():
            return True
        case Giveaway():
            return job is Job.BOARD or not event.held
        case Race():
            return job is Job.BOARD or not event.endless  # Then its board becomes its result.
        case Duel():
            return False
        case DailyPost():
            return job is Job.RESULT and now < event.deadline and not event.posting.may_be_out(now)


def claim_board(db: Connection, event_id: int, now: float) -> Board | None:
    return board(db, claim(db, Job.BOARD, event_id, now))


def claim_result(
    db: Connection, event_id: int, now: float, up_since: float
) -> Announcement | Event | None:
    """A class or a server takes long to sum up, so those are left for a read to do."""
    event = stored.locked(db, event_id)
    is_early = event and event.ended_at and now < max(event.ended_at, up_since) + PROGRAMS_WAIT
    if event and is_early and programs.are_awaited(db, event):
        _note(db, event, event.posting.put_off(Job.RESULT, now + 1))
        return None
    event = claim(db, Job.RESULT, event_id, now)
    return announcement(db, event) if isinstance(event, Race | Giveaway) else event


def first_board(db: Connection, event_id: int) -> Board | None:
    """Whoever opens an event posts this, with no claim."""
    return board(db, stored.by_id(db, event_id))


def drawn(db: Connection, shown: Event, board_id: int | None, now: float) -> None:
    if event := stored.locked(db, shown.id):
        _note(db, event, event.posting.drawn(shown.posting, board_id, now))


def note_places(db: Connection, due: Results) -> None:
    """Once, before the result is on show, or each press of My result would grade the class."""
    round = stored.locked(db, due.round.id)
    if isinstance(round, Round) and round.placed is None and round.ended_at == due.round.ended_at:
        # Students may have been removed since it was drawn up.
        places = {each.who.player_id: each.place for each in due.students}
        stored.save(db, round, replace(round, placed=rounds.give_places(db, round, places)))


def announced(db: Connection, posted: Announcement, result_id: int | None) -> None:
    event = stored.locked(db, posted.event.id)
    if event and event.ended_at and event.ended_at == posted.event.ended_at:  # Not reopened since.
        posting = event.posting.result_posted(result_id)
        may_be_stale = isinstance(event, Round) and admissions.removed(db, event.id)
        _note(db, event, posting.changed(event.ended_at) if may_be_stale else posting)


def failed(db: Connection, job: Job, claimed: Event, now: float, failure: Failure) -> None:
    event = stored.locked(db, claimed.id)
    if event is None:
        return
    overdue = 0 if event.ended_at is None else now - event.ended_at
    if job is Job.RESULT or (failure is Failure.ARCHIVED and event.over):
        wait = min(max(RETRY_SOON, overdue), RETRY_LATER)  # So each wait is twice the last.
    else:
        wait = RETRY_SOON if failure in (Failure.PASSING, Failure.UNANSWERED) else RETRY_LATER
    posting = event.posting.put_off(job, None if overdue > GIVE_UP_AFTER else now + wait)
    if job is Job.RESULT and failure is not Failure.UNANSWERED:
        posting = replace(posting, tried_at=claimed.posting.tried_at)  # This try posted nothing.
    _note(db, event, posting)
    if failure is Failure.GONE:
        leaving.channel_gone(db, event.channel_id, now)
    elif failure is Failure.SHUT_OUT and overdue > SHUT_OUT_FOR and _repeats(event):
        leaving.stop_series(db, event.channel_id, now)


def _repeats(event: Event) -> bool:
    """By itself. An endless series moves on only while people play."""
    return isinstance(event, Race) and event.repeat > 1


def cancel(db: Connection, shown: Event, before: Event | None = None) -> bool:
    """Take back an opening whose board could not be posted, unless somebody has entered since."""
    event = stored.locked(db, shown.id)
    if event and any(who.joined_at >= shown.opened_at for who in entrants.of_event(db, event.id)):
        return False
    if event and before:
        starter_id = None if event.erase_starter else event.starter_id
        stored.save(db, event, replace(before, starter_id=starter_id, erased=event.erased))
    else:
        stored.erase(db, [shown.id])
    return True


def showing(db: Connection, channel_id: int, message_ids: set[int]) -> list[int]:
    """The open events whose boards are among these messages."""
    return [e.id for e in stored.open_in(db, channel_id) if e.posting.board_id in message_ids]


def at_rest(db: Connection, channel_ids: set[int]) -> list[Event]:
    """The open events whose boards are not about to be drawn anyway."""
    found = (event for each in channel_ids for event in stored.open_in(db, each))
    return [event for event in found if event.posting.board_id and event.posting.draw_at is None]


def redraw(db: Connection, event_ids: list[int], now: float) -> None:
    """If a board has been deleted, drawing it again finds that out, and posts a new one."""
    for event_id in event_ids:
        if event := stored.locked(db, event_id):
            lifecycle.changed(db, event, now)


def _note(db: Connection, event: Event, posting: Posting) -> None:
    if stored.save(db, event, replace(event, posting=posting)).settled:
        personal.erase_those_waiting(db, event.id)
