"""A class round, from a student's side."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from sqlalchemy import Connection

from guessbot import chance
from guessbot.engine.guessing import Verdict
from guessbot.engine.plays import Kind
from guessbot.engine.twists import usual
from guessbot.service import refusals
from guessbot.service.actor import Actor
from guessbot.service.events import lifecycle
from guessbot.service.games import moves
from guessbot.storage import admissions, entrants, games, servers
from guessbot.storage import events as stored
from guessbot.storage.records import Game, Mode, Round

MAX_STUDENTS = 500


@dataclass(frozen=True, slots=True)
class Desk:
    """A student's games in a round. The last is in play, unless they have finished."""

    round: Round
    games: list[Game]
    just_ended: Game | None = None
    dealt: bool = False  # The last game is new, so this is its first card.
    stale: bool = False
    verdicts: Mapping[Verdict, str] = field(default_factory=dict)

    @property
    def finished(self) -> bool:
        return self.games[-1].over


class MayPlay(NamedTuple):
    """The round is open to them, and they have games to play."""

    round: Round
    until: float


def desk(db: Connection, actor: Actor, round: Round) -> Desk | None:
    """None if they have not joined."""
    own = games.of_student(db, round.id, actor.id)
    return Desk(round, own) if own else None


def join(db: Connection, actor: Actor, round_id: int | None) -> Desk:
    """Join a round, or come back to it."""
    round = lifecycle.find(db, actor, Round, round_id)
    _check_open(db, actor, round)
    if known := desk(db, actor, round):
        return replace(known, verdicts=servers.settings(db, round.guild_id).verdicts)
    _check_admitted(db, actor, round)
    entrants.save(db, replace(actor.entering(round.id), late=round.over))
    _redraw(db, actor, round)
    return Desk(round, [_deal(db, actor, round, [])], dealt=True)


def move(db: Connection, actor: Actor, at: Desk, made: moves.Input) -> Desk:
    """Move in their current game. When it ends, the next follows."""
    round, (*earlier, game) = at.round, at.games
    _check_open(db, actor, round)
    game = moves.store(db, moves.after(game, made, actor.now))
    played = [*earlier, game]
    if round.over:
        _note(db, actor, round, late=True)
    if not game.over:
        return Desk(round, played)
    if len(played) < round.games:
        played.append(_deal(db, actor, round, played))
    else:
        _note(db, actor, round, finished=True, late=round.over)
        _redraw(db, actor, round)
    verdicts = servers.settings(db, round.guild_id).verdicts
    return Desk(round, played, just_ended=game, dealt=not played[-1].over, verdicts=verdicts)


def open_until(db: Connection, actor: Actor, round: Round) -> float | None:
    """While the round is open to this student, when that ends."""
    if round.open_at(actor.sent_at):
        return round.deadline
    ends_at = admissions.extension(db, round.id, actor.id)
    return ends_at if ends_at and actor.sent_at <= ends_at else None


def still_to_do(db: Connection, actor: Actor, round: Round) -> MayPlay | None:
    if not (until := open_until(db, actor, round)):
        return None
    student = entrants.find(db, round.id, actor.id)
    is_done = student.finished if student else actor.id in admissions.removed(db, round.id)
    return None if is_done else MayPlay(round, until)


def homework_to_do(db: Connection, actor: Actor) -> list[MayPlay]:
    """Also any round here in which they were given more time. Oldest first."""
    extended = admissions.extended(db, actor.id, actor.now)
    found = stored.rounds_in(db, actor.channel_id)[::-1]
    theirs = (r for r in found if (r.id in extended if r.over else r.is_homework))
    return list(filter(None, (still_to_do(db, actor, round) for round in theirs)))


def _check_open(db: Connection, actor: Actor, round: Round) -> None:
    if not open_until(db, actor, round):
        raise refusals.EventOver(round)


def _check_admitted(db: Connection, actor: Actor, round: Round) -> None:
    if actor.id in admissions.removed(db, round.id):
        raise refusals.Removed
    if round.erased and not admissions.extension(db, round.id, actor.id):
        raise refusals.ClosedToNewcomers
    if entrants.count(db, round.id) >= MAX_STUDENTS:
        raise refusals.RoundFull(MAX_STUDENTS)


def _note(db: Connection, actor: Actor, round: Round, **facts: Any) -> None:
    if student := entrants.find(db, round.id, actor.id):
        entrants.save(db, replace(student, **facts))


def _redraw(db: Connection, actor: Actor, round: Round) -> None:
    if not round.over:  # The channel hears nothing of one student's extension.
        lifecycle.changed(db, round, actor.now)


def _deal(db: Connection, actor: Actor, round: Round, played: list[Game]) -> Game:
    secret = None
    if round.activity is Kind.PRACTICE:
        secret = chance.draw_even_secret(round.span, [game.play.secret for game in played])
    game = moves.deal(
        actor, Mode.CLASS, round.activity, round.span, secret=secret, twist=usual(round.twist)
    )
    return moves.store(db, game._replace(event_id=round.id, nth=len(played) + 1))
