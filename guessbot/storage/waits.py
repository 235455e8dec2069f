"""That a player has had their chance at something, and until when. It holds no name and no work."""

from enum import StrEnum, auto

from sqlalchemy import Connection, delete, select, update

from guessbot.storage.prepared import put
from guessbot.storage.tables import waits

MAY_REOPEN_FOR = 86400  # A round's wait outlasts it by this, as its teacher may reopen it.


class Chance(StrEnum):
    """The values are stored, each with the number that is named beside it."""

    PUZZLE = auto()  # a day
    EVENT = auto()  # a round or a giveaway, or a race for the length of its cooldown
    RACE = auto()  # a race, in which they must not count as their own rival
    STARTING_A_RACE = auto()  # a server
    CHALLENGE = auto()  # the person who said no
    PING = auto()  # the person who was challenged, and has not answered


def until(db: Connection, player_id: int, chance: Chance, at: int, now: float) -> float | None:
    """When their wait ends, if they have one."""
    theirs = select(waits.c.ends_at).filter_by(player_id=player_id, what=f"{chance} {at}")
    ends_at: float | None = db.scalar(theirs.where(waits.c.ends_at > now))
    return ends_at


def impose(db: Connection, player_id: int, chance: Chance, at: int, ends_at: float) -> None:
    put(db, waits, player_id=player_id, what=f"{chance} {at}", ends_at=ends_at)


def lift(db: Connection, player_id: int, chance: Chance, at: int) -> None:
    db.execute(delete(waits).filter_by(player_id=player_id, what=f"{chance} {at}"))


def prolong(db: Connection, chance: Chance, at: int, ends_at: float) -> None:
    """For everybody who still has this wait."""
    sooner = update(waits).filter_by(what=f"{chance} {at}").where(waits.c.ends_at < ends_at)
    db.execute(sooner.values(ends_at=ends_at))


def erase_ended(db: Connection, now: float) -> None:
    db.execute(delete(waits).where(waits.c.ends_at <= now))
