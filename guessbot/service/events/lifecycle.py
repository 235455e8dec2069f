"""The life that all events share: opening, changing and closing."""

from dataclasses import replace
from typing import Any, TypedDict, TypeVar

from sqlalchemy import Connection

from guessbot.engine.span import Span
from guessbot.service.actor import Actor
from guessbot.service.games import hand
from guessbot.service.refusals import (
    ChannelBusy,
    Erased,
    EventOver,
    NeedsManageMessages,
    NotInstalled,
    OutOfLimits,
)
from guessbot.storage import events, personal
from guessbot.storage.posting import Posting
from guessbot.storage.records import DailyPost, Duel, Event, Giveaway, Race, Round

E = TypeVar("E", bound=Event)

SHORTEST = 10
LONGEST = 7 * 86400
GRACE = 3  # A move made just before the deadline can take this long to reach us.
PAUSE = 15  # After the end, so that late guesses land nowhere.
# The starting command posts the board. The timer steps in only if that is cut short.
FIRST_DRAW_WAIT = 4


def guild_of(actor: Actor) -> int:
    if actor.guild_id is None:
        raise NotInstalled
    return actor.guild_id


def check_duration(seconds: int) -> None:
    if not SHORTEST <= seconds <= LONGEST:
        raise OutOfLimits("duration", "10s", "7d")


def check_channel_free(db: Connection, actor: Actor) -> None:
    if event := events.holder(db, actor.channel_id):
        raise ChannelBusy(event)


def check_open(actor: Actor, event: Event) -> None:
    if not event.open_at(actor.sent_at):
        raise EventOver(event)


def is_in_charge(actor: Actor, event: Event) -> bool:
    return actor.moderator or actor.id == event.starter_id


def check_in_charge(actor: Actor, event: Event) -> None:
    if not is_in_charge(actor, event):
        raise NeedsManageMessages


def here(db: Connection, actor: Actor, event_id: int | None) -> Event:
    """The event that a button or a game names, if it belongs to this channel."""
    event = events.by_id(db, event_id) if event_id else None
    if event is None or event.channel_id != actor.channel_id:
        raise Erased
    return event


def find(db: Connection, actor: Actor, kind: type[E], event_id: int | None) -> E:
    event = here(db, actor, event_id)
    if not isinstance(event, kind):
        raise Erased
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
        posting=Posting(draw_at=actor.now + FIRST_DRAW_WAIT if board else None),
    )


def changed(db: Connection, event: E, now: float, **changes: Any) -> E:
    """Make these changes, which put the event's board out of date."""
    return events.save(db, event, replace(event, **changes, posting=event.posting.changed(now)))


def close(db: Connection, event: E, now: float, **outcome: Any) -> E:
    starter_id = None if event.erase_starter else event.starter_id
    closed = replace(event, **outcome, starter_id=starter_id, ended_at=now)
    ended: Event = closed
    posting = event.posting.ended(now)
    if isinstance(ended, Round | Race) and ended.holds_channel:
        hand.drop_idle(db, ended, now)
    match ended:
        case Duel():
            return events.save(db, event, closed)  # It posts nothing.
        case Round():
            personal.erase_those_waiting(db, event.id)
        case Giveaway(awaits_draw=True):
            posting = replace(posting, draw_at=now + FIRST_DRAW_WAIT)  # One edit will often do.
        case Race() | Giveaway() | DailyPost():
            pass  # Its result may have a winner to name first.
    return events.save(db, event, replace(closed, posting=posting))
