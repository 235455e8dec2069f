"""Where /guess goes. /quit and typed numbers follow it. The games passed over wait untouched."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from sqlalchemy import Connection

from guessbot.engine.guessing import Guessing
from guessbot.engine.plays import Kind
from guessbot.engine.span import Hint, Span
from guessbot.service import daily, levels, refusals, solo
from guessbot.service.actor import Actor
from guessbot.service.classes import students
from guessbot.service.classes.students import Desk, MayPlay
from guessbot.service.contests import races
from guessbot.service.contests.races import Shot
from guessbot.service.events import lifecycle
from guessbot.service.games import moves, playing
from guessbot.service.games.moves import Control
from guessbot.service.games.playing import AskToGiveUp, Moved
from guessbot.service.solo import Turn, Wish
from guessbot.storage import admissions, entrants, games, servers
from guessbot.storage import events as stored
from guessbot.storage.records import (
    DailyPost,
    Duel,
    Entrant,
    Event,
    Game,
    Giveaway,
    Race,
    Round,
    Status,
)

BUSY_SECONDS = 120  # For so long after a guess, a race does not take a player from their game.
AFTER_CLASS_SECONDS = 600


@dataclass(frozen=True)
class Invitation:
    round: Round


@dataclass(frozen=True)
class Over:
    event: Event


@dataclass(frozen=True)
class ClassOver:
    """A student's late guess, which must not start a public game under their name unasked."""

    round: Round
    student: Entrant
    default_span: Span


Destination = Desk | Game | Race | Invitation | MayPlay | Over | ClassOver


class Scene(NamedTuple):
    db: Connection
    actor: Actor
    holder: Event | None
    ended: list[Event]  # Those that let go of the channel lately, the last first.
    desk: Desk | None  # Theirs, in the round that holds the channel.
    own: Game | None  # The one in play that they opened here last.


def _unfinished_round(scene: Scene) -> Destination | None:
    if isinstance(scene.holder, Round) and not scene.holder.open_at(scene.actor.sent_at):
        return Over(scene.holder)  # The timer is about to close it.
    return scene.desk if scene.desk and not scene.desk.finished else None


def _own_game_beside_a_race(scene: Scene) -> Destination | None:
    race, own, actor = scene.holder, scene.own, scene.actor
    if not (isinstance(race, Race) and own and isinstance(own.play, Guessing) and own.play.moves):
        return None
    busy = actor.sent_at < own.touched_at + BUSY_SECONDS
    return own if busy and not entrants.find(scene.db, race.id, actor.id) else None


def _race(scene: Scene) -> Destination | None:
    race = scene.holder
    if not isinstance(race, Race):
        return None
    # A guess that was sent before this race began was meant for the one before.
    return None if _just_ended(scene) and scene.actor.sent_at < race.starts_at else race


def _invitation(scene: Scene) -> Destination | None:
    round = scene.holder
    if isinstance(round, Round) and scene.desk is None and round.starter_id != scene.actor.id:
        return (
            None if scene.actor.id in admissions.removed(scene.db, round.id) else Invitation(round)
        )
    return None


def _more_time(scene: Scene) -> Destination | None:
    """For a student whom "it's over" would mislead."""
    rounds = (event for event in scene.ended if isinstance(event, Round))
    return next(
        filter(None, (students.still_to_do(scene.db, scene.actor, r) for r in rounds)), None
    )


def _just_ended(scene: Scene) -> Destination | None:
    since = _moment(scene.actor) - lifecycle.PAUSE
    return next((Over(event) for event in scene.ended if (event.ended_at or 0) > since), None)


def _class_just_over(scene: Scene) -> Destination | None:
    db, actor = scene.db, scene.actor
    for round in (scene.holder, *scene.ended):
        if isinstance(round, Round) and (student := entrants.find(db, round.id, actor.id)):
            last_move = games.of_student(db, round.id, actor.id)[-1].touched_at
            lately = actor.now < (round.ended_at or last_move) + AFTER_CLASS_SECONDS
            moved_on = scene.own is not None and scene.own.opened_at >= last_move
            if lately and not (student.told_over or moved_on):
                return ClassOver(round, student, servers.settings(db, actor.guild_id).span)
    return None


# The first that applies, and then their own game, or else a new one.
ORDER: tuple[Callable[[Scene], Destination | None], ...] = (
    _unfinished_round,
    _own_game_beside_a_race,
    _race,
    _invitation,
    _more_time,
    _just_ended,
    _class_just_over,
)


def destination(db: Connection, actor: Actor) -> Destination | None:
    """It writes nothing."""
    own, recent = in_hand(db, actor), _recent_events(db, actor)
    if not recent:
        return own
    holder = next((event for event in recent if not event.over), None)
    ended = sorted((e for e in recent if e.over), key=lambda e: e.ended_at or 0, reverse=True)
    match holder:
        case Round():
            desk = students.desk(db, actor, holder)
        case Race() | Giveaway() | Duel() | DailyPost() | None:
            desk = None  # A new kind that holds its channel needs a rule in ORDER.
    scene = Scene(db, actor, holder, ended, desk, own)
    return next(filter(None, (rule(scene) for rule in ORDER)), own)


def in_hand(db: Connection, actor: Actor) -> Game | None:
    """Their daily puzzle, duel or ordinary game, whichever they opened here last.

    It may be a duel that was decided without them, or their next guess would land in another game.
    """
    here = games.current(db, actor.channel_id, actor.id)
    live = (g for g in here if moves.is_live(g, actor.now) or g.status is Status.CUT_SHORT)
    return max(live, key=lambda game: (game.opened_at, game.id), default=None)


def _moment(actor: Actor) -> float:
    return max(actor.sent_at, actor.now - lifecycle.GRACE)


def _recent_events(db: Connection, actor: Actor) -> list[Event]:
    if actor.guild_id is None:
        return []
    moment = _moment(actor)
    return stored.holders(
        db, actor.channel_id, moment - lifecycle.PAUSE, moment - AFTER_CLASS_SECONDS
    )


def guess(
    db: Connection, actor: Actor, number: int
) -> Moved | Shot | Invitation | MayPlay | ClassOver:
    match found := destination(db, actor):
        case Game(over=True):
            return playing.show(db, actor, found)
        case Game() if not solo.has_gone_wrong(found):
            return playing.move(db, actor, found, number)
        case Game() | None:
            return solo.start_with(db, actor, number, solo.own_game(db, actor))
        case Desk():
            return students.move(db, actor, found, number)
        case Race():
            return races.guess(db, actor, found, number)
        case Invitation() | MayPlay():
            return found
        case ClassOver():
            entrants.save(db, replace(found.student, told_over=True))
            return found
        case Over():
            raise refusals.EventOver(found.event)


def is_racing(db: Connection, actor: Actor) -> bool:
    """Whether a number typed in this channel is a guess in its race, and not just chat."""
    found = destination(db, actor)
    return isinstance(found.event if isinstance(found, Over) else found, Race)


def guess_in_chat(db: Connection, actor: Actor, number: int) -> Shot:
    """Like /guess, except that it can only ever reach a race."""
    found = destination(db, actor)
    if isinstance(found, Race):
        return races.guess(db, actor, found, number)
    raise refusals.EventOver(found.event) if isinstance(found, Over) else refusals.NoRace


def answer(db: Connection, actor: Actor, made: Hint | Control) -> Moved:
    """Only an ordinary game can be the bot's search, so an answer needs no list."""
    if game := solo.own_game(db, actor):
        return playing.show(db, actor, game) if game.over else playing.move(db, actor, game, made)
    if (
        made is Control.UNDO
        and (last := playing.latest_ordinary(db, actor))
        and solo.can_take_back(last)
    ):
        return solo.take_back_win(db, actor, last)
    found = destination(db, actor)
    if isinstance(found, Desk | Game):
        raise refusals.WrongGame((found.games[-1] if isinstance(found, Desk) else found).kind)
    raise refusals.NoGame


def give_up(db: Connection, actor: Actor, sure: bool = True) -> Moved | AskToGiveUp:
    """It asks first, unless /guess leads to an ordinary game and they are sure."""
    found = destination(db, actor)
    if isinstance(found, Desk):
        return AskToGiveUp(found.games[-1])
    game = in_hand(db, actor) or solo.own_game(db, actor)
    if game is None:
        raise refusals.NoGame
    if sure and isinstance(found, Game) and not game.over and game.mode.terms.ordinary:
        return playing.move(db, actor, game, Control.GIVE_UP)
    return playing.show(db, actor, game) if game.over else AskToGiveUp(game)


def start(db: Connection, actor: Actor, wish: Wish, agreed: tuple[int, int] | None = None) -> Turn:
    return _with_directions(db, actor, playing.start(db, actor, wish, agreed))


def start_over(db: Connection, actor: Actor, game_id: int, version: int, wish: Wish) -> Turn:
    playing.owned(db, actor, game_id)
    return start(db, actor, wish, agreed=(game_id, version))


def start_level(db: Connection, actor: Actor, nth: int | None) -> Turn:
    nth = levels.next_level(db, actor) if nth is None else nth
    return start(db, actor, Wish(Kind.GUESS, level=nth))


def start_daily(db: Connection, actor: Actor) -> Turn:
    return _with_directions(db, actor, daily.open_today(db, actor))


def _with_directions(db: Connection, actor: Actor, turn: Turn) -> Turn:
    found = destination(db, actor)
    takes_guesses = isinstance(turn.game.play, Guessing) and not turn.game.over
    return replace(
        turn,
        opened=True,
        diverted=takes_guesses and not isinstance(found, Game),
        beside_round=isinstance(found, Desk | Invitation),
    )
