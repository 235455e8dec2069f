"""A class round, from the teacher's side. A lesson holds its channel, and homework does not."""

from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from sqlalchemy import Connection

from guessbot.engine.daily import DAY
from guessbot.engine.plays import Activity
from guessbot.engine.programs.tasks import assign
from guessbot.engine.refusals import Refusal, Refused
from guessbot.engine.span import Span
from guessbot.engine.twists import TwistKind, usual
from guessbot.service import refusals
from guessbot.service.actor import Actor
from guessbot.service.classes import students
from guessbot.service.events import lifecycle
from guessbot.service.games import moves
from guessbot.storage import entrants, servers, waits
from guessbot.storage import events as stored
from guessbot.storage.connecting import lock
from guessbot.storage.records import Ending, Entrant, Race, Round
from guessbot.storage.waits import MAY_REOPEN_FOR, Chance

MAX_GAMES = 10
MAX_HOMEWORK = 10
LESSON_SECONDS, PROGRAM_SECONDS, HOMEWORK_SECONDS = 600, 1200, 3 * DAY
MORE_LESSON, MORE_HOMEWORK = 300, DAY


@dataclass(frozen=True)
class Plan:
    activity: Activity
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


@dataclass
class WhichRound(Refusal):
    """The teacher named none, no lesson is on, and several could be meant."""

    rounds: list[Round]  # Those that are open first, and then the newest.


class Named(NamedTuple):
    """A command names a round by its number, or not at all. A button names it by its id."""

    number: int | None = None
    id: int | None = None


UNNAMED = Named()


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
            raise refusals.channel_busy(other)
        if other.id != stop_race:
            return RaceInTheWay(other, plan, span)
        lifecycle.close(db, other, actor.now, ending=Ending.STOPPED)
    new = Round(
        **lifecycle.opening(actor, language, span, plan.seconds),
        holds_channel=not plan.homework,
        activity=plan.activity,
        games=plan.games,
        anonymous=plan.anonymous,
        twist=plan.twist,
        parent_id=actor.parent_id,
        number=1 + max((each.number for each in past(db, actor)), default=0),
    )
    return stored.add(db, new)


def _checked_span(plan: Plan, default: Span) -> Span:
    twist = usual(plan.twist)
    lifecycle.check_duration(plan.seconds)
    if task := plan.activity.task:
        if plan.games != 1:
            raise Refused("Each student hands in one program, so leave out `games`.")
        return assign(task, plan.low, plan.high, twist=twist).secrets
    if plan.twist is not TwistKind.PLAIN and plan.activity is not Activity.GUESS:
        raise Refused("A twist goes only with `activity:guess` or `guesser`.")
    span = moves.span_for(twist, plan.low, plan.high, default)
    twist.require(span, sneaky=False)
    if not 1 <= plan.games <= MAX_GAMES:
        raise refusals.out_of_limits("games", 1, MAX_GAMES)
    return span


def _check_room_for_homework(db: Connection, actor: Actor) -> None:
    going = stored.open_in(db, actor.channel_id)
    if sum(isinstance(each, Round) and each.is_homework for each in going) >= MAX_HOMEWORK:
        raise Refused(
            "A channel takes {limit} open homeworks at most. `/class end` ends one.",
            limit=MAX_HOMEWORK,
        )


def choose(db: Connection, actor: Actor, named: Named, *, ending: bool = False) -> Round:
    """The round that is named, or else the lesson that is on, or else the only one."""
    if named.id:
        found = lifecycle.find(db, actor, Round, named.id)
        lifecycle.check_in_charge(actor, found)  # Discord checks commands, but not buttons.
        return found
    rounds = [round for round in past(db, actor) if named.number in (None, round.number)]
    if not rounds:
        raise refusals.no_round()
    still_open = [round for round in rounds if not round.over]
    lessons = [round for round in still_open if round.holds_channel]
    lessons = [round for round in lessons if round.channel_id == actor.channel_id] or lessons
    # Even for one open homework, as they may have meant a lesson that has just run out.
    offered = still_open if ending else sorted(rounds, key=lambda each: each.over)
    if len(rounds) > 1 and len(lessons) != 1 and offered:
        raise WhichRound(offered)
    return (lessons or rounds)[0]


def past(db: Connection, actor: Actor) -> list[Round]:
    """This class's rounds, newest first. No other's can be named."""
    lifecycle.guild_of(actor)
    return stored.rounds_of_class(db, actor.class_id, actor.channel_id)[::-1]


def extend(
    db: Connection,
    actor: Actor,
    seconds: int | None,
    named: Named = UNNAMED,
    student_id: int | None = None,
) -> Extended | Extension:
    """Add time to a round, reopening it if it has ended, or give that time to one student."""
    if seconds is not None:
        lifecycle.check_duration(seconds)
    round = choose(db, actor, named)
    seconds = seconds or (MORE_HOMEWORK if round.is_homework or student_id else MORE_LESSON)
    own_end = student_id and entrants.extension(db, round.id, student_id)
    deadline = max(actor.now, 0 if round.over else round.deadline, own_end or 0) + seconds
    if deadline > actor.now + lifecycle.LONGEST:
        raise Refused("A round can have at most 7 days left.")
    if student_id:
        return _extend_for(db, round, student_id, deadline)
    waits.prolong(db, Chance.EVENT, round.id, deadline + MAY_REOPEN_FOR)
    if not round.over:
        return Extended(round, lifecycle.changed(db, round, actor.now, deadline=deadline))
    there = actor._replace(channel_id=round.channel_id)
    (_check_room_for_homework if round.is_homework else lifecycle.check_channel_free)(db, there)
    posting = lifecycle.reopened(round.posting, actor.now)
    again = replace(round, opened_at=actor.now, deadline=deadline, ended_at=None, posting=posting)
    return Extended(round, stored.save(db, round, replace(again, placed=None)))


def _extend_for(db: Connection, round: Round, student_id: int, ends_at: float) -> Extension:
    student = entrants.find(db, round.id, student_id)
    if student and student.finished and not round.activity.task:
        raise Refused(
            "{student} has finished this round. For a fresh start, first run "
            "`/class remove round:{nth} student:`.",
            student=student_id,
            nth=str(round.number),
        )
    if (not student or student.removed) and students.is_full(db, round):
        raise refusals.round_full(students.MAX_STUDENTS)
    entrants.extend(db, round.id, student_id, ends_at)
    waits.lift(db, student_id, Chance.EVENT, round.id)
    return Extension(round, student_id, ends_at)


def end(db: Connection, actor: Actor, named: Named = UNNAMED) -> Round:
    round = choose(db, actor, named, ending=True)
    if round.over:
        raise refusals.event_over(round)
    return lifecycle.close(db, round, actor.now)


def remove(db: Connection, actor: Actor, student_id: int, named: Named) -> Round:
    round = choose(db, actor, named)
    student = entrants.find(db, round.id, student_id)
    student = student or Entrant(round.id, student_id, "", "", actor.now)
    entrants.erase_work(db, student)
    named_only = Entrant(round.id, student_id, student.name, student.username, student.joined_at)
    entrants.save(db, replace(named_only, removed=True))
    places = {who.player_id: who.place for who in entrants.of_event(db, round.id)}
    placed = round.placed and give_places(db, round, places)
    return lifecycle.changed(db, round, actor.now, placed=placed)


def student_in(db: Connection, actor: Actor, round_id: int, student_id: int) -> Entrant:
    student = entrants.find(db, choose(db, actor, Named(id=round_id)).id, student_id)
    if student is None or student.removed:
        raise refusals.not_joined(student_id)
    return student


def set_mark(
    db: Connection, actor: Actor, round_id: int, student_id: int, mark: int | None, note: str
) -> None:
    """Without a mark, the student has the one that they earned again."""
    if mark is not None and not 0 <= mark <= 100:
        raise Refused("A mark goes from 0 to 100.")
    lock(db, student_id)
    student = student_in(db, actor, round_id, student_id)
    entrants.save(db, replace(student, mark=mark, note=note or None))
    if student.place:  # The posted result may show the mark that they earned.
        lifecycle.changed(db, choose(db, actor, Named(id=round_id)), actor.now)


def give_places(db: Connection, round: Round, places: Mapping[int, int | None]) -> int:
    """To those who are still in the round, with the gaps closed. Returns how many have one."""
    kept = {who.player_id: places.get(who.player_id) for who in entrants.of_event(db, round.id)}
    order = sorted(filter(None, kept.values()))
    for player_id, place in kept.items():
        entrants.set_place(db, round.id, player_id, place and 1 + bisect_left(order, place))
    return len(order)
