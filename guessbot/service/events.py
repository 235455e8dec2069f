"""The life that class rounds and races share: opening, changing and closing."""

from dataclasses import replace
from typing import Any, TypedDict, TypeVar

from sqlalchemy import Connection

from guessbot import chance
from guessbot.engine.span import Span
from guessbot.service.actor import Actor
from guessbot.service.refusals import (
    ChannelBusy,
    Erased,
    EventOver,
    NeedsManageMessages,
    NotInstalled,
    OutOfLimits,
)
from guessbot.storage import events, personal
from guessbot.storage.connecting import lock
from guessbot.storage.posting import Posting
from guessbot.storage.records import DailyPost, Ending, Event, Race, Round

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


def find(db: Connection, actor: Actor, kind: type[E], event_id: int | None) -> E:
    """The event that a button or a game names, if it belongs to this channel."""
    event = events.by_id(db, event_id) if event_id else None
    if not isinstance(event, kind) or event.channel_id != actor.channel_id:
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


def opening(actor: Actor, language: str, span: Span, seconds: float) -> Opening:
    """What every event with a board begins with."""
    return Opening(
        guild_id=guild_of(actor),
        channel_id=actor.channel_id,
        starter_id=actor.id,
        language=language,
        span=span,
        starts_at=actor.now,
        opened_at=actor.now,
        deadline=actor.now + seconds,
        posting=Posting(draw_at=actor.now + FIRST_DRAW_WAIT),
    )


def changed(db: Connection, event: E, now: float, **changes: Any) -> E:
    """Make these changes, which put the event's board out of date."""
    return events.save(db, event, replace(event, **changes, posting=event.posting.changed(now)))


def close(db: Connection, event: E, now: float, **outcome: Any) -> E:
    closed = replace(event, **outcome, ended_at=now, posting=event.posting.ended(now))
    events.save(db, event, closed)
    personal.erase_those_waiting(db, event.id)
    return closed


def close_race(db: Connection, race: Race, ending: Ending, now: float, **outcome: Any) -> Race:
    """End a race, and line up the next of its series."""
    closed = close(db, race, now, ending=ending, **outcome)
    if has_sequel(closed):
        begins = now + PAUSE
        sequel = Race(
            guild_id=race.guild_id,
            channel_id=race.channel_id,
            holds_channel=True,
            starter_id=race.starter_id,
            language=race.language,
            span=race.span,
            left=race.span,
            starts_at=begins,
            opened_at=begins,
            posting=Posting(draw_at=begins),
            deadline=begins + race.deadline - race.starts_at,
            secret=chance.draw_secret(race.span),
            salt=chance.draw_salt(),
            hints=race.hints,
            cooldown=race.cooldown,
            prize=race.prize,
            nth=race.nth + 1,
            repeat=race.repeat,
        )
        events.add(db, sequel)
    return closed


def has_sequel(race: Race) -> bool:
    return race.nth < race.repeat and race.ending is not Ending.STOPPED


def locked(db: Connection, event_id: int) -> Event | None:
    """An event as it is now, kept from other processes, for work that no player asked for."""
    if seen := events.by_id(db, event_id):
        lock(db, seen.channel_id)
    return events.by_id(db, event_id)


def close_if_due(db: Connection, event_id: int, now: float) -> None:
    event = locked(db, event_id)
    if event is None or event.over or now < event.deadline + GRACE:
        return
    match event:
        case Race():
            close_race(db, event, Ending.TIME, now)
        case Round() | DailyPost():
            close(db, event, now)
