"""A player's best stars in each level and their best streak, which outlast their games."""

from sqlalchemy import Column, Connection, select

from guessbot.storage.prepared import upsert
from guessbot.storage.tables import best_streaks, levels


def stars(db: Connection, player_id: int) -> dict[int, int]:
    query = select(levels).filter_by(player_id=player_id).order_by(levels.c.level)
    return {row.level: row.stars for row in db.execute(query)}


def note_stars(db: Connection, player_id: int, level: int, won: int, now: float) -> None:
    _keep_best(db, levels.c.stars, won, player_id=player_id, level=level, touched_at=now)


def best_streak(db: Connection, player_id: int) -> int:
    return db.scalar(select(best_streaks.c.streak).filter_by(player_id=player_id)) or 0


def note_streak(db: Connection, player_id: int, streak: int, now: float) -> None:
    _keep_best(db, best_streaks.c.streak, streak, player_id=player_id, touched_at=now)


def _keep_best(db: Connection, column: Column[int], score: int, **row: float) -> None:
    best, key = {column.name: score}, column.table.primary_key
    new = upsert(db, column.table).values(row | best)
    db.execute(new.on_conflict_do_update(index_elements=key, set_=best, where=column < score))
