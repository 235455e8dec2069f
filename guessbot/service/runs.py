"""Playing a program by hand. Only a person's latest run is kept.

Each reply is played first, outside any transaction, and then stored with the question that follows.
"""

from typing import NamedTuple

from sqlalchemy import Connection

from guessbot import chance
from guessbot.engine.programs.limits import MOST_REPLIES
from guessbot.engine.refusals import Refused
from guessbot.service import refusals
from guessbot.service.actor import Actor
from guessbot.service.classes import rounds
from guessbot.service.classes.rounds import Named
from guessbot.service.games import hand
from guessbot.storage import programs
from guessbot.storage.records import HandRun, Program


class Playing(NamedTuple):
    program: Program
    run: HandRun


def begin(db: Connection, actor: Actor, program_id: int, as_teacher: bool) -> Playing:
    program = _program(db, program_id)
    if as_teacher:
        rounds.choose(db, actor, Named(id=program.event_id or -1))
    sees_inside = as_teacher or program.player_id == actor.id
    if not (sees_inside or program.shared_as):
        raise refusals.erased()
    return Playing(program, HandRun(program_id, chance.draw_seed(), sees_inside))


def is_in_hand(db: Connection, actor: Actor, seed: int) -> bool:
    """It is their latest run, and they have touched no game here since."""
    run = programs.run_of(db, actor.id)
    return run is not None and run.seed == seed and run.touched_at >= hand.last_touch(db, actor)


def current(db: Connection, actor: Actor, seed: int) -> Playing:
    run = programs.run_of(db, actor.id)
    if run is None or run.seed != seed:
        raise Refused("That run is over. **Again** starts a new one.")
    return Playing(_program(db, run.program_id), run)


def replying(db: Connection, actor: Actor, seed: int, nth: int, line: str) -> Playing:
    playing = current(db, actor, seed)
    if nth != len(playing.run.replies) or nth >= MOST_REPLIES:
        raise Refused("It had moved on to another question, so I didn't pass that on.")
    return playing._replace(run=playing.run._replace(replies=(*playing.run.replies, line)))


def keep(db: Connection, actor: Actor, run: HandRun) -> None:
    _program(db, run.program_id)  # Its author may have erased it meanwhile.
    programs.keep_run(db, actor.id, run._replace(touched_at=actor.now))


def _program(db: Connection, program_id: int) -> Program:
    if program := programs.by_id(db, program_id):
        return program
    raise refusals.erased()
