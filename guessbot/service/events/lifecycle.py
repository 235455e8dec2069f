"""The life that all events share: opening, changing and closing."""

from dataclasses import replace
from typing import Any, TypedDict, TypeVar

from sqlalchemy import Connection

from guessbot.engine.span import Span
from guessbot.service import refusals
from guessbot.service.actor import Actor
from guessbot.service.refusals import NotInstalled
from guessbot.storage import events
from guessbot.storage.posting import Posting
from guessbot.storage.records import Duel, Event

E = TypeVar("E", bound=Event)

SHORTEST = 10
LONGEST = 7 * 86400
GRACE = 3  # A move made just before the deadline can take this long to reach us.
PAUSE = 15  # After the end, so that late guesses land nowhere.
POSTING_WAIT = 4  # Whoever opens or ends an event posts it. The timer steps in after this.


def guild_of(actor: Actor) -> int:
    if actor.guild_id is None:
        raise NotInstalled
    return actor.guild_id


def check_duration(seconds: int) -> None:
    if not SHORTEST <= seconds <= LONGEST:
        raise refusals.out_of_limits("duration", "10s", "7d")


def check_channel_free(db: Connection, actor: Actor) -> None:
    if event := events.holder(db, actor.channel_id):
        raise refusals.channel_busy(event)


def check_open(actor: Actor, event: Event) -> None:
    if not event.open_at(actor.sent_at):
        raise refusals.event_over(event)


def is_in_charge(actor: Actor, event: Event) -> bool:
    return actor.moderator or actor.id == event.starter_id


def check_in_charge(actor: Actor, event: Event) -> None:
    if not is_in_charge(actor, event):
        raise refusals.needs_manage_messages()


def here(db: Connection, actor: Actor, event_id: int | None) -> Event:
    """The event that a button or a game names, if it belongs to this channel."""
    event = events.by_id(db, event_id) if event_id else None
    if event is None or not actor.is_with(event):
        raise refusals.erased()
    return event


def find(db: Connection, actor: Actor, kind: type[E], event_id: int | None) -> E:
    event = here(db, actor, event_id)
    if not isinstance(event, kind):
        raise refusals.erased()
    return event


class Opening(TypedDict):
    guild_id: int
    channel_id: int
    starter_id: int
    language: str
    span: Span
    starts_at: float
    opened_at: float
    deadline: float
    posting: Posting


def opening(
    actor: Actor, language: str, span: Span, seconds: float, *, board: bool = True
) -> Opening:
    """Only a board needs the bot to be in the server."""
    return Opening(
        guild_id=guild_of(actor) if board else actor.guild_id or 0,
        channel_id=actor.channel_id,
        starter_id=actor.id,
        language=language,
        span=span,
        starts_at=actor.now,
        opened_at=actor.now,
        deadline=actor.now + seconds,
        posting=Posting(post_at=actor.now + POSTING_WAIT if board else None),
    )


def changed(db: Connection, event: E, now: float, **changes: Any) -> E:
    """Make these changes, which put the event's board out of date."""
    return events.save(db, event, replace(event, **changes, posting=event.posting.changed(now)))


def close(db: Connection, event: E, now: float, **outcome: Any) -> E:
    """A duel posts nothing by itself."""
    posting = event.posting if isinstance(event, Duel) else event.posting.renewed(now, POSTING_WAIT)
    return events.save(db, event, replace(event, **outcome, ended_at=now, posting=posting))


def reopened(posting: Posting, now: float) -> Posting:
    """The old message lies far up the channel by now, where nobody would find it."""
    return replace(posting, tried_at=None).renewed(now + POSTING_WAIT, POSTING_WAIT)
