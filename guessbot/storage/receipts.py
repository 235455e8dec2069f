"""The requests handled lately, as Discord may deliver one twice."""

from sqlalchemy import Connection, delete

from guessbot.storage.prepared import Prepared, parameters
from guessbot.storage.tables import receipts

_TAKE = Prepared(
    lambda insert: insert(receipts).values(parameters(*receipts.c.keys())).on_conflict_do_nothing()
)


def take(db: Connection, request_id: int, sent_at: float) -> bool:
    """False if this request already has one."""
    return _TAKE.run(db, request_id=request_id, sent_at=sent_at) == 1


def erase_older_than(db: Connection, cutoff: float) -> None:
    db.execute(delete(receipts).where(receipts.c.sent_at < cutoff))
