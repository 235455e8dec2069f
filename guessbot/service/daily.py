"""The daily puzzle: one attempt a day, a streak, and each server's daily post."""

from dataclasses import dataclass

from sqlalchemy import Connection

from guessbot.engine.daily import DAY, day_of, end_of, puzzle
from guessbot.engine.guessing import Guessing
from guessbot.engine.plays import Kind
from guessbot.engine.skill import stars
from guessbot.service.actor import Actor
from guessbot.service.games import moves
from guessbot.service.games.turns import Turn, Why, hand_over
from guessbot.storage import dailies, events, games, totals
from guessbot.storage.dailies import Entry
from guessbot.storage.posting import Posting
from guessbot.storage.records import DailyPost, Game, Mode

QUIET_DAYS = 3  # With no player, after which the post pauses.


@dataclass(frozen=True)
class News:
    day: int
    yesterday: list[Entry]  # Most stars first.


def open_today(db: Connection, actor: Actor) -> Turn:
    day = day_of(actor.now)
    known = games.daily(db, actor.id, day)
    if not (game := known):
        span, twist = puzzle(day)
        game = moves.deal(actor, Mode.DAILY, Kind.GUESS, span, twist=twist)
        game = moves.store(db, game._replace(day=day))
    if actor.guild_id:
        who = actor.id, actor.name, actor.username
        dailies.enter(db, Entry(actor.guild_id, day, *who, stars=0, entered_at=actor.now))
        _count_in_servers(db, game)
    return hand_over(db, actor, game, Why.OPENED if known else Why.DEALT)


def move(db: Connection, actor: Actor, game: Game, made: moves.Input) -> Game:
    game, day = moves.after(game, made, actor.now), day_of(game.started_at)
    if game.play.won:
        game = game._replace(streak=_streak_on(db, actor.id, day - 1) + 1)
        _count_in_servers(db, game)
        # In the hour after midnight, they may have won the next day's first.
        if (later := games.daily(db, actor.id, day + 1)) and later.play.won:
            games.save(db, later._replace(streak=game.streak + 1))
    return moves.store(db, game)


def streak(db: Connection, player_id: int, now: float) -> int:
    """Today does not break it until today's puzzle is lost."""
    today = games.daily(db, player_id, day_of(now))
    return today.streak if today and today.over else _streak_on(db, player_id, day_of(now) - 1)


def _streak_on(db: Connection, player_id: int, day: int) -> int:
    game = games.daily(db, player_id, day)
    return game.streak if game else 0


def _count_in_servers(db: Connection, game: Game) -> None:
    if isinstance(game.play, Guessing) and game.play.won:
        won = stars(game.play)
        for entry in dailies.award(db, game.player_id, day_of(game.started_at), won):
            who = entry.player_id, entry.name, entry.username
            totals.add(db, entry.guild_id, *who, entry.entered_at, stars=won)


def line_up_posts(db: Connection, now: float, limit: int) -> bool:
    """Give today's post to some of the servers that want one. True if there may be more."""
    day = day_of(now)
    due = dailies.take_due(db, day, limit)
    for wanted in due:
        quiet_since = day - QUIET_DAYS
        if wanted.since > quiet_since or dailies.anyone_played(
            db, wanted.guild_id, quiet_since, day - 1
        ):
            post = DailyPost(
                guild_id=wanted.guild_id,
                channel_id=wanted.channel_id,
                holds_channel=False,
                starter_id=None,
                language=wanted.language,
                span=puzzle(day).span,
                starts_at=day * DAY,
                opened_at=now,
                deadline=end_of(day),
                ended_at=now,
                posting=Posting(announce_at=now),
            )
            events.add(db, post)
    return len(due) == limit


def news(db: Connection, post: DailyPost) -> News:
    day = day_of(post.starts_at)
    return News(day, dailies.of_day(db, post.guild_id, day - 1))
