"""A player's record, and a server's leaderboard."""

from collections import Counter
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from fractions import Fraction

from sqlalchemy import Connection

from guessbot.engine.plays import Kind
from guessbot.engine.span import Span
from guessbot.service import daily
from guessbot.service.actor import Actor
from guessbot.service.events import lifecycle
from guessbot.service.refusals import StatsAreYourOwn
from guessbot.storage import history, levels, servers, totals
from guessbot.storage.records import Period, Standing

TOP = 10
GAMES_TO_RANK = 5
TREND_GAMES = 10
TREND_FEWEST = 3
TREND_MARGIN = Fraction(5, 100)


class Trend(Enum):
    UNKNOWN = auto()
    IMPROVING = auto()
    STEADY = auto()
    SLIPPING = auto()


@dataclass(frozen=True)
class Stats:
    games: int
    wins: int
    usual_span: Span | None
    tries: Counter[int]  # Wins on the usual span, by the tries they took.
    best_share: Fraction | None
    trend: Trend
    race_wins: int
    other_games: int  # Finished, but with no guesses of theirs to judge, or not for the public.
    public: bool
    # These come from every server, so they are for the player's own eyes.
    level_stars: dict[int, int]
    streak: int


def of_player(db: Connection, actor: Actor, named: int | None) -> Stats:
    """In a server, what they played there. Elsewhere, all of one's own."""
    guild_id, player_id = actor.guild_id, named or actor.id
    if guild_id is None and named:
        raise StatsAreYourOwn
    tallies = history.tallies(db, player_id, guild_id)
    wins: dict[Span, Counter[int]] = {}
    for tally in tallies:
        if tally.won and tally.kind is Kind.GUESS and not tally.twisted:
            wins.setdefault(tally.span, Counter())[tally.tries] += tally.games
    usual = max(wins, key=lambda span: (wins[span].total(), span.size), default=None)
    public = guild_id is not None and not servers.settings(db, guild_id).private_games
    own_eyes = not public and player_id == actor.id
    return Stats(
        games=sum(tally.games for tally in tallies),
        wins=sum(tally.games for tally in tallies if tally.won),
        usual_span=usual,
        tries=wins[usual] if usual else Counter(),
        best_share=_share([(t.best_guesses, t.tries * t.games) for t in tallies])
        if tallies
        else None,
        trend=_trend(history.latest(db, player_id, guild_id, 2 * TREND_GAMES)),
        race_wins=history.race_wins(db, player_id, guild_id),
        other_games=history.other_games(db, player_id, guild_id),
        public=public,
        level_stars=levels.stars(db, player_id) if own_eyes else {},
        streak=daily.streak(db, player_id, actor.now) if own_eyes else 0,
    )


def _trend(latest: list[tuple[int, int]]) -> Trend:
    """The share of best guesses in the newer half of these games, against the older half."""
    half = len(latest) // 2
    if half < TREND_FEWEST:
        return Trend.UNKNOWN
    change = _share(latest[:half]) - _share(latest[half:])
    if abs(change) < TREND_MARGIN:
        return Trend.STEADY
    return Trend.IMPROVING if change > 0 else Trend.SLIPPING


def _share(games: list[tuple[int, int]]) -> Fraction:
    return Fraction(sum(best for best, _ in games), sum(tries for _, tries in games))


class Ranking(StrEnum):
    SKILL = "skill"
    RACES = "races"
    DAILY = "daily"


@dataclass(frozen=True)
class Leaderboard:
    top: list[Standing]
    own: Standing | None
    own_wins: int  # Toward a place on the skill board.
    language: str | None  # The server's setting, if it has one.


def leaderboard(db: Connection, actor: Actor, by: Ranking, period: Period) -> Leaderboard:
    guild_id, key = lifecycle.guild_of(actor), period.key(actor.now)
    match by:
        case Ranking.SKILL:
            rows = totals.by_skill(db, guild_id, key, actor.id, top=TOP, games=GAMES_TO_RANK)
        case Ranking.RACES:
            rows = totals.by_races(db, guild_id, key, actor.id, top=TOP)
        case Ranking.DAILY:
            rows = totals.by_stars(db, guild_id, key, actor.id, top=TOP)
    own = next((row for row in rows if row.player_id == actor.id), None)
    wins = totals.wins(db, guild_id, key, actor.id)
    return Leaderboard(rows[:TOP], own, wins, servers.settings(db, guild_id).language)
