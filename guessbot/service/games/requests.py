"""What goes around a player's request: the hand follows it, and its reply points to what is on."""

from collections.abc import Callable
from typing import Concatenate, NamedTuple, ParamSpec, TypeVar

from sqlalchemy import Connection

from guessbot.engine.refusals import Refusal
from guessbot.service.actor import Actor
from guessbot.service.classes import students
from guessbot.service.classes.students import Assigned, RoundTurn
from guessbot.service.contests import giveaways
from guessbot.service.contests.duels import DuelView
from guessbot.service.contests.races import RaceTurn
from guessbot.service.games import hand, routing
from guessbot.service.games.hand import Reached
from guessbot.service.games.playing import AskToGiveUp
from guessbot.service.games.routing import NotPlaying, Outcome
from guessbot.service.games.turns import Turn, Why
from guessbot.service.programs import Sent
from guessbot.storage import events
from guessbot.storage.records import Game, Giveaway, Mode, Race, Round

P = ParamSpec("P")
T = TypeVar("T")
Service = Callable[Concatenate[Connection, Actor, P], T]


class Played(NamedTuple):
    outcome: Outcome | Refusal
    switch_to: Round | Race | None  # It is on, and they hold another game.
    giveaway: Giveaway | None


def touching(service: Service[P, T]) -> Service[P, T]:
    """The same service, after which the hand holds what it reached."""

    def request(db: Connection, actor: Actor, /, *args: P.args, **kwargs: P.kwargs) -> T:
        try:
            outcome = service(db, actor, *args, **kwargs)
        except Refusal as refusal:
            _touch(db, actor, refusal)
            raise
        _touch(db, actor, outcome)
        return outcome

    return request


def _touch(db: Connection, actor: Actor, outcome: object) -> None:
    if found := _reached(db, actor, outcome):
        hand.touch(db, actor, found[0], is_live=found[1])


def _reached(db: Connection, actor: Actor, outcome: object) -> tuple[Reached, bool] | None:
    """What a request reached, and whether they could play in it."""
    match outcome:
        case Turn(game, why):
            return game, not game.over or why in (Why.MOVED, Why.DEALT)
        case RoundTurn(round):
            # Their last move keeps it, lest one guess too many start a public game.
            return round, not outcome.finished or outcome.just_ended is not None
        case AskToGiveUp(shown=inner) | DuelView(turn=Turn() as inner):
            return _reached(db, actor, inner)
        case DuelView(duel) if not (duel.accepted or duel.over):
            return duel, True
        case RaceTurn(race):
            return race, True
        case Race():
            return outcome, not outcome.over
        case Assigned(round):
            return round, True
        case Sent(program, [round]) if actor.is_with(round):
            return round, program.event_id is not None
        case NotPlaying(round, guessed=guessed):
            return round, not guessed
        case Refusal(reached=Game(mode=Mode.CLASS, event_id=int(round_id))):
            return (ours, True) if isinstance(ours := events.by_id(db, round_id), Round) else None
        case Refusal(reached=Game() as game):
            return game, not game.over
        case Refusal(reached=Race() | Round() as event):
            return event, event.open_at(actor.sent_at)
        case _:
            return None


def play(
    db: Connection, actor: Actor, request: Service[[], Outcome], giveaway: Giveaway | None = None
) -> Played:
    """A refusal gets its pointers too, as it may come from a game that they did not mean."""
    try:
        return Played(touching(request)(db, actor), _switch_to(db, actor), giveaway)
    except Refusal as refusal:
        if (switch_to := _switch_to(db, actor, refusal.reached)) or giveaway:
            return Played(refusal, switch_to, giveaway)
        raise


def guess(db: Connection, actor: Actor, number: int) -> Played:
    """With nothing in hand, the number may have been meant for a giveaway."""
    if not events.anything_on(db, actor.channel_id):
        return Played(touching(routing.guess)(db, actor, number), None, None)
    giveaway = giveaways.still_to_enter(db, actor)
    offered = giveaway if giveaway and hand.held(db, actor) is None else None
    return play(db, actor, lambda db, actor: routing.guess(db, actor, number), offered)


def _switch_to(db: Connection, actor: Actor, refuser: object = None) -> Round | Race | None:
    holder = events.holder(db, actor.channel_id)
    held = holder and (hand.held(db, actor) or refuser)
    if not held or held == holder:
        return None
    return None if isinstance(holder, Round) and students.why_not(db, actor, holder) else holder
