"""What a typed DM doesn't carry: its player's language, and the buttons on their screen."""

import json

from sqlalchemy import Connection, bindparam, delete, insert, select

from guessbot.storage.prepared import Prepared, putting
from guessbot.storage.tables import languages, last_cards

_is_mine = languages.c.player_id == bindparam("player_id")

_FORGET = Prepared(delete(languages).where(_is_mine))
_REMEMBER = putting(languages)


def keep_language(db: Connection, player_id: int, language: str, now: float) -> None:
    if language == "en":  # It needs no row.
        _FORGET.run(db, player_id=player_id)
    else:
        _REMEMBER.run(db, player_id=player_id, language=language, touched_at=now)


def language(db: Connection, player_id: int) -> str | None:
    return db.scalar(select(languages.c.language).filter_by(player_id=player_id)) or None


def buttons(db: Connection, player_id: int) -> dict[str, str]:
    """An id for each label."""
    stored = db.scalar(select(last_cards.c.buttons).filter_by(player_id=player_id))
    return dict(json.loads(stored or "{}"))


def keep_buttons(db: Connection, player_id: int, buttons: dict[str, str], now: float) -> None:
    db.execute(delete(last_cards).filter_by(player_id=player_id))
    if buttons:
        row = {"player_id": player_id, "buttons": json.dumps(buttons), "touched_at": now}
        db.execute(insert(last_cards), row)
