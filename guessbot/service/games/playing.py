"""Opening a game that is known, and moving in it, whatever its mode."""

from dataclasses import dataclass

from sqlalchemy import Connection

from guessbot.engine.guessing import Guessing
from guessbot.engine.refusals import Refusal, Refused
from guessbot.service import daily, levels, refusals, solo
from guessbot.service.actor import Actor
from guessbot.service.classes import students
from guessbot.service.classes.students import RoundTurn
from guessbot.service.contests import duels
from guessbot.service.contests.duels import DuelView
from guessbot.service.events import lifecycle
from guessbot.service.games import hand, moves
from guessbot.service.games.moves import Control, Input
from guessbot.service.games.turns import NewGame, Turn, Why, turn_of
from guessbot.storage import games
from guessbot.storage.records import Game, Mode, Round

Shown = Turn | RoundTurn
Moved = Shown | DuelView  # A duel's last move is answered with its result.


@dataclass(frozen=True)
class AskToGiveUp:
    game: Game
    shown: Shown


def pick_up(db: Connection, actor: Actor, game: Game, why: Why = Why.OPENED) -> Shown:
    if game.mode is Mode.CLASS:
        return students.come_back(db, actor, game.event_id, why)
    return turn_of(db, actor, game, why)


def move(db: Connection, actor: Actor, game: Game, made: Input | Refusal) -> Moved:
    """A form that could not be read brings its refusal, so that it too touches its game."""
    with hand.reaching(game):
        if isinstance(made, Refusal):
            raise made
        return _move(db, actor, game, made)


def _move(db: Connection, actor: Actor, game: Game, made: Input) -> Moved:
    match game.mode:
        case Mode.SOLO:
            game = solo.move(db, actor, game, made)
        case Mode.LEVEL:
            game = levels.move(db, actor, game, made)
        case Mode.DAILY:
            game = daily.move(db, actor, game, made)
        case Mode.DUEL:
            return duels.move(db, actor, game, made)
        case Mode.CLASS:
            return students.move(db, actor, game, made)
    return turn_of(db, actor, game, Why.MOVED)


def press(db: Connection, actor: Actor, game_id: int, version: int, made: Input | Refusal) -> Moved:
    """A move by button. A card that is out of date makes none, and is redrawn."""
    game = moves.lapse_if_due(db, owned(db, actor, game_id), actor.now)
    if made is Control.UNDO and solo.can_take_back(game) and game.version == version:
        return solo.take_back_win(db, actor, game)
    if game.over or not (game.version == version or _is_still_fair(game, made)):
        return pick_up(db, actor, game, Why.STALE)
    return move(db, actor, game, made)


def _is_still_fair(game: Game, made: Input | Refusal) -> bool:
    """Unlike an answer, a number means the same on any card, unless later hints rule it out."""
    if not (isinstance(game.play, Guessing) and isinstance(made, int)):
        return False
    return made in game.play.left or game.play.twist.blind


def ask_to_give_up(db: Connection, actor: Actor, game_id: int, version: int) -> Shown | AskToGiveUp:
    game = moves.lapse_if_due(db, owned(db, actor, game_id), actor.now)
    if game.over or game.version != version:
        return pick_up(db, actor, game, Why.STALE)
    return AskToGiveUp(game, pick_up(db, actor, game))


def go_on(db: Connection, actor: Actor, game_id: int) -> Shown:
    return pick_up(db, actor, moves.lapse_if_due(db, owned(db, actor, game_id), actor.now))


def start_over(db: Connection, actor: Actor, game_id: int, version: int, asked: NewGame) -> Turn:
    owned(db, actor, game_id)
    return solo.start(db, actor, asked, agreed=(game_id, version))


def owned(db: Connection, actor: Actor, game_id: int) -> Game:
    game = games.by_id(db, game_id)
    if game is None:
        raise refusals.erased()
    if game.player_id != actor.id:
        raise refusals.not_yours()
    return game


def reviewable(db: Connection, actor: Actor, game_id: int) -> Game:
    """A review reveals the secret and the best guesses, so it waits for the end."""
    game = owned(db, actor, game_id)
    if not game.over or _would_help(db, actor, game):
        raise Refused("Reviews unlock when you have finished.")
    return game


def _would_help(db: Connection, actor: Actor, game: Game) -> bool:
    match game.mode:
        case Mode.SOLO | Mode.LEVEL | Mode.DAILY | Mode.DUEL:
            return False
        case Mode.CLASS:
            round = lifecycle.find(db, actor, Round, game.event_id)
            return students.game_in_play(db, actor, round) is not None
