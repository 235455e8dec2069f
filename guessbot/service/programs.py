"""A player's programs: alone, or handed in to a round.

A program is stored before it is run, so that neither a refusal nor a restart loses it, and its
round's results can wait for it. It is run outside any transaction, and its findings stored after.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from sqlalchemy import Connection

from guessbot.engine.programs.tasks import Assignment, Task
from guessbot.engine.refusals import Refusal, Refused
from guessbot.engine.twists import PLAIN
from guessbot.service import refusals
from guessbot.service.actor import Actor
from guessbot.service.classes import students
from guessbot.service.events import lifecycle
from guessbot.service.games import hand
from guessbot.storage import entrants, events, programs, servers
from guessbot.storage.connecting import lock
from guessbot.storage.records import Entrant, Program, Round

VERSIONS_KEPT = 50  # Of one person's attempts at one thing: an evening's work.


class Draft(NamedTuple):
    """What the form for a program starts from."""

    assignment: Assignment
    round: Round | None  # The one that it is meant for.
    hands_in: bool
    last: Program | None


class Sent(NamedTuple):
    program: Program
    rounds: list[Round]  # Those that it may be meant for. With several, its author must choose.
    why_not: Refusal | None  # What bars them from the only one.
    may_share: bool
    student: Entrant | None = None  # If it is handed in.


def task_here(db: Connection, actor: Actor) -> Task | None:
    """That of the only round here that a file could be meant for."""
    rounds = _rounds_meant(db, actor, lambda round: round.activity.task is not None)
    return rounds[0].activity.task if len(rounds) == 1 else None


def draft(db: Connection, actor: Actor, asked: Assignment, round_id: int | None) -> Draft:
    rounds = _rounds_for(db, actor, asked, round_id)
    round = rounds[0] if len(rounds) == 1 else None
    hands_in = bool(round and _student(db, actor, round))
    own = [p for p in programs.of_player(db, actor.id) if p.assignment.task is asked.task]
    last = next((program for program in reversed(own) if program.source), None)
    return Draft(_as_set(asked, round if hands_in else None), round, hands_in, last)


def draft_from(db: Connection, actor: Actor, program_id: int, round_id: int | None) -> Draft:
    program = owned(db, actor, program_id)
    return draft(db, actor, program.assignment, round_id)._replace(last=program)


def owned(db: Connection, actor: Actor, program_id: int) -> Program:
    program = programs.by_id(db, program_id)
    if program is None or program.player_id != actor.id:
        raise refusals.erased()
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
    rounds = _rounds_for(db, actor, asked, round_id)
    why_not = students.why_not(db, actor, rounds[0]) if len(rounds) == 1 else None
    if joining and len(rounds) == 1 and not why_not:
        students.enrol(db, actor, rounds[0])
    if len(rounds) == 1 and (student := _student(db, actor, rounds[0])):
        entrants.save(db, replace(student, hand_ins=student.hand_ins + 1))
        program = _add(db, actor, _as_set(asked, rounds[0]), source, rounds[0].id)
        return Sent(program, rounds, None, _may_share(db, actor), student)
    # Homework that is written in a DM or another channel is offered, lest it be lost in silence.
    if elsewhere := [r for r in students.joined_elsewhere(db, actor) if _fits(asked, r)]:
        rounds, why_not = [*(() if why_not else rounds), *elsewhere], None
    return Sent(keep(db, actor, asked, source), rounds, why_not, _may_share(db, actor))


def share(db: Connection, actor: Actor, program_id: int) -> Program:
    program = owned(db, actor, program_id)
    if not (program.passed and _may_share(db, actor)):
        raise Refused("This server keeps games private.")
    if program.shared_as:
        raise Refused("You have shared this program already.")
    programs.share(db, program.id, actor.name)
    return replace(program, shared_as=actor.name)


def unshare(db: Connection, program_id: int) -> None:
    programs.share(db, program_id, None)


def _may_share(db: Connection, actor: Actor) -> bool:
    return not servers.settings(db, actor.guild_id).private_games


def save(db: Connection, program: Program) -> Program:
    """Store its text and any findings. Returns the best of those like it."""
    round = events.locked(db, program.event_id) if program.event_id else None
    lock(db, program.player_id)
    if not programs.save(db, program):
        return program
    best = _thin_out(db, program)
    student = entrants.find(db, round.id, program.player_id) if round else None
    if isinstance(round, Round) and student and bool(student.finished) != best.passed:
        entrants.save(db, replace(student, finished=best.passed))
        if not round.over:
            lifecycle.changed(db, round, program.sent_at)
    return best


def withdraw(db: Connection, program: Program) -> None:
    programs.erase(db, [program])
    if program.event_id and (student := entrants.find(db, program.event_id, program.player_id)):
        entrants.save(db, replace(student, hand_ins=max(0, student.hand_ins - 1)))


def _add(
    db: Connection, actor: Actor, asked: Assignment, source: str, round_id: int | None
) -> Program:
    program = Program(actor.request_id, actor.id, round_id, asked, source, actor.sent_at)
    programs.add(db, program)
    if source:  # A file's comes later, and may prove unreadable.
        _thin_out(db, program)
    return program


def _thin_out(db: Connection, program: Program) -> Program:
    """Of those like it, keep the best, the latest, the shared and any awaited. Returns the best."""
    alike = [p for p in programs.of_player(db, program.player_id) if _slot(p) == _slot(program)]
    best = max(alike, key=lambda each: each.merit)
    shared = [each for each in alike if each.shared_as]
    kept = {each.id for each in (best, *alike[-VERSIONS_KEPT:], *shared[-VERSIONS_KEPT:])}
    programs.erase(db, (p for p in alike if p.id not in kept and (p.findings or not p.event_id)))
    return best


def _slot(program: Program) -> object:
    """Programs with the same one are attempts at the same thing."""
    return program.event_id, program.assignment.task, program.assignment.twist


def _rounds_for(
    db: Connection, actor: Actor, asked: Assignment, round_id: int | None
) -> list[Round]:
    """The one named, or else those that set this task, unless they asked for something else."""
    if round_id:
        named = events.by_id(db, round_id)
        is_theirs = named and (actor.is_with(named) or entrants.find(db, named.id, actor.id))
        return [named] if isinstance(named, Round) and is_theirs else []
    return _rounds_meant(db, actor, partial(_fits, asked))


def _fits(asked: Assignment, round: Round) -> bool:
    same_twist = asked.twist == PLAIN or asked.twist.kind is round.twist
    return round.activity.task is asked.task and asked.span in (None, round.span) and same_twist


def _rounds_meant(db: Connection, actor: Actor, fits: Callable[[Round], bool]) -> list[Round]:
    """The one in their hand, or else those that they have joined, or else those they could."""
    held, fitting = hand.held(db, actor), list(filter(fits, students.open_rounds(db, actor)))
    if isinstance(held, Round) and fits(held) and (held in fitting or not fitting):
        return [held]
    return [round for round in fitting if _student(db, actor, round)] or fitting


def _student(db: Connection, actor: Actor, round: Round) -> Entrant | None:
    """If they may hand in."""
    student = entrants.find(db, round.id, actor.id)
    overtaken = actor.sent_at < min(round.deadline, round.ended_at or 0)  # By an early end.
    in_time = overtaken or students.open_until(db, actor, round)
    return student if student and not student.removed and in_time else None


def _as_set(asked: Assignment, round: Round | None) -> Assignment:
    return (round and round.assignment) or asked
