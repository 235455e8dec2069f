"""A class round, from the teacher's side."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from sqlalchemy import Connection

from guessbot.engine.plays import Kind
from guessbot.engine.span import Span, choose_span
from guessbot.service import events, races
from guessbot.service.actor import Actor
from guessbot.service.refusals import ChannelBusy, EventOver, NoRound, OutOfLimits, TooFarAhead
from guessbot.storage import events as stored
from guessbot.storage import servers
from guessbot.storage.records import Race, Round

MAX_GAMES = 10


@dataclass(frozen=True)
class Plan:
    activity: Kind
    low: int | None
    high: int | None
    games: int
    seconds: int
    anonymous: bool


@dataclass(frozen=True)
class RaceInTheWay:
    """The teacher may stop this race to start the round, but must be asked first."""

    race: Race
    plan: Plan
    span: Span


class Extended(NamedTuple):
    before: Round
    after: Round


def start(
    db: Connection, actor: Actor, plan: Plan, language: str, stop_race: int | None = None
) -> Round | RaceInTheWay:
    guild_id = events.guild_of(actor)
    span = choose_span(plan.low, plan.high, servers.settings(db, guild_id).span)
    events.check_duration(plan.seconds)
    if not 1 <= plan.games <= MAX_GAMES:
        raise OutOfLimits("games", 1, MAX_GAMES)
    if other := stored.holder(db, actor.channel_id):
        if not isinstance(other, Race) or not events.is_in_charge(actor, other):
            raise ChannelBusy(other)
        if other.id != stop_race:
            return RaceInTheWay(other, plan, span)
        races.stop(db, actor)
    new = Round(
        guild_id=guild_id,
        channel_id=actor.channel_id,
        holds_channel=True,
        starter_id=actor.id,
        language=language,
        span=span,
        starts_at=actor.now,
        opened_at=actor.now,
        posting=events.first_posting(actor.now),
        deadline=actor.now + plan.seconds,
        activity=plan.activity,
        games=plan.games,
        anonymous=plan.anonymous,
    )
    return stored.add(db, new)


def extend(db: Connection, actor: Actor, seconds: int) -> Extended:
    """Add time to the channel's last round, reopening it if it has ended."""
    last = latest(db, actor)
    events.check_duration(seconds)
    deadline = (actor.now if last.over else max(last.deadline, actor.now)) + seconds
    if deadline > actor.now + events.LONGEST:
        raise TooFarAhead
    if not last.over:
        return Extended(last, events.changed(db, last, actor.now, deadline=deadline))
    events.check_channel_free(db, actor)
    posting = last.posting.reopened(actor.now + events.FIRST_DRAW_WAIT)
    reopened = replace(last, opened_at=actor.now, deadline=deadline, ended_at=None, posting=posting)
    return Extended(last, stored.save(db, last, reopened))


def end(db: Connection, actor: Actor, round_id: int | None = None) -> Round:
    """By the command, or by a button that names its round."""
    ending = latest(db, actor) if round_id is None else taught(db, actor, round_id)
    if ending.over:
        raise EventOver(ending)
    return events.close(db, ending, actor.now)


def latest(db: Connection, actor: Actor) -> Round:
    events.guild_of(actor)
    for last in stored.rounds_in(db, actor.channel_id, limit=1):
        return last
    raise NoRound


def taught(db: Connection, actor: Actor, round_id: int) -> Round:
    """The round behind a teacher's button. Discord checks commands, but not buttons."""
    found = events.find(db, actor, Round, round_id)
    events.check_in_charge(actor, found)
    return found
