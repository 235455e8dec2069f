"""Each player's last language, since a typed DM carries none. English needs no row."""

from sqlalchemy import Connection, bindparam, delete, select

from guessbot.storage.prepared import Prepared, putting
from guessbot.storage.tables import languages

_is_mine = languages.c.player_id == bindparam("player_id")

_FORGET = Prepared(delete(languages).where(_is_mine))
_REMEMBER = putting(languages)


def remember(db: Connection, player_id: int, language: str, now: float) -> None:
    if language == "en":
        _FORGET.run(db, player_id=player_id)
    else:
        _REMEMBER.run(db, player_id=player_id, language=language, touched_at=now)


def last(db: Connection, player_id: int) -> str | None:
    return db.scalar(select(languages.c.language).filter_by(player_id=player_id)) or None
