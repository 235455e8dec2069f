"""Running totals for each server, period and player, so that a leaderboard reads no games."""

from fractions import Fraction
from functools import partial
from math import ceil
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    Double,
    Table,
    bindparam,
    cast,
    delete,
    func,
    insert,
    select,
    update,
)

from guessbot.storage.prepared import Insert, Prepared, Upsert, parameters
from guessbot.storage.records import WINS_TO_RANK, Period, Ranking, Standing
from guessbot.storage.tables import strikes, totals

MILLION = 1_000_000
_RUNNING = (Period.MONTH, Period.WEEK, Period.ALL)


def _add_to(periods: tuple[Period, ...], insert: Insert) -> Upsert:
    shared = parameters(*totals.c.keys())
    statement = insert(totals).values([shared | {"period": bindparam(p.value)} for p in periods])
    new = statement.excluded
    sums = {
        name: totals.c[name] + new[name] for name in ("finished", "waste", "race_wins", "stars")
    }
    return statement.on_conflict_do_update(
        index_elements=totals.primary_key,
        set_={**sums, "name": new.name, "username": new.username, "touched_at": new.touched_at},
    )


_ADD = Prepared(partial(_add_to, _RUNNING))
_ADD_LATE = Prepared(partial(_add_to, (Period.WEEK, Period.ALL)))
_NAME_DIFFERS = Prepared(
    select(totals.c.name)
    .filter_by(guild_id=bindparam("guild"), period=Period.ALL.value, player_id=bindparam("player"))
    .where(
        (totals.c.name != bindparam("name"))
        | totals.c.username.is_distinct_from(bindparam("username"))
    )
)


def add(
    db: Connection,
    guild_id: int,
    player_id: int,
    name: str,
    username: str,
    now: float,
    *,
    finished: int = 0,
    waste: Fraction = Fraction(0),
    race_wins: int = 0,
    stars: int = 0,
    month_is_over: bool = False,  # Its winners have been named, so it takes no more.
) -> None:
    (_ADD_LATE if month_is_over else _ADD).run(
        db,
        guild_id=guild_id,
        player_id=player_id,
        name=name,
        username=username,
        stars=stars,
        touched_at=now,
        finished=finished,
        waste=ceil(waste * MILLION),  # Rounded up, so that no slip passes for perfect play.
        race_wins=race_wins,
        **{period.value: period.key(now) for period in _RUNNING},
    )


def standings(
    db: Connection, by: Ranking, guild_id: int, period: str, asker: int | None, top: int
) -> list[Standing]:
    """The top rows, then the asker's own if it is further down."""
    qualifies, order = _rule(by)
    ranked = (
        select(
            totals,
            func.rank().over(order_by=order).label("place"),
            func.row_number().over(order_by=[*order, totals.c.player_id]).label("line"),
            func.count().over().label("out_of"),
        )
        .where(totals.c.guild_id == guild_id, totals.c.period == period, qualifies)
        .where(not_struck(totals, guild_id))
        .subquery()
    )
    query = select(*ranked.c[Standing._fields])
    query = query.where((ranked.c.line <= top) | (ranked.c.player_id == asker))
    rows = map(Standing._make, db.execute(query.order_by(ranked.c.line)))
    return [row._replace(waste=Fraction(row.waste, MILLION)) for row in rows]


def _rule(by: Ranking) -> tuple[ColumnElement[bool], list[Any]]:
    """Who is ranked, and in what order."""
    c = totals.c
    match by:
        case Ranking.SKILL:
            mean_waste = cast(c.waste, Double) / c.finished
            return c.finished >= WINS_TO_RANK, [mean_waste, c.finished.desc()]
        case Ranking.RACES:
            return c.race_wins > 0, [c.race_wins.desc()]
        case Ranking.DAILY:
            return c.stars > 0, [c.stars.desc()]


def rename(db: Connection, guild_id: int, player_id: int, name: str, username: str) -> None:
    who = {"guild": guild_id, "player": player_id, "name": name, "username": username}
    if _NAME_DIFFERS.rows(db, **who):
        theirs = update(totals).filter_by(guild_id=guild_id, player_id=player_id)
        db.execute(theirs.values(name=name, username=username))


def wins(db: Connection, guild_id: int, period: str, player_id: int) -> int:
    theirs = {"guild_id": guild_id, "period": period, "player_id": player_id}
    return db.scalar(select(totals.c.finished).filter_by(**theirs)) or 0


def race_wins(db: Connection, player_id: int, guild_id: int | None) -> int:
    theirs = select(func.sum(totals.c.race_wins)).filter_by(
        period=Period.ALL.value, player_id=player_id
    )
    return db.scalar(theirs.filter_by(guild_id=guild_id) if guild_id else theirs) or 0


def reset(db: Connection, guild_id: int) -> None:
    db.execute(delete(totals).where(totals.c.guild_id == guild_id))


def struck(db: Connection, guild_id: int) -> list[int]:
    """Whom a server has taken off its leaderboards. Their totals stay, for an undo."""
    query = select(strikes.c.player_id).filter_by(guild_id=guild_id)
    return list(db.scalars(query.order_by(strikes.c.player_id)))


def toggle_strike(db: Connection, guild_id: int, player_id: int, now: float) -> None:
    who = {"guild_id": guild_id, "player_id": player_id}
    if not db.execute(delete(strikes).filter_by(**who)).rowcount:
        db.execute(insert(strikes).values(**who, touched_at=now))


def not_struck(table: Table, guild_id: int) -> ColumnElement[bool]:
    """For a query on a server's rows of this table."""
    return table.c.player_id.not_in(select(strikes.c.player_id).filter_by(guild_id=guild_id))
