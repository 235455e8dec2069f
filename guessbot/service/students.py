"""A class round, from a student's side."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from sqlalchemy import Connection

from guessbot import chance
from guessbot.engine.guessing import Verdict
from guessbot.engine.plays import Kind
from guessbot.service import events, moves
from guessbot.service.actor import Actor
from guessbot.service.refusals import RoundFull
from guessbot.storage import entrants, games, servers
from guessbot.storage.records import Entrant, Game, Mode, Round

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


def desk(db: Connection, actor: Actor, round: Round) -> Desk | None:
    """None if they have not joined."""
    own = games.of_student(db, round.id, actor.id)
    return Desk(round, own) if own else None


def join(db: Connection, actor: Actor, round_id: int | None) -> Desk:
    """Join a round, or come back to it."""
    round = events.find(db, actor, Round, round_id)
    events.check_open(actor, round)
    if known := desk(db, actor, round):
        return replace(known, verdicts=servers.settings(db, round.guild_id).verdicts)
    if entrants.count(db, round.id) >= MAX_STUDENTS:
        raise RoundFull(MAX_STUDENTS)
    entrants.save(db, Entrant(round.id, actor.id, actor.name, actor.username, actor.now))
    events.changed(db, round, actor.now)
    return Desk(round, [_deal(db, actor, round, nth=1)], dealt=True)


def move(db: Connection, actor: Actor, at: Desk, made: moves.Input) -> Desk:
    """Move in their current game. When it ends, the next follows."""
    round, (*earlier, game) = at.round, at.games
    events.check_open(actor, round)
    game = moves.store(db, moves.after(game, made, actor.now))
    played = [*earlier, game]
    if not game.over:
        return Desk(round, played)
    if len(played) < round.games:
        played.append(_deal(db, actor, round, nth=len(played) + 1))
    elif student := entrants.find(db, round.id, actor.id):
        entrants.save(db, replace(student, finished=True))
        events.changed(db, round, actor.now)
    verdicts = servers.settings(db, round.guild_id).verdicts
    return Desk(round, played, just_ended=game, dealt=not played[-1].over, verdicts=verdicts)


def _deal(db: Connection, actor: Actor, round: Round, nth: int) -> Game:
    secret = chance.draw_even_secret(round.span) if round.activity is Kind.PRACTICE else None
    game = moves.deal(actor, Mode.CLASS, round.activity, round.span, secret=secret)
    return moves.store(db, game._replace(event_id=round.id, nth=nth))
