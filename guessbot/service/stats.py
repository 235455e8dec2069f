"""A player's record."""

from collections import Counter
from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction

from sqlalchemy import Connection

from guessbot.engine.plays import Kind
from guessbot.engine.refusals import Refused
from guessbot.engine.span import Span
from guessbot.service import daily
from guessbot.service.actor import Actor
from guessbot.storage import history, programs, progress, servers, totals

TREND_GAMES = 10
TREND_FEWEST = 3
TREND_MARGIN = Fraction(5, 100)


class Trend(Enum):
    UNKNOWN = auto()
    IMPROVING = auto()
    STEADY = auto()
    SLIPPING = auto()


@dataclass(frozen=True)
class Progress:
    """It comes from every server, so it shows only when its own player asks."""

    level_stars: dict[int, int]
    streak: int
    best_streak: int
    programs: int  # Tasks passed. Each twist counts as another.


@dataclass(frozen=True)
class Stats:
    games: int
    wins: int
    usual_span: Span | None
    tries: Counter[int]  # Wins on the usual span, by the tries they took.
    best_share: Fraction | None
    trend: Trend
    race_wins: int
    duels_won: int
    duels_drawn: int
    progress: Progress | None
    public: bool


def of_player(db: Connection, actor: Actor, named: int | None) -> Stats:
    """In a server, what they played there. Elsewhere, all of one's own."""
    guild_id, player_id = actor.guild_id, named or actor.id
    if guild_id is None and named:
        raise Refused("Here I can show only your own stats. Leave out `player`.")
    tallies = history.tallies(db, player_id, guild_id)
    wins: dict[Span, Counter[int]] = {}
    for tally in tallies:
        if tally.won and tally.kind is Kind.GUESS and not tally.twisted:
            wins.setdefault(tally.span, Counter())[tally.tries] += tally.games
    usual = max(wins, key=lambda span: (wins[span].total(), span.size), default=None)
    return Stats(
        games=sum(tally.games for tally in tallies),
        wins=sum(tally.games for tally in tallies if tally.won),
        usual_span=usual,
        tries=wins[usual] if usual else Counter(),
        best_share=_share([(t.best_guesses, t.tries * t.games) for t in tallies])
        if tallies
        else None,
        trend=_trend(history.latest(db, player_id, guild_id, 2 * TREND_GAMES)),
        race_wins=totals.race_wins(db, player_id, guild_id),
        duels_won=history.duels_won(db, player_id, guild_id),
        duels_drawn=history.duels_drawn(db, player_id, guild_id),
        progress=_progress(db, actor) if player_id == actor.id else None,
        public=guild_id is not None and not servers.settings(db, guild_id).private_games,
    )


def _progress(db: Connection, actor: Actor) -> Progress:
    passed = (each.assignment for each in programs.of_player(db, actor.id) if each.passed)
    return Progress(
        level_stars=progress.stars(db, actor.id),
        streak=daily.streak(db, actor.id, actor.now),
        best_streak=progress.best_streak(db, actor.id),
        programs=len({(asked.task, asked.twist) for asked in passed}),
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
