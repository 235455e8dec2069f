"""The buttons of the bot's last card in each player's DM: an id for each label."""

import json

from sqlalchemy import Connection, delete, insert, select

from guessbot.storage.tables import last_cards


def buttons(db: Connection, player_id: int) -> dict[str, str]:
    stored = db.scalar(select(last_cards.c.buttons).filter_by(player_id=player_id))
    return dict(json.loads(stored or "{}"))


def keep(db: Connection, player_id: int, buttons: dict[str, str], now: float) -> None:
    db.execute(delete(last_cards).filter_by(player_id=player_id))
    if buttons:
        row = {"player_id": player_id, "buttons": json.dumps(buttons), "touched_at": now}
        db.execute(insert(last_cards), row)
