"""Storing games."""

import json
from collections.abc import Iterator
from functools import lru_cache
from itertools import starmap
from typing import Any

from sqlalchemy import Connection, bindparam, insert, select, text, update

from guessbot.engine.guessing import Guessing
from guessbot.engine.plays import Kind, Play
from guessbot.engine.practice import Attempt, Practice, Slip
from guessbot.engine.quiz import Ask, Question, Quiz
from guessbot.engine.search import Row
from guessbot.engine.skill import Skill
from guessbot.engine.span import MAX_TRIES, Hint, Move, Span
from guessbot.engine.thinking import Thinking
from guessbot.engine.twists import PLAIN, Twist, TwistKind
from guessbot.storage.prepared import Prepared, parameters
from guessbot.storage.records import Game, Mode, Status
from guessbot.storage.tables import ORDINARY_IN_PLAY, games

_CHANGING = ("moves", "version", "status", "touched_at", "ended_at", "streak", "shared")
_SUMMARY = ("tries", "best_guesses")
_AT_START = [column.name for column in games.c if column.name not in ("id", *_SUMMARY)]
_is_mine = games.c.player_id == bindparam("player_id")
_is_ordinary = games.c.mode.in_([mode.value for mode in Mode if mode.is_ordinary])
_is_this = games.c.id == bindparam("game_id")

_BY_ID = Prepared(select(games).where(_is_this))
_ORDINARY = Prepared(
    select(games).where(
        games.c.channel_id == bindparam("channel_id"), _is_mine, text(ORDINARY_IN_PLAY)
    )
)
_OF_ENTRANT = Prepared(
    select(games).where(games.c.event_id == bindparam("event_id"), _is_mine).order_by(games.c.nth)
)
_ADD = Prepared(insert(games).values(parameters(*_AT_START)).returning(games.c.id))
_SAVE = Prepared(update(games).where(_is_this).values(parameters(*_CHANGING)))
# Naming a column at all makes the database rewrite its indexes.
_SAVE_MOVE = Prepared(
    update(games).where(_is_this).values(parameters("moves", "version", "touched_at"))
)
_SUM_UP = Prepared(update(games).where(_is_this).values(parameters(*_SUMMARY)))


def by_id(db: Connection, game_id: int) -> Game | None:
    return next(map(from_row, _BY_ID.rows(db, game_id=game_id)), None)


def ordinary(db: Connection, channel_id: int, player_id: int) -> Game | None:
    """The one in play."""
    return next(map(from_row, _ORDINARY.rows(db, channel_id=channel_id, player_id=player_id)), None)


def latest_ordinary(db: Connection, channel_id: int, player_id: int) -> Game | None:
    query = select(games).filter_by(channel_id=channel_id, player_id=player_id).where(_is_ordinary)
    return next(map(from_row, db.execute(query.order_by(games.c.id.desc()).limit(1))), None)


def daily(db: Connection, player_id: int, day: int) -> Game | None:
    query = select(games).filter_by(player_id=player_id, day=day)
    return next(map(from_row, db.execute(query)), None)


def last_streak(db: Connection, player_id: int, first_day: int, last_day: int) -> int:
    """As of their last win in those days."""
    won = select(games.c.streak).filter_by(player_id=player_id, status=Status.WON.value)
    won = won.where(games.c.day.between(first_day, last_day))
    return db.scalar(won.order_by(games.c.day.desc()).limit(1)) or 0


def of_entrant(db: Connection, event_id: int, player_id: int) -> list[Game]:
    return list(map(from_row, _OF_ENTRANT.rows(db, event_id=event_id, player_id=player_id)))


def of_event(db: Connection, event_id: int) -> list[Game]:
    query = select(games).where(games.c.event_id == event_id).order_by(games.c.nth)
    return list(map(from_row, db.execute(query)))


def of_player(db: Connection, player_id: int) -> Iterator[Game]:
    query = select(games).where(games.c.player_id == player_id).order_by(games.c.id)
    return map(from_row, db.execute(query))


def single_attempts_in_play(db: Connection) -> list[Game]:
    query = select(games).filter_by(ended_at=None).where(~_is_ordinary)
    return list(map(from_row, db.execute(query)))


def left_open(db: Connection, untouched_since: float, before_day: int, limit: int) -> list[Game]:
    """Ordinary games and daily puzzles that have stayed in play too long."""
    idle = games.c.event_id.is_(None) & _is_ordinary & (games.c.touched_at <= untouched_since)
    in_play = select(games).filter_by(ended_at=None).limit(limit)
    found = (db.execute(in_play.where(which)) for which in (idle, games.c.day < before_day))
    return [from_row(row) for rows in found for row in rows]


def add(db: Connection, game: Game) -> int:
    """Returns the new game's id."""
    play = game.play
    twist, limit = (play.twist, play.limit) if isinstance(play, Guessing) else (PLAIN, MAX_TRIES)
    (row,) = _ADD.rows(
        db,
        kind=game.kind.value,
        mode=game.mode.value,
        player_id=game.player_id,
        channel_id=game.channel_id,
        guild_id=game.guild_id,
        event_id=game.event_id,
        nth=game.nth,
        day=game.day,
        twist=twist.kind.value,
        strength=twist.strength,
        try_limit=limit,
        low=play.span.low,
        high=play.span.high,
        questions=json.dumps(play.questions) if isinstance(play, Quiz) else None,
        secret=play.secret,
        public=game.public,
        ranked=game.ranked,
        started_at=game.started_at,
        **_changing(game),
    )
    return int(row.id)


def save(db: Connection, game: Game) -> None:
    _SAVE.run(db, game_id=game.id, **_changing(game))


def save_move(db: Connection, game: Game) -> None:
    """For a game that has only moved on."""
    _SAVE_MOVE.run(db, game_id=game.id, **_changing(game))


def replace_deal(db: Connection, game: Game, play: Play) -> None:
    """Another secret, or other questions."""
    questions = json.dumps(play.questions) if isinstance(play, Quiz) else None
    this = update(games).filter_by(id=game.id)
    db.execute(this.values(secret=play.secret, questions=questions))


def set_shared(db: Connection, game_id: int, *, shared: bool) -> bool:
    """False if it was so already."""
    changing = update(games).filter_by(id=game_id, shared=not shared)
    return bool(db.execute(changing.values(shared=shared)).rowcount)


def sum_up(db: Connection, game: Game, skill: Skill) -> None:
    _SUM_UP.run(db, game_id=game.id, tries=skill.guesses, best_guesses=skill.best_guesses)


def _changing(game: Game) -> dict[str, Any]:
    return {
        "moves": json.dumps(game.play.moves),
        "version": game.version,
        "status": game.status.value,
        "shared": game.shared,
        "streak": game.streak,
        "touched_at": game.touched_at,
        "ended_at": game.ended_at,
    }


def from_row(row: Any, in_hand: bool = False) -> Game:
    return Game(
        in_hand=in_hand,
        id=row.id,
        kind=Kind(row.kind),
        mode=Mode(row.mode),
        play=_play(row),
        player_id=row.player_id,
        channel_id=row.channel_id,
        guild_id=row.guild_id,
        event_id=row.event_id,
        nth=row.nth,
        public=bool(row.public),
        ranked=bool(row.ranked),
        version=row.version,
        status=Status(row.status),
        shared=bool(row.shared),
        day=row.day,
        streak=row.streak,
        started_at=row.started_at,
        touched_at=row.touched_at,
        ended_at=row.ended_at,
    )


def _play(row: Any) -> Play:
    span, stored = Span(row.low, row.high), json.loads(row.moves)
    match kind := Kind(row.kind):
        case Kind.GUESS | Kind.SNEAKY:
            twist = Twist(TwistKind(row.twist), row.strength)
            return Guessing(span, row.secret, _moves(stored), twist, row.try_limit)
        case Kind.THINK | Kind.LIES:
            return Thinking(span, kind is Kind.LIES, _moves(stored))
        case Kind.PRACTICE:
            attempts = (
                Attempt(Row(low, high, mid, Hint(answer)), slip and Slip(slip))
                for (low, high, mid, answer), slip in stored
            )
            return Practice(span, row.secret, tuple(attempts))
        case Kind.QUIZ:
            questions = (
                Question(Ask(ask), tuple(given), answer, tuple(map(tuple, choices)))
                for ask, given, answer, choices in json.loads(row.questions)
            )
            return Quiz(tuple(questions), tuple(stored))


def _moves(stored: list[Any]) -> tuple[Move, ...]:
    return tuple(starmap(_move, stored))


@lru_cache(maxsize=4096)  # A class makes the same few moves, so its report holds each only once.
def _move(guess: int, hint: str) -> Move:
    return Move(guess, Hint(hint))
