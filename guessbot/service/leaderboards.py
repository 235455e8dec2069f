"""A server's leaderboards, and who won last month's."""

from dataclasses import dataclass

from sqlalchemy import Connection

from guessbot.service.actor import Actor
from guessbot.service.events import lifecycle
from guessbot.storage import servers, totals
from guessbot.storage.records import WINS_TO_RANK, Period, Ranking, Standing

TOP = 10
TOP_OF_EACH = 3  # When all the rankings share a card.
MOST_WINNERS = 1000  # Far more than a post can name, so that it can count the rest.


@dataclass(frozen=True)
class Leaderboard:
    rankings: dict[Ranking, list[Standing]]  # The top, and the asker if they are further down.
    wins_so_far: int | None  # The asker's, if more of them would earn a place by skill.
    language: str | None  # The server's setting, if it has one.


def show(db: Connection, actor: Actor, by: Ranking | None, period: Period) -> Leaderboard:
    guild_id, key = lifecycle.guild_of(actor), period.key(actor.now)
    top, shown = (TOP, [by]) if by else (TOP_OF_EACH, list(Ranking))
    rankings = {each: totals.standings(db, each, guild_id, key, actor.id, top) for each in shown}
    wins = totals.wins(db, guild_id, key, actor.id)
    can_climb = period is not Period.LAST_MONTH and actor.id not in totals.struck(db, guild_id)
    so_far = wins if can_climb and wins < WINS_TO_RANK else None
    return Leaderboard(rankings, so_far, servers.settings(db, guild_id).language)


def last_months_winners(db: Connection, guild_id: int, now: float) -> dict[Ranking, list[Standing]]:
    """Those who share first place, in each ranking that has one."""
    key = Period.LAST_MONTH.key(now)
    return {
        ranking: [row for row in rows if row.place == 1]
        for ranking in Ranking
        if (rows := totals.standings(db, ranking, guild_id, key, None, MOST_WINNERS))
    }
