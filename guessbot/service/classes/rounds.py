"""A class round, from the teacher's side. A lesson holds its channel, and homework does not."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from sqlalchemy import Connection

from guessbot.engine.daily import DAY
from guessbot.engine.plays import Kind
from guessbot.engine.span import Span
from guessbot.engine.twists import TwistKind, usual
from guessbot.service import refusals
from guessbot.service.actor import Actor
from guessbot.service.events import lifecycle
from guessbot.service.games import moves
from guessbot.storage import admissions, servers
from guessbot.storage import events as stored
from guessbot.storage.records import Ending, Race, Round

MAX_GAMES = 10
MAX_HOMEWORK = 10
LESSON_SECONDS, HOMEWORK_SECONDS = 600, 3 * DAY
MORE_LESSON, MORE_HOMEWORK = 300, DAY
STILL_IN_MIND = 3600


@dataclass(frozen=True)
class Plan:
    activity: Kind
    low: int | None
    high: int | None
    games: int
    seconds: int
    anonymous: bool
    twist: TwistKind = TwistKind.PLAIN
    homework: bool = False


@dataclass(frozen=True)
class RaceInTheWay:
    """The teacher may stop this race to start the round, but must be asked first."""

    race: Race
    plan: Plan
    span: Span


@dataclass(frozen=True)
class WhichRound:
    """The teacher named none, and there is nothing but homework to choose from."""

    rounds: list[Round]


class Extended(NamedTuple):
    before: Round
    after: Round


class Extension(NamedTuple):
    round: Round
    student_id: int
    ends_at: float


def start(
    db: Connection, actor: Actor, plan: Plan, language: str, stop_race: int | None = None
) -> Round | RaceInTheWay:
    default = servers.settings(db, lifecycle.guild_of(actor)).span
    span = _checked_span(plan, default)
    if plan.homework:
        _check_room_for_homework(db, actor)
    elif other := stored.holder(db, actor.channel_id):
        if not isinstance(other, Race) or not lifecycle.is_in_charge(actor, other):
            raise refusals.ChannelBusy(other)
        if other.id != stop_race:
            return RaceInTheWay(other, plan, span)
        lifecycle.close(db, other, actor.now, ending=Ending.STOPPED)
    # Threads count on with their channel, as they share its gradebook.
    earlier = stored.rounds_under(db, actor.parent_id or actor.channel_id)
    earlier += stored.rounds_in(db, actor.channel_id)
    new = Round(
        **lifecycle.opening(actor, language, span, plan.seconds),
        holds_channel=not plan.homework,
        activity=plan.activity,
        games=plan.games,
        anonymous=plan.anonymous,
        twist=plan.twist,
        parent_id=actor.parent_id,
        nth=1 + max((each.nth for each in earlier), default=0),
    )
    return stored.add(db, new)


def _checked_span(plan: Plan, default: Span) -> Span:
    twist = usual(plan.twist)
    if plan.twist is not TwistKind.PLAIN and plan.activity is not Kind.GUESS:
        raise refusals.TwistNeedsGuessing
    span = moves.span_for(twist, plan.low, plan.high, default)
    twist.require(span, sneaky=False)
    lifecycle.check_duration(plan.seconds)
    if not 1 <= plan.games <= MAX_GAMES:
        raise refusals.OutOfLimits("games", 1, MAX_GAMES)
    return span


def _check_room_for_homework(db: Connection, actor: Actor) -> None:
    going = stored.open_in(db, actor.channel_id)
    if sum(isinstance(each, Round) and each.is_homework for each in going) >= MAX_HOMEWORK:
        raise refusals.TooMuchHomework(MAX_HOMEWORK)


def extend(
    db: Connection,
    actor: Actor,
    seconds: int | None,
    round_id: int | None = None,
    student_id: int | None = None,
) -> Extended | Extension | WhichRound:
    """Add time to a round, reopening it if it has ended, or give that time to one student."""
    if seconds is not None:
        lifecycle.check_duration(seconds)
    rounds = past(db, actor, round_id)
    round = rounds[0] if round_id else _lesson_in_mind(rounds, actor.now)
    if round is None:
        return WhichRound(sorted(rounds, key=lambda each: each.over)[:MAX_HOMEWORK])
    seconds = seconds or (MORE_HOMEWORK if round.is_homework or student_id else MORE_LESSON)
    own_end = student_id and admissions.extension(db, round.id, student_id)
    deadline = max(actor.now, 0 if round.over else round.deadline, own_end or 0) + seconds
    if deadline > actor.now + lifecycle.LONGEST:
        raise refusals.TooFarAhead
    if student_id:
        admissions.extend(db, round.id, student_id, deadline)
        return Extension(round, student_id, deadline)
    if not round.over:
        return Extended(round, lifecycle.changed(db, round, actor.now, deadline=deadline))
    (_check_room_for_homework if round.is_homework else lifecycle.check_channel_free)(db, actor)
    posting = round.posting.reopened(actor.now + lifecycle.FIRST_DRAW_WAIT)
    again = replace(round, opened_at=actor.now, deadline=deadline, ended_at=None, posting=posting)
    return Extended(round, stored.save(db, round, again))


def _lesson_in_mind(rounds: list[Round], now: float) -> Round | None:
    """The latest, unless it ended a while ago and homework has been set since."""
    lesson = next((round for round in rounds if not round.is_homework), None)
    is_past = lesson and lesson is not rounds[0] and now > (lesson.ended_at or now) + STILL_IN_MIND
    return None if is_past else lesson


def end(db: Connection, actor: Actor, round_id: int | None = None) -> Round | WhichRound:
    rounds = past(db, actor, round_id)
    still_open = [round for round in rounds if not round.over]
    if not still_open:
        raise refusals.EventOver(rounds[0])
    ending = next((round for round in still_open if round_id or not round.is_homework), None)
    return lifecycle.close(db, ending, actor.now) if ending else WhichRound(still_open)


def remove(db: Connection, actor: Actor, student_id: int, round_id: int | None) -> Round:
    """From the round that is named, or the lesson that is on, or else the latest."""
    rounds = past(db, actor, round_id)
    round = next((r for r in rounds if r.holds_channel and not r.over), rounds[0])
    admissions.remove(db, round.id, student_id)
    return lifecycle.changed(db, round, actor.now)


def past(db: Connection, actor: Actor, only: int | None = None) -> list[Round]:
    """This channel's rounds, newest first, and one at least. No other channel's can be named."""
    lifecycle.guild_of(actor)
    if found := [r for r in stored.rounds_in(db, actor.channel_id) if only in (None, r.nth)]:
        return found
    raise refusals.NoRound


def taught(db: Connection, actor: Actor, round_id: int) -> Round:
    """The round behind a teacher's button. Discord checks commands, but not buttons."""
    found = lifecycle.find(db, actor, Round, round_id)
    lifecycle.check_in_charge(actor, found)
    return found


def end_by_button(db: Connection, actor: Actor, round_id: int) -> Round | WhichRound:
    return end(db, actor, taught(db, actor, round_id).nth)


def extend_by_button(
    db: Connection, actor: Actor, seconds: int | None, round_id: int, student_id: int | None
) -> Extended | Extension | WhichRound:
    return extend(db, actor, seconds, taught(db, actor, round_id).nth, student_id)
