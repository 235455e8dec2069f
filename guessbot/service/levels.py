"""Levels: a player's own way up, wherever they play."""

from sqlalchemy import Connection

from guessbot import chance
from guessbot.engine.guessing import Guessing
from guessbot.engine.levels import LEVELS, highest_open
from guessbot.engine.refusals import Refused
from guessbot.engine.skill import stars
from guessbot.service import refusals
from guessbot.service.actor import Actor
from guessbot.service.games import moves
from guessbot.storage import progress
from guessbot.storage.records import Game, Mode


def next_level(db: Connection, actor: Actor) -> int:
    return highest_open(progress.stars(db, actor.id))


def deal(db: Connection, actor: Actor, nth: int) -> Game:
    if nth not in LEVELS:
        raise refusals.out_of_limits("level", 1, len(LEVELS))
    if nth > (highest := next_level(db, actor)):
        raise Refused(
            "That level is still locked. Win level {nth} with two stars first.", nth=highest
        )
    level = LEVELS[nth]
    span = level.span or chance.draw_span_across_zero()
    game = moves.deal(
        actor, Mode.LEVEL, level.kind, span, twist=level.twist, limit=level.limit(span)
    )
    return game._replace(nth=nth)


def move(db: Connection, actor: Actor, game: Game, made: moves.Input) -> Game:
    game = moves.store(db, moves.after(game, made, actor.now))
    if isinstance(game.play, Guessing) and game.play.won and game.nth:
        progress.note_stars(db, actor.id, game.nth, stars(game.play), actor.now)
    return game
