"""What every interaction leaves behind: a receipt, and the player's language."""

from sqlalchemy import Connection, bindparam, delete, select

from guessbot.storage.prepared import Prepared, parameters
from guessbot.storage.tables import languages, receipts

_is_mine = languages.c.player_id == bindparam("player_id")
_LANGUAGE = parameters("language", "touched_at")

_RECEIPT = Prepared(
    lambda insert: insert(receipts).values(parameters(*receipts.c.keys())).on_conflict_do_nothing()
)
_FORGET_LANGUAGE = Prepared(delete(languages).where(_is_mine))
_NOTE_LANGUAGE = Prepared(
    lambda insert: (
        insert(languages)
        .values(parameters("player_id") | _LANGUAGE)
        .on_conflict_do_update(index_elements=["player_id"], set_=_LANGUAGE)
    )
)


def is_new(db: Connection, request_id: int, sent_at: float) -> bool:
    """Take a receipt. False if this request already has one."""
    return _RECEIPT.run(db, request_id=request_id, sent_at=sent_at) == 1


def note_language(db: Connection, player_id: int, language: str, now: float) -> None:
    if language == "en":
        _FORGET_LANGUAGE.run(db, player_id=player_id)
    else:
        _NOTE_LANGUAGE.run(db, player_id=player_id, language=language, touched_at=now)


def last_language(db: Connection, player_id: int) -> str | None:
    code: str | None = db.scalar(
        select(languages.c.language).where(_is_mine), {"player_id": player_id}
    )
    return code
