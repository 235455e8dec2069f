"""A player's finished games, summed up for /stats."""

from typing import NamedTuple

from sqlalchemy import Connection, bindparam, func, select

from guessbot.engine.plays import Kind
from guessbot.engine.span import Span
from guessbot.engine.twists import TwistKind
from guessbot.storage.events import EventKind
from guessbot.storage.records import Mode, Status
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
_solo = (
    games.c.player_id == bindparam("player_id"),
    games.c.mode == Mode.SOLO.value,
    games.c.tries > 0,
)
_TALLIES = (
    select(*_ALIKE, func.count(), func.sum(games.c.best_guesses)).where(*_solo).group_by(*_ALIKE)
)
_LATEST = select(games.c.best_guesses, games.c.tries).where(*_solo).order_by(games.c.id.desc())


def tallies(db: Connection, player_id: int, guild_id: int | None) -> list[Tally]:
    """Guessing games with a move in them. No guild means everywhere."""
    query = _TALLIES.where(games.c.guild_id == guild_id) if guild_id else _TALLIES
    return [
        Tally(
            Kind(kind),
            twist != TwistKind.PLAIN,
            Span(low, high),
            status == Status.WON,
            tries,
            count,
            best,
        )
        for kind, twist, low, high, status, tries, count, best in db.execute(
            query, {"player_id": player_id}
        )
    ]


def latest(
    db: Connection, player_id: int, guild_id: int | None, limit: int
) -> list[tuple[int, int]]:
    """Best guesses and tries, newest game first."""
    query = _LATEST.where(games.c.guild_id == guild_id) if guild_id else _LATEST
    return [
        (best, tries) for best, tries in db.execute(query.limit(limit), {"player_id": player_id})
    ]


def other_games(db: Connection, player_id: int, guild_id: int | None) -> int:
    """Those played to the end that the tallies leave out."""
    left_out = (games.c.mode != Mode.SOLO.value) | games.c.tries.is_(None)
    query = select(func.count()).select_from(games).where(left_out)
    query = query.filter_by(player_id=player_id, status=Status.WON.value)
    return db.execute(query.filter_by(guild_id=guild_id) if guild_id else query).scalar_one()


def race_wins(db: Connection, player_id: int, guild_id: int | None) -> int:
    query = select(func.count()).where(
        events.c.winner_id == player_id, events.c.kind == EventKind.RACE.value
    )
    return db.execute(
        query.where(events.c.guild_id == guild_id) if guild_id else query
    ).scalar_one()
