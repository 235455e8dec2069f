"""A player's finished games, summed up for /stats."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, func, select, true

from guessbot.engine.plays import Kind
from guessbot.engine.span import Span
from guessbot.engine.twists import TwistKind
from guessbot.storage.events import KINDS
from guessbot.storage.records import Duel, Ending, Mode, Status
from guessbot.storage.tables import events, games


class Tally(NamedTuple):
    """Games that are alike in all but their best guesses."""

    kind: Kind
    twisted: bool
    span: Span
    won: bool
    tries: int
    games: int
    best_guesses: int


_ALIKE = (games.c.kind, games.c.twist, games.c.low, games.c.high, games.c.status, games.c.tries)


def tallies(db: Connection, player_id: int, guild_id: int | None) -> list[Tally]:
    query = select(*_ALIKE, func.count(), func.sum(games.c.best_guesses))
    rows = db.execute(query.where(_judged(player_id, guild_id)).group_by(*_ALIKE))
    return [
        Tally(Kind(kind), twist != TwistKind.PLAIN, Span(low, high), status == Status.WON, *sums)
        for kind, twist, low, high, status, *sums in rows
    ]


def latest(
    db: Connection, player_id: int, guild_id: int | None, limit: int
) -> list[tuple[int, int]]:
    """Best guesses and tries, newest game first."""
    query = select(games.c.best_guesses, games.c.tries).where(_judged(player_id, guild_id))
    rows = db.execute(query.order_by(games.c.id.desc()).limit(limit))
    return [(best, tries) for best, tries in rows]


def _judged(player_id: int, guild_id: int | None) -> ColumnElement[bool]:
    """Their solo guessing games with a move in them. No guild means everywhere."""
    theirs = (games.c.player_id == player_id) & (games.c.mode == Mode.SOLO.value)
    return theirs & (games.c.tries > 0) & (games.c.guild_id == guild_id if guild_id else true())


def duels_won(db: Connection, player_id: int, guild_id: int | None) -> int:
    return _duels(db, guild_id, events.c.winner_id == player_id)


def duels_drawn(db: Connection, player_id: int, guild_id: int | None) -> int:
    theirs = (events.c.starter_id == player_id) | (events.c.opponent_id == player_id)
    return _duels(db, guild_id, theirs & (events.c.ending == Ending.DRAWN.value))


def _duels(db: Connection, guild_id: int | None, which: ColumnElement[bool]) -> int:
    query = select(func.count()).select_from(events).filter_by(kind=KINDS[Duel]).where(which)
    return db.execute(query.filter_by(guild_id=guild_id) if guild_id else query).scalar_one()
