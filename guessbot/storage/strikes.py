"""Whom a server has taken off its leaderboards. Their totals stay, so that it can be undone."""

from sqlalchemy import ColumnElement, Connection, Table, delete, insert, select

from guessbot.storage.tables import strikes


def of_server(db: Connection, guild_id: int) -> list[int]:
    query = select(strikes.c.player_id).filter_by(guild_id=guild_id)
    return list(db.scalars(query.order_by(strikes.c.player_id)))


def toggle(db: Connection, guild_id: int, player_id: int, now: float) -> None:
    who = {"guild_id": guild_id, "player_id": player_id}
    if not db.execute(delete(strikes).filter_by(**who)).rowcount:
        db.execute(insert(strikes).values(**who, touched_at=now))


def not_struck(table: Table, guild_id: int) -> ColumnElement[bool]:
    """For a query on a server's rows of this table."""
    return table.c.player_id.not_in(select(strikes.c.player_id).filter_by(guild_id=guild_id))
