"""Taking on the job of posting or editing an event's message, and noting how it went."""

from dataclasses import replace
from enum import Enum, auto
from math import inf

from sqlalchemy import Connection

from guessbot.service.classes import rounds
from guessbot.service.classes.results import Results
from guessbot.service.events import endings, lifecycle
from guessbot.storage import entrants, programs
from guessbot.storage import events as stored
from guessbot.storage.posting import ANY_TIME, CLAIM_SECONDS, EDIT_INTERVAL, Job, Posting
from guessbot.storage.records import DailyPost, Event, Giveaway, Race, Round

RETRY_SOON = 4
RETRY_LATER = 300  # Too many refused requests get the host's address banned.
PROGRAMS_WAIT = 120  # A program that is judged later gets its mark all the same.
SHUT_OUT_FOR = 60  # Then a series is stopped, as each of its races would add to the refusals.


class Failure(Enum):
    """Why Discord did not take a post or an edit."""

    UNANSWERED = auto()  # So it may have got through.
    PASSING = auto()
    ARCHIVED = auto()  # Any post wakes a thread, and then it takes edits again.
    REFUSED = auto()
    SHUT_OUT = auto()  # The bot cannot see the channel.
    GONE = auto()


def claim(db: Connection, job: Job, event_id: int, now: float, up_since: float = 0) -> Event | None:
    """Take on a job that is due. Returns its event as it was, for the job to work from.

    This write comes before any post: what could not be noted down would be posted again and again.
    """
    event = stored.locked(db, event_id)
    if event is None or now < (event.posting.due_at(job) or inf):
        return None
    posting = event.posting.put_off(job, now + CLAIM_SECONDS)
    if job is Job.POST and event.ended_at:
        if now < max(event.ended_at, up_since) + PROGRAMS_WAIT and programs.are_awaited(db, event):
            _note(db, event, posting.put_off(job, now + 1))
            return None
        if not _wants_a_new_message(event, now):
            _note(db, event, posting.put_off(job, None).changed(now))
            return None
        if posting.tried_at is None and not (isinstance(event, Giveaway) and event.awaits_draw):
            posting = replace(posting, tried_at=now)
    _note(db, event, posting)
    return event


def _wants_a_new_message(ended: Event, now: float) -> bool:
    """If not, the message that it has is edited, and shows the result all the same."""
    posting = ended.posting
    if isinstance(ended, DailyPost):
        return now < ended.deadline and not posting.may_be_out(now)
    if posting.message_id is None:  # Twice is better than never, but a restore repeats nothing.
        return posting.tried_at != ANY_TIME
    is_quiet = isinstance(ended, Race) and ended.endless
    is_on_hold = isinstance(ended, Giveaway) and ended.restored
    return not (is_quiet or is_on_hold or posting.may_be_out(now))


def posted(db: Connection, shown: Event, message_id: int, now: float) -> None:
    if event := stored.locked(db, shown.id):
        posting = event.posting.posted(shown.posting, message_id, now)
        if (event.opened_at, event.ended_at) == (shown.opened_at, shown.ended_at):
            posting = replace(
                posting, post_at=None, tried_at=None if event.over else posting.tried_at
            )
        _note(db, event, posting)


def edited(db: Connection, shown: Event, now: float, *, was_deleted: bool = False) -> None:
    if event := stored.locked(db, shown.id):
        posting = event.posting.edited(shown.posting, now)
        if was_deleted and posting.message_id == shown.posting.message_id:
            posting = replace(posting, message_id=None, post_at=posting.post_at or now)
        _note(db, event, posting)


def note_places(db: Connection, due: Results) -> None:
    """Once, before the result is on show, or each press of My result would grade the class."""
    round = stored.locked(db, due.round.id)
    if isinstance(round, Round) and round.placed is None and round.ended_at == due.round.ended_at:
        # Students may have been removed since it was drawn up.
        places = {each.who.player_id: each.place for each in due.students}
        stored.save(db, round, replace(round, placed=rounds.give_places(db, round, places)))


def failed(db: Connection, job: Job, claimed: Event, now: float, failure: Failure) -> None:
    event = stored.locked(db, claimed.id)
    if event is None:
        return
    overdue = 0 if event.ended_at is None else now - event.ended_at
    if event.over and (job is Job.POST or failure is Failure.ARCHIVED):
        wait = min(max(RETRY_SOON, overdue), RETRY_LATER)  # So each wait is twice the last.
    else:
        wait = RETRY_SOON if failure in (Failure.PASSING, Failure.UNANSWERED) else RETRY_LATER
    until = now + max(wait, overdue / 24)  # It never gives up, but after a day it tries hourly.
    posting = event.posting
    if job is Job.EDIT:
        posting = replace(posting, edit_at=until, drawn_at=until - EDIT_INTERVAL)
    elif failure is Failure.UNANSWERED:
        posting = replace(posting, post_at=until)
    else:  # This try posted nothing.
        posting = replace(posting, post_at=until, tried_at=claimed.posting.tried_at)
    _note(db, event, posting)
    if failure is Failure.GONE:
        endings.channel_gone(db, event.channel_id, now)
    elif failure is Failure.SHUT_OUT and overdue > SHUT_OUT_FOR and _repeats(event):
        endings.stop_series(db, event.channel_id, now)


def _repeats(event: Event) -> bool:
    """By itself. An endless series moves on only while people play."""
    return isinstance(event, Race) and event.repeat > 1


def cancel(db: Connection, shown: Event, before: Event | None = None) -> bool:
    """Take back an opening whose board could not be posted, unless somebody has entered since."""
    event = stored.locked(db, shown.id)
    if event and any(who.joined_at >= shown.opened_at for who in entrants.of_event(db, event.id)):
        return False
    if event and before:
        stored.save(db, event, replace(before, starter_id=event.starter_id))
    else:
        stored.erase(db, [shown.id])
    return True


def showing(db: Connection, channel_id: int, message_ids: set[int]) -> list[int]:
    """The open events whose boards are among these messages."""
    return [e.id for e in stored.open_in(db, channel_id) if e.posting.message_id in message_ids]


def at_rest(db: Connection, channel_ids: set[int]) -> list[Event]:
    """The open events whose boards are not about to be drawn anyway."""
    found = (event for each in channel_ids for event in stored.open_in(db, each))
    return [event for event in found if event.posting.message_id and not event.posting.edit_at]


def redraw(db: Connection, event_ids: list[int], now: float) -> None:
    """If a board has been deleted, drawing it again finds that out, and posts a new one."""
    for event_id in event_ids:
        if event := stored.locked(db, event_id):
            lifecycle.changed(db, event, now)


def _note(db: Connection, event: Event, posting: Posting) -> None:
    stored.save(db, event, replace(event, posting=posting))
