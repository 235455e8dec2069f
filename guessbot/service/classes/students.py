"""A class round, from a student's side."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from sqlalchemy import Connection

from guessbot import chance
from guessbot.engine.guessing import Verdict
from guessbot.engine.plays import Activity, Kind
from guessbot.engine.refusals import Refusal, Refused
from guessbot.engine.twists import usual
from guessbot.service import refusals
from guessbot.service.actor import Actor
from guessbot.service.events import lifecycle
from guessbot.service.games import hand, moves
from guessbot.service.games.turns import Why
from guessbot.storage import entrants, games, personal, programs, servers, waits
from guessbot.storage import events as stored
from guessbot.storage.records import Entrant, Game, Mode, Program, Round
from guessbot.storage.waits import Chance

MAX_STUDENTS = 500


@dataclass(frozen=True, slots=True)
class RoundTurn:
    """A student's games in a round. The last is in play, unless they have finished."""

    round: Round
    games: list[Game]
    why: Why
    just_ended: Game | None
    verdicts: Mapping[Verdict, str]
    who: Entrant | None  # Once they have finished.

    @property
    def finished(self) -> bool:
        return self.games[-1].over


class Assigned(NamedTuple):
    """A student's place in a round of programs."""

    round: Round
    best: Program | None


class MayPlay(NamedTuple):
    """The round is open to them, and they have games to play."""

    round: Round
    until: float


def join(db: Connection, actor: Actor, round_id: int) -> RoundTurn | Assigned:
    """Join a round, or come back to it."""
    round = lifecycle.find(db, actor, Round, round_id)
    _check_open(db, actor, round)
    known = entrants.find(db, round.id, actor.id)
    if known is None or known.removed:
        if refusal := why_not(db, actor, round):
            raise refusal
        enrol(db, actor, round)
    if round.activity.task:
        return Assigned(round, best_program(db, round, actor.id))
    if known:
        return _turn_of(db, actor, round, games.of_entrant(db, round.id, actor.id), Why.OPENED)
    return _turn_of(db, actor, round, [_deal(db, actor, round, [])], Why.DEALT)


def enrol(db: Connection, actor: Actor, round: Round) -> None:
    if not entrants.find(db, round.id, actor.id):
        entrants.save(db, actor.entering(round.id))
        _redraw(db, actor, round)


def come_back(db: Connection, actor: Actor, round_id: int | None, why: Why) -> RoundTurn:
    round = lifecycle.find(db, actor, Round, round_id)
    _check_open(db, actor, round)
    return _turn_of(db, actor, round, games.of_entrant(db, round.id, actor.id), why)


def best_program(db: Connection, round: Round, player_id: int) -> Program | None:
    return best_of(p for p in programs.of_player(db, player_id) if p.event_id == round.id)


def best_of(written: Iterable[Program]) -> Program | None:
    """The one that counts, of those that have been run."""
    return max((p for p in written if p.findings), key=lambda p: p.merit, default=None)


def move(db: Connection, actor: Actor, game: Game, made: moves.Input) -> RoundTurn:
    """When a game ends, the next follows."""
    round = lifecycle.find(db, actor, Round, game.event_id)
    _check_open(db, actor, round)
    game = moves.store(db, moves.after(game, made, actor.now))
    played = games.of_entrant(db, round.id, actor.id)
    if game.over and len(played) < round.games:
        played.append(_deal(db, actor, round, played))
    elif game.over and (student := entrants.find(db, round.id, actor.id)):
        entrants.save(db, replace(student, finished=True))
        _redraw(db, actor, round)
    return _turn_of(db, actor, round, played, Why.MOVED, game if game.over else None)


def _turn_of(
    db: Connection,
    actor: Actor,
    round: Round,
    played: list[Game],
    why: Why,
    just_ended: Game | None = None,
) -> RoundTurn:
    verdicts = (
        servers.settings(db, round.guild_id).verdicts if (just_ended or played[-1]).over else {}
    )
    who = entrants.find(db, round.id, actor.id) if played[-1].over else None
    return RoundTurn(round, played, why, just_ended, verdicts, who)


def game_in_play(db: Connection, actor: Actor, round: Round) -> Game | None:
    played = games.of_entrant(db, round.id, actor.id)
    is_live = played and not played[-1].over and open_until(db, actor, round)
    return played[-1] if is_live else None


def why_not(db: Connection, actor: Actor, round: Round) -> Refusal | None:
    """What keeps them from playing in this round, if anything does."""
    if not open_until(db, actor, round):
        return refusals.event_over(round)
    if student := entrants.find(db, round.id, actor.id):
        if student.removed:
            return refusals.removed()
        is_done = student.finished and not round.activity.task
        return Refused("You have finished this round.") if is_done else None
    if waits.until(db, actor.id, Chance.EVENT, round.id, actor.now):
        return Refused("You gave this round up when you deleted your data. Ask your teacher.")
    return refusals.round_full(MAX_STUDENTS) if is_full(db, round) else None


def is_full(db: Connection, round: Round) -> bool:
    return entrants.count(db, round.id) >= MAX_STUDENTS


def open_until(db: Connection, actor: Actor, round: Round) -> float | None:
    """While the round is open to this student, when that ends."""
    if round.open_at(actor.sent_at):
        return round.deadline
    ends_at = entrants.extension(db, round.id, actor.id)
    return ends_at if ends_at and actor.sent_at <= ends_at else None


def still_to_do(db: Connection, actor: Actor, round: Round) -> MayPlay | None:
    if not (until := open_until(db, actor, round)) or why_not(db, actor, round):
        return None
    return MayPlay(round, max(until, entrants.extension(db, round.id, actor.id) or 0))


def open_rounds(db: Connection, actor: Actor) -> list[Round]:
    """Those of this class that are open to this student, if only by more time. Oldest first."""
    extended = (stored.by_id(db, each) for each in entrants.extended(db, actor.id, actor.sent_at))
    going = stored.rounds_of_class(db, actor.class_id, actor.channel_id, still_open=True)
    found = {*going, *extended}
    here = (round for round in found if isinstance(round, Round) and actor.is_with(round))
    return sorted((r for r in here if open_until(db, actor, r)), key=lambda round: round.id)


def joined_elsewhere(db: Connection, actor: Actor) -> list[Round]:
    """The same, of other classes."""
    theirs = personal.events_of(db, actor.id, actor.sent_at)
    away = (round for round in theirs if isinstance(round, Round) and not actor.is_with(round))
    return [r for r in away if entrants.find(db, r.id, actor.id) and not why_not(db, actor, r)]


def homework_to_do(db: Connection, actor: Actor) -> list[MayPlay]:
    """Also any round that has ended, in which they were given more time."""
    rounds = (*open_rounds(db, actor), *joined_elsewhere(db, actor))
    known = {r: entrants.find(db, r.id, actor.id) for r in rounds if r.is_homework or r.over}
    unfinished = (round for round, who in known.items() if not (who and who.finished))
    return list(filter(None, (still_to_do(db, actor, round) for round in unfinished)))


def _check_open(db: Connection, actor: Actor, round: Round) -> None:
    if not open_until(db, actor, round):
        with hand.reaching(round):
            raise refusals.event_over(round)


def _redraw(db: Connection, actor: Actor, round: Round) -> None:
    if not round.over:  # The channel hears nothing of one student's extension.
        lifecycle.changed(db, round, actor.now)


def _deal(db: Connection, actor: Actor, round: Round, played: list[Game]) -> Game:
    secret = None
    if round.activity is Activity.PRACTICE:
        secret = chance.draw_even_secret(round.span, [game.play.secret for game in played])
    game = moves.deal(
        actor, Mode.CLASS, Kind(round.activity), round.span, secret=secret, twist=usual(round.twist)
    )
    return moves.store(db, game._replace(event_id=round.id, nth=len(played) + 1))
