"""Each player's best stars in each level."""

from sqlalchemy import Connection, select

from guessbot.storage.prepared import upsert
from guessbot.storage.tables import levels


def stars(db: Connection, player_id: int) -> dict[int, int]:
    query = select(levels).filter_by(player_id=player_id).order_by(levels.c.level)
    return {row.level: row.stars for row in db.execute(query)}


def record(db: Connection, player_id: int, level: int, won: int, now: float) -> None:
    row = upsert(db, levels).values(player_id=player_id, level=level, stars=won, touched_at=now)
    better = levels.c.stars < won
    db.execute(
        row.on_conflict_do_update(
            index_elements=levels.primary_key, set_={"stars": won}, where=better
        )
    )
