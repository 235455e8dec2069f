"""Starting, showing and moving in a game that is known, whatever its mode."""

from dataclasses import dataclass, replace

from sqlalchemy import Connection

from guessbot.engine.guessing import Guessing
from guessbot.service import daily, levels, refusals, solo
from guessbot.service.actor import Actor
from guessbot.service.classes import students
from guessbot.service.classes.students import Desk
from guessbot.service.contests import duels
from guessbot.service.contests.duels import Bout
from guessbot.service.events import lifecycle
from guessbot.service.games import moves
from guessbot.service.games.moves import Control, Input
from guessbot.service.solo import Turn, Wish
from guessbot.storage import games
from guessbot.storage.records import Game, Mode, Round

Shown = Turn | Desk
Moved = Shown | Bout  # A duel's last move is answered with its result.


@dataclass(frozen=True)
class AskToGiveUp:
    game: Game


def start(db: Connection, actor: Actor, wish: Wish, agreed: tuple[int, int] | None = None) -> Turn:
    new = solo.deal(db, actor, wish) if wish.level is None else levels.deal(db, actor, wish.level)
    turn = solo.start(db, actor, new, wish, agreed)
    if turn.game.mode is Mode.LEVEL:
        return replace(turn, level_stars=levels.stars_of(db, actor))
    return turn


def show(db: Connection, actor: Actor, game: Game) -> Shown:
    match game.mode:
        case Mode.SOLO | Mode.DAILY | Mode.DUEL:
            return solo.show(db, game)
        case Mode.LEVEL:
            return levels.show(db, game)
        case Mode.CLASS:
            return students.join(db, actor, game.event_id)


def move(db: Connection, actor: Actor, game: Game, made: Input) -> Moved:
    match game.mode:
        case Mode.SOLO:
            return solo.show(db, solo.move(db, actor, game, made))
        case Mode.LEVEL:
            return levels.show(db, levels.move(db, actor, game, made))
        case Mode.DAILY:
            return solo.show(db, daily.move(db, actor, game, made))
        case Mode.DUEL:
            return duels.move(db, actor, game, made)
        case Mode.CLASS:
            return students.move(db, actor, students.join(db, actor, game.event_id), made)


def press(db: Connection, actor: Actor, game_id: int, version: int, made: Input) -> Moved:
    """A move by button. A card that is out of date makes none, and is redrawn."""
    game = moves.lapse_if_due(db, owned(db, actor, game_id), actor.now)
    if made is Control.UNDO and solo.can_take_back(game) and game.version == version:
        return solo.take_back_win(db, actor, game)
    if game.over or not (game.version == version or _is_still_fair(game, made)):
        return replace(show(db, actor, game), stale=True)
    return move(db, actor, game, made)


def _is_still_fair(game: Game, made: Input) -> bool:
    """Unlike an answer, a number means the same on any card, unless later hints rule it out."""
    if not (isinstance(game.play, Guessing) and isinstance(made, int)):
        return False
    return made in game.play.left or game.play.twist.blind


def ask_to_give_up(db: Connection, actor: Actor, game_id: int, version: int) -> Shown | AskToGiveUp:
    game = moves.lapse_if_due(db, owned(db, actor, game_id), actor.now)
    shown = show(db, actor, game)
    return replace(shown, stale=True) if game.over or game.version != version else AskToGiveUp(game)


def go_on(db: Connection, actor: Actor, game_id: int) -> Shown:
    game = moves.lapse_if_due(db, owned(db, actor, game_id), actor.now)
    return show(db, actor, moves.reopen(db, actor, game) if game.current_in else game)


def owned(db: Connection, actor: Actor, game_id: int) -> Game:
    game = games.by_id(db, game_id)
    if game is None:
        raise refusals.Erased
    if game.player_id != actor.id:
        raise refusals.NotYours
    return game


def latest_ordinary(db: Connection, actor: Actor) -> Game | None:
    return games.latest_ordinary(db, actor.channel_id, actor.id)


def latest_to_review(db: Connection, actor: Actor) -> Game:
    if game := games.latest_judged(db, actor.channel_id, actor.id):
        return game
    raise refusals.ReviewLocked


def reviewable(db: Connection, actor: Actor, game_id: int) -> Game:
    """A review reveals the secret and the best guesses, so it waits for the end."""
    game = owned(db, actor, game_id)
    if not game.over or _would_help(db, actor, game):
        raise refusals.ReviewLocked
    return game


def _would_help(db: Connection, actor: Actor, game: Game) -> bool:
    match game.mode:
        case Mode.SOLO | Mode.LEVEL | Mode.DAILY | Mode.DUEL:
            return False
        case Mode.CLASS:
            round = lifecycle.find(db, actor, Round, game.event_id)
            desk = students.desk(db, actor, round)
            return bool(desk and not desk.finished and students.open_until(db, actor, round))
