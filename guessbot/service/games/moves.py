"""Dealing a game and moving in it: what every mode shares."""

from enum import Enum, auto
from math import inf

from sqlalchemy import Connection

from guessbot import chance
from guessbot.engine.daily import DAY, LAST_CALL, day_of, end_of
from guessbot.engine.guessing import Guessing
from guessbot.engine.plays import Kind, Play
from guessbot.engine.practice import Practice
from guessbot.engine.quiz import Quiz, Reply
from guessbot.engine.search import Row
from guessbot.engine.skill import skill
from guessbot.engine.span import MAX_TRIES, Hint, Span, choose_span
from guessbot.engine.thinking import Thinking
from guessbot.engine.twists import PLAIN, Twist
from guessbot.service import refusals
from guessbot.service.actor import Actor
from guessbot.storage import games
from guessbot.storage.records import Game, Mode, Status

IDLE_DAYS = 7
RANKED_SIZE = 100  # A game or race on fewer numbers counts on no leaderboard.


class Control(Enum):
    UNDO = auto()
    GIVE_UP = auto()


# A guess, an answer, a row of the table, a reply in a quiz, or a control.
Input = int | Hint | Row | Reply | Control


def deal(
    actor: Actor,
    mode: Mode,
    kind: Kind,
    span: Span,
    *,
    secret: int | None = None,
    twist: Twist = PLAIN,
    limit: int = MAX_TRIES,
) -> Game:
    """A new game, not yet stored. Its secret is drawn, unless one is given."""
    twist.require(span, sneaky=kind is Kind.SNEAKY)
    if secret is not None:
        span.require(secret)
    play: Play
    match kind:
        case Kind.GUESS:
            if secret is None:
                secret = chance.draw_secret(span, twist)
            play = Guessing(span, secret, (), twist, limit)
        case Kind.SNEAKY:
            play = Guessing(span, None, (), twist, limit)
        case Kind.THINK | Kind.LIES:
            play = Thinking(span, may_lie=kind is Kind.LIES)
        case Kind.PRACTICE:
            play = Practice(span, chance.draw_secret(span) if secret is None else secret)
        case Kind.QUIZ:
            play = chance.draw_quiz()
    return Game(
        kind=kind,
        mode=mode,
        play=play,
        player_id=actor.id,
        channel_id=actor.channel_id,
        guild_id=actor.guild_id,
        started_at=actor.now,
        touched_at=actor.now,
    )


def span_for(twist: Twist, low: int | None, high: int | None, default: Span) -> Span:
    """A server's default range gives way to a twist that cannot take it."""
    span = choose_span(low, high, default)
    return span if twist.fits(span) or twist.fits(default) else choose_span(low, high)


def after(game: Game, move: Input, now: float) -> Game:
    """The game after a move. Nothing is stored yet, so a refusal leaves no trace."""
    play = game.play
    match play, move:
        case Guessing(secret=None), int(number) if game.mode is Mode.LEVEL:
            play = play.guess(number, chance.draw_hint())  # Or a level could be learnt by heart.
        case Guessing(), int(number):
            play = play.guess(number)
        case Thinking(), Hint() as hint:
            play = play.answer(hint)
        case Thinking(), Control.UNDO:
            play = play.undo()
        case Practice(), Row() as row:
            play = play.write(row)
        case Quiz(), Reply(value):
            play = play.reply(value)
        case _, Control.GIVE_UP:
            return ended(game, Status.GIVEN_UP, now)
        case _:
            raise refusals.wrong_game(game.kind)
    game = game._replace(play=play, version=game.version + 1, touched_at=now)
    if play.won:
        return ended(game, Status.WON, now)
    if play.out_of_tries:
        return ended(game, Status.GIVEN_UP, now)
    return game


def ended(game: Game, status: Status, now: float) -> Game:
    return game._replace(status=status, version=game.version + 1, ended_at=now)


def lapses_at(game: Game) -> float:
    match game.mode:
        case Mode.SOLO | Mode.LEVEL:
            return game.touched_at + IDLE_DAYS * DAY
        case Mode.DAILY:
            return end_of(day_of(game.started_at)) + LAST_CALL
        case Mode.DUEL:
            return game.started_at + DAY
        case Mode.CLASS:
            return inf  # It ends with its event.


def is_live(game: Game, now: float) -> bool:
    return not game.over and now < lapses_at(game)


def lapse_if_due(db: Connection, game: Game, now: float) -> Game:
    return game if game.over or is_live(game, now) else store(db, ended(game, Status.IDLE, now))


def store(db: Connection, game: Game) -> Game:
    if game.id:
        (games.save if game.over else games.save_move)(db, game)
    else:
        game = game._replace(id=games.add(db, game))
    if game.over and isinstance(game.play, Guessing) and game.play.moves:
        games.sum_up(db, game, skill(game.play))
    return game
