"""A class round, from the teacher's side."""

from dataclasses import dataclass, replace

from sqlalchemy import Connection

from guessbot.engine.plays import Kind
from guessbot.engine.span import choose_span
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


def start(
    db: Connection, actor: Actor, plan: Plan, language: str, stop_race: int | None = None
) -> Round | RaceInTheWay:
    guild_id = events.guild_of(actor)
    span = choose_span(plan.low, plan.high, servers.settings(db, guild_id).span)
    events.check_duration(plan.seconds)
    if not 1 <= plan.games <= MAX_GAMES:
        raise OutOfLimits("games", 1, MAX_GAMES)
    if other := stored.open_in(db, actor.channel_id):
        if not isinstance(other, Race) or not events.is_in_charge(actor, other):
            raise ChannelBusy(other)
        if other.id != stop_race:
            return RaceInTheWay(other, replace(plan, low=span.low, high=span.high))
        races.stop(db, actor)
    new = Round(
        guild_id=guild_id,
        channel_id=actor.channel_id,
        starter_id=actor.id,
        language=language,
        span=span,
        starts_at=actor.now,
        draw_at=actor.now + events.FIRST_DRAW_WAIT,
        deadline=actor.now + plan.seconds,
        activity=plan.activity,
        games=plan.games,
        anonymous=plan.anonymous,
    )
    return stored.add(db, new)


def extend(db: Connection, actor: Actor, seconds: int) -> Round:
    """Add time to the channel's last round, reopening it if it has ended."""
    last = latest(db, actor)
    events.check_duration(seconds)
    deadline = (actor.now if last.over else max(last.deadline, actor.now)) + seconds
    if deadline > actor.now + events.LONGEST:
        raise TooFarAhead
    if last.over:
        events.check_channel_free(db, actor)
        # The old board lies above the results by now, so it gets a new one.
        last = replace(last, ended_at=None, announced=False, board_id=None, drawn_at=None)
    return events.changed(db, replace(last, deadline=deadline), actor.now)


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
