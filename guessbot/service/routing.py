"""Which game a command, a button or a typed number goes to."""

from dataclasses import dataclass, replace

from sqlalchemy import Connection

from guessbot.engine.guessing import Guessing
from guessbot.engine.refusals import Refusal
from guessbot.engine.span import Hint
from guessbot.service import events, races, refusals, solo, students
from guessbot.service.actor import Actor
from guessbot.service.moves import Control, Input
from guessbot.service.races import Shot
from guessbot.service.solo import Turn, Wish
from guessbot.service.students import Desk
from guessbot.storage import events as stored
from guessbot.storage import games
from guessbot.storage.records import Event, Game, Mode, Race, Round


@dataclass(frozen=True)
class Invitation:
    round: Round


@dataclass(frozen=True)
class AskToForfeit:
    desk: Desk


def destination(db: Connection, actor: Actor) -> Desk | Race | Invitation | Refusal | None:
    """Where /guess goes: the first of these that applies. None is the player's own game."""
    if actor.guild_id is None:
        return None
    recent = _recent_events(db, actor)
    live = next((event for event in recent if not event.over), None)
    ended = max((e for e in recent if e.over), key=lambda e: e.ended_at or 0, default=None)
    if isinstance(live, Round):
        if not live.open_at(actor.sent_at):
            return refusals.EventOver(live)
        desk = students.desk(db, actor, live)
        if desk and not desk.finished:
            return desk
        if desk is None and live.starter_id != actor.id:
            return Invitation(live)
    # A guess that was sent before this race began was meant for the one before.
    if isinstance(live, Race) and not (ended and actor.sent_at < live.starts_at):
        return live
    return refusals.EventOver(ended) if ended else None


def _recent_events(db: Connection, actor: Actor) -> list[Event]:
    """The channel's open event, and any whose pause had not run out when the guess was sent."""
    moment = max(actor.sent_at, actor.now - events.GRACE)
    return stored.holders(db, actor.channel_id, since=moment - events.PAUSE)


def guess(db: Connection, actor: Actor, number: int) -> Turn | Desk | Shot | Invitation:
    match destination(db, actor):
        case Desk() as desk:
            return students.move(db, actor, desk, number)
        case Race() as race:
            return races.guess(db, actor, race, number)
        case Invitation() as invitation:
            return invitation
        case Refusal() as refusal:
            raise refusal
        case None:
            return solo.guess(db, actor, number)


def is_racing(db: Connection, actor: Actor) -> bool:
    """Whether a number typed in this channel is a guess, and not just chat."""
    recent = _recent_events(db, actor)
    live = [event for event in recent if not event.over]
    return any(isinstance(event, Race) for event in live or recent)


def guess_in_chat(db: Connection, actor: Actor, number: int) -> Shot:
    """Like /guess, except that it can only ever reach a race."""
    found = destination(db, actor)
    if isinstance(found, Race):
        return races.guess(db, actor, found, number)
    raise found if isinstance(found, Refusal) else refusals.NoRace


def start(db: Connection, actor: Actor, wish: Wish, agreed: tuple[int, int] | None = None) -> Turn:
    turn = solo.start(db, actor, wish, agreed)
    takes_guesses = isinstance(turn.game.play, Guessing)
    elsewhere = destination(db, actor)
    return replace(
        turn,
        diverted=takes_guesses and elsewhere is not None,
        beside_round=isinstance(elsewhere, Desk | Invitation),
    )


def answer(db: Connection, actor: Actor, hint: Hint) -> Turn:
    try:
        return solo.move_in_own_game(db, actor, hint)
    except refusals.NoGame:
        if isinstance(desk := destination(db, actor), Desk):
            raise refusals.WrongGame(desk.round.activity) from None
        raise


def give_up(db: Connection, actor: Actor) -> Turn | AskToForfeit:
    if isinstance(desk := destination(db, actor), Desk):
        return AskToForfeit(desk)
    return solo.move_in_own_game(db, actor, Control.GIVE_UP)


def press(db: Connection, actor: Actor, game_id: int, version: int, made: Input) -> Turn | Desk:
    """A move by button. A card that is out of date makes none, and is redrawn."""
    shown = look(db, actor, game_id)
    if _is_stale(shown, game_id, version):
        return replace(shown, stale=True)
    if isinstance(shown, Desk):
        return students.move(db, actor, shown, made)
    return solo.move(db, actor, shown.game, made)


def ask_to_forfeit(
    db: Connection, actor: Actor, game_id: int, version: int
) -> Turn | Desk | AskToForfeit:
    shown = look(db, actor, game_id)
    if isinstance(shown, Turn) or _is_stale(shown, game_id, version):
        return replace(shown, stale=True)
    return AskToForfeit(shown)


def _is_stale(shown: Turn | Desk, game_id: int, version: int) -> bool:
    game = shown.game if isinstance(shown, Turn) else shown.games[-1]
    return game.over or (game.id, game.version) != (game_id, version)


def look(db: Connection, actor: Actor, game_id: int) -> Turn | Desk:
    """What a game's card should show now."""
    game = owned(db, actor, game_id)
    match game.mode:
        case Mode.SOLO:
            return solo.show(db, solo.lapse_if_idle(db, game, actor.now))
        case Mode.CLASS:
            return students.join(db, actor, game.event_id)


def start_over(db: Connection, actor: Actor, game_id: int, version: int, wish: Wish) -> Turn:
    owned(db, actor, game_id)
    return start(db, actor, wish, agreed=(game_id, version))


def owned(db: Connection, actor: Actor, game_id: int) -> Game:
    game = games.by_id(db, game_id)
    if game is None:
        raise refusals.Erased
    if game.player_id != actor.id:
        raise refusals.NotYours
    return game


def reviewable(db: Connection, actor: Actor, game_id: int) -> Game:
    """A review reveals the secret and the best guesses, so it waits for the end."""
    game = owned(db, actor, game_id)
    if not game.over or _would_help(db, actor, game):
        raise refusals.ReviewLocked
    return game


def _would_help(db: Connection, actor: Actor, game: Game) -> bool:
    match game.mode:
        case Mode.SOLO:
            return False
        case Mode.CLASS:
            round = events.find(db, actor, Round, game.event_id)
            desk = students.desk(db, actor, round)
            return not round.over and desk is not None and not desk.finished
