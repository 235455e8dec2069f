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
from guessbot.service.events import lifecycle
from guessbot.storage import events, programs
from guessbot.storage.records import HandRun, Program


class Playing(NamedTuple):
    program: Program
    run: HandRun
    sees_inside: bool  # A friend sees neither its code nor its variables.


def begin(db: Connection, actor: Actor, program_id: int) -> Playing:
    return _playing(db, actor, HandRun(program_id, chance.draw_seed()))


def current(db: Connection, actor: Actor, seed: int) -> Playing:
    run = programs.run_of(db, actor.id)
    if run is None or run.seed != seed:
        raise Refused("That run is over. **Again** starts a new one.")
    return _playing(db, actor, run)


def replying(db: Connection, actor: Actor, seed: int, nth: int, line: str) -> Playing:
    playing = current(db, actor, seed)
    if nth != len(playing.run.replies) or nth >= MOST_REPLIES:
        raise Refused("It had moved on to another question, so I didn't pass that on.")
    return playing._replace(run=playing.run._replace(replies=(*playing.run.replies, line)))


def keep(db: Connection, actor: Actor, run: HandRun) -> None:
    _playing(db, actor, run)  # Its author may have erased it meanwhile.
    programs.keep_run(db, actor.id, run, actor.now)


def _playing(db: Connection, actor: Actor, run: HandRun) -> Playing:
    program = programs.by_id(db, run.program_id)
    if program is None:
        raise refusals.erased()
    round = events.by_id(db, program.event_id) if program.event_id else None
    teaches = bool(round and actor.is_with(round) and lifecycle.is_in_charge(actor, round))
    if not (program.player_id == actor.id or teaches or program.shared_as):
        raise refusals.erased()
    return Playing(program, run, program.player_id == actor.id or teaches)
