"""Storing the programs that players write, and their runs of them."""

import json
from collections.abc import Iterable
from typing import Any

from sqlalchemy import ColumnElement, Connection, delete, insert, select, update

from guessbot.engine.programs.findings import Findings
from guessbot.engine.programs.tasks import Assignment, Task, Words
from guessbot.engine.span import Span
from guessbot.engine.twists import TwistKind, usual
from guessbot.storage.prepared import put
from guessbot.storage.records import Event, HandRun, Program, Round
from guessbot.storage.tables import events, programs, runs

_is_waiting = programs.c.findings.is_(None) & programs.c.event_id.is_not(None)


def by_id(db: Connection, program_id: int) -> Program | None:
    return next(iter(_where(db, programs.c.request_id == program_id)), None)


def of_player(db: Connection, player_id: int) -> list[Program]:
    return _where(db, programs.c.player_id == player_id)


def of_round(db: Connection, event_id: int) -> list[Program]:
    return _where(db, programs.c.event_id == event_id)


def waiting(db: Connection, in_events: ColumnElement[bool]) -> list[Program]:
    """Those that are handed in, and have yet to be run. The order picks their own index."""
    query = select(programs).join(events).where(_is_waiting, in_events)
    rows = db.execute(query.order_by(programs.c.sent_at))
    return list(map(_from_row, rows))


def are_awaited(db: Connection, event: Event) -> bool:
    """Whether one that was handed in before the event's end has yet to be run."""
    if not (isinstance(event, Round) and event.activity.task):
        return False
    return bool(waiting(db, (events.c.id == event.id) & (programs.c.sent_at <= events.c.ended_at)))


def add(db: Connection, program: Program) -> None:
    asked = program.assignment
    row = {
        "request_id": program.id,
        "player_id": program.player_id,
        "event_id": program.event_id,
        "task": asked.task.value,
        "low": asked.span and asked.span.low,
        "high": asked.span and asked.span.high,
        "twist": asked.twist.kind.value,
        "answers": json.dumps(asked.words),
        "source": program.source,
        "sent_at": program.sent_at,
    }
    db.execute(insert(programs), row)


def save(db: Connection, program: Program) -> bool:
    """False if it has been erased meanwhile."""
    findings = program.findings and json.dumps(program.findings.to_json())
    this = update(programs).filter_by(request_id=program.id)
    return db.execute(this.values(source=program.source, findings=findings)).rowcount > 0


def share(db: Connection, program_id: int, name: str | None) -> None:
    db.execute(update(programs).filter_by(request_id=program_id).values(shared_as=name))


def run_of(db: Connection, player_id: int) -> HandRun | None:
    row = db.execute(select(runs).filter_by(player_id=player_id)).first()
    if row is None:
        return None
    replies = tuple(json.loads(row.replies))
    return HandRun(row.program_id, row.seed, row.sees_inside, replies, row.question, row.touched_at)


def keep_run(db: Connection, player_id: int, run: HandRun) -> None:
    row = run._asdict() | {"replies": json.dumps(run.replies, ensure_ascii=False)}
    put(db, runs, player_id=player_id, **row)


def erase(db: Connection, unwanted: Iterable[Program]) -> None:
    db.execute(delete(programs).where(programs.c.request_id.in_([each.id for each in unwanted])))


def _where(db: Connection, which: ColumnElement[bool]) -> list[Program]:
    """Oldest first."""
    query = select(programs).where(which).order_by(programs.c.sent_at, programs.c.request_id)
    return list(map(_from_row, db.execute(query)))


def _from_row(row: Any) -> Program:
    span = None if row.low is None else Span(row.low, row.high)
    words, twist = json.loads(row.answers), usual(TwistKind(row.twist))
    return Program(
        id=row.request_id,
        player_id=row.player_id,
        event_id=row.event_id,
        assignment=Assignment(Task(row.task), span, words and Words(*words), twist),
        source=row.source,
        sent_at=row.sent_at,
        findings=row.findings and Findings.from_json(json.loads(row.findings)),
        shared_as=row.shared_as,
    )
