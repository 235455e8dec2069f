"""Dealing a game and moving in it: what solo play and class rounds share."""

from enum import Enum, auto

from sqlalchemy import Connection

from guessbot import chance
from guessbot.engine.guessing import Guessing
from guessbot.engine.plays import Kind, Play
from guessbot.engine.practice import Practice
from guessbot.engine.search import Row
from guessbot.engine.skill import skill
from guessbot.engine.span import Hint, Span
from guessbot.engine.thinking import Thinking
from guessbot.service.actor import Actor
from guessbot.service.refusals import WrongGame
from guessbot.storage import games
from guessbot.storage.records import Game, Mode, Status


class Control(Enum):
    UNDO = auto()
    GIVE_UP = auto()


# A guess, an answer, a row of the table, or a control.
Input = int | Hint | Row | Control


def deal(actor: Actor, mode: Mode, kind: Kind, span: Span, secret: int | None = None) -> Game:
    """A new game, not yet stored. Only practice takes a chosen secret."""
    play: Play
    match kind:
        case Kind.GUESS:
            play = Guessing(span, chance.draw_secret(span))
        case Kind.SNEAKY:
            play = Guessing(span, secret=None)
        case Kind.THINK | Kind.LIES:
            play = Thinking(span, may_lie=kind is Kind.LIES)
        case Kind.PRACTICE:
            play = Practice(span, chance.draw_secret(span) if secret is None else secret)
            span.require(play.secret)
    return Game(
        kind=kind,
        mode=mode,
        play=play,
        salt=chance.draw_salt() if kind is Kind.GUESS else None,
        player_id=actor.id,
        channel_id=actor.channel_id,
        guild_id=actor.guild_id,
        started_at=actor.now,
        touched_at=actor.now,
    )


def after(game: Game, move: Input, now: float) -> Game:
    """The game after a move. Nothing is stored yet, so a refusal leaves no trace."""
    play = game.play
    match play, move:
        case Guessing(), int(number):
            play = play.guess(number)
        case Thinking(), Hint() as hint:
            play = play.answer(hint)
        case Thinking(), Control.UNDO:
            play = play.undo()
        case Practice(), Row() as row:
            play = play.write(row)
        case _, Control.GIVE_UP:
            return ended(game, Status.GIVEN_UP, now)
        case _:
            raise WrongGame(game.kind)
    game = game._replace(play=play, version=game.version + 1, touched_at=now)
    if play.won:
        return ended(game, Status.WON, now)
    if play.out_of_tries:
        return ended(game, Status.GIVEN_UP, now)
    return game


def ended(game: Game, status: Status, now: float) -> Game:
    current = status is Status.IDLE
    return game._replace(status=status, current=current, version=game.version + 1, ended_at=now)


def store(db: Connection, game: Game) -> Game:
    if game.id:
        games.save(db, game)
    else:
        game = game._replace(id=games.add(db, game))
    if game.over and isinstance(game.play, Guessing) and game.play.moves:
        games.sum_up(db, game, skill(game.play))
    return game
