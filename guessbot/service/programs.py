"""A player's programs: alone, or handed in to a round.

A program is stored before it is run, so that neither a refusal nor a restart loses it, and its
round's results can wait for it. It is run outside any transaction, and its findings stored after.
"""

from dataclasses import replace
from typing import NamedTuple

from sqlalchemy import Connection

from guessbot.engine.programs.tasks import Assignment, Task
from guessbot.engine.refusals import Refusal
from guessbot.engine.twists import PLAIN
from guessbot.service import refusals
from guessbot.service.actor import Actor
from guessbot.service.classes import students
from guessbot.service.events import lifecycle
from guessbot.storage import entrants, events, programs
from guessbot.storage.connecting import lock
from guessbot.storage.records import Program, Round


class Draft(NamedTuple):
    """What the form for a program starts from."""

    assignment: Assignment
    round: Round | None  # They have joined it, so the program will be handed in.
    last: Program | None


class Sent(NamedTuple):
    program: Program
    round: Round | None  # The one that it was meant for, or that sets its task.
    why_not: Refusal | None  # If it was not handed in, and they could not do that by joining.


def task_here(db: Connection, actor: Actor) -> Task | None:
    """That of a round which they have joined, and which is open to them."""
    joined = (round for round in _open_rounds(db, actor) if _is_in(db, actor, round))
    return next((round.activity.task for round in joined), None)


def draft(db: Connection, actor: Actor, asked: Assignment, round_id: int | None) -> Draft:
    round = _round_for(db, actor, asked, round_id)
    round = round if round and _is_in(db, actor, round) else None
    own = [p for p in programs.of_player(db, actor.id) if p.assignment.task is asked.task]
    last = next((program for program in reversed(own) if program.source), None)
    return Draft(_as_set(asked, round), round, last)


def owned(db: Connection, actor: Actor, program_id: int) -> Program:
    program = programs.by_id(db, program_id)
    if program is None or program.player_id != actor.id:
        raise refusals.Erased
    return program


def keep(db: Connection, actor: Actor, asked: Assignment, source: str) -> Program:
    """Store one that is not handed in. It is what their form will hold next."""
    return _add(db, actor, asked, source, None)


def send(
    db: Connection,
    actor: Actor,
    asked: Assignment,
    source: str,
    round_id: int | None,
    *,
    joining: bool = False,
) -> Sent:
    """Only a student who has joined hands in, as the teacher will see their code."""
    round = _round_for(db, actor, asked, round_id)
    if round and joining and not students.why_not(db, actor, round):
        students.enrol(db, actor, round)
    if round and _is_in(db, actor, round):
        return Sent(_add(db, actor, _as_set(asked, round), source, round.id), round, None)
    why_not = students.why_not(db, actor, round) if round else None
    return Sent(keep(db, actor, asked, source), round, why_not)


def save(db: Connection, program: Program) -> Program:
    """Store its text and any findings. Returns the best of those like it."""
    round = events.locked(db, program.event_id) if program.event_id else None
    lock(db, program.player_id)
    if not programs.save(db, program):
        return program
    student = round and entrants.find(db, round.id, program.player_id)
    if round and student and program.passed and not student.finished:
        entrants.save(db, replace(student, finished=True))
        if not round.over:
            lifecycle.changed(db, round, program.sent_at)
    return _thin_out(db, program)


def withdraw(db: Connection, program: Program) -> None:
    programs.erase(db, [program])


def _add(
    db: Connection, actor: Actor, asked: Assignment, source: str, round_id: int | None
) -> Program:
    program = Program(actor.request_id, actor.id, round_id, asked, source, actor.sent_at)
    programs.add(db, program)
    if source:  # A file's comes later, and may prove unreadable.
        _thin_out(db, program)
    return program


def _thin_out(db: Connection, program: Program) -> Program:
    """Of those like it, keep the best, a pass, the latest and any awaited. Returns the best."""
    alike = [p for p in programs.of_player(db, program.player_id) if _slot(p) == _slot(program)]
    best = max(alike, key=lambda each: each.merit)
    best_pass = max(alike, key=lambda each: (each.passed, each.merit))  # A slow one may mark lower.
    # The last two, as one may still be running when the next is refused.
    kept = [best, best_pass, *alike[-2:]]
    programs.erase(db, (p for p in alike if p not in kept and (p.findings or not p.event_id)))
    return best


def _slot(program: Program) -> object:
    """Programs with the same one are attempts at the same thing."""
    return program.event_id, program.assignment.task, program.assignment.twist


def _round_for(
    db: Connection, actor: Actor, asked: Assignment, round_id: int | None
) -> Round | None:
    """The one named, or else one that sets this task, unless they asked for something else."""
    if round_id:
        named = events.by_id(db, round_id)
        return named if isinstance(named, Round) and named.channel_id == actor.channel_id else None
    fitting = [
        round
        for round in _open_rounds(db, actor)
        if round.activity.task is asked.task
        and asked.span in (None, round.span)
        and (asked.twist == PLAIN or asked.twist.kind is round.twist)
    ]
    return max(fitting, key=lambda round: _is_in(db, actor, round), default=None)


def _open_rounds(db: Connection, actor: Actor) -> list[Round]:
    """Those here that take programs from them. A lesson comes first, and then the newest."""
    found = (round for round in reversed(students.open_rounds(db, actor)) if round.activity.task)
    return sorted(found, key=lambda round: round.is_homework or round.over)


def _is_in(db: Connection, actor: Actor, round: Round) -> bool:
    student = entrants.find(db, round.id, actor.id)
    return bool(student and not student.removed and students.open_until(db, actor, round))


def _as_set(asked: Assignment, round: Round | None) -> Assignment:
    """The round sets all but the student's own words."""
    return replace(round.assignment, words=asked.words) if round and round.assignment else asked
