"""The daily puzzle: one attempt a day, a streak, and each server's daily post."""

from dataclasses import dataclass

from sqlalchemy import Connection

from guessbot.engine.daily import DAY, STREAK_SURVIVES, day_of, end_of, puzzle
from guessbot.engine.guessing import Guessing
from guessbot.engine.plays import Kind
from guessbot.engine.refusals import Refused
from guessbot.engine.skill import stars
from guessbot.service import leaderboards
from guessbot.service.actor import Actor
from guessbot.service.games import moves
from guessbot.service.games.turns import Turn, Why, turn_of
from guessbot.storage import dailies, events, games, progress, totals, waits
from guessbot.storage.dailies import Entry
from guessbot.storage.posting import Posting
from guessbot.storage.records import DailyPost, Game, Mode, Period, Ranking, Standing
from guessbot.storage.waits import Chance

QUIET_DAYS = 3  # With no player, after which the post pauses.


@dataclass(frozen=True)
class News:
    day: int
    yesterday: list[tuple[Entry, int]]  # With their count of guesses, and the best first.
    winners: dict[Ranking, list[Standing]]  # Last month's, on the first of a month.


def open_today(db: Connection, actor: Actor) -> Turn:
    day = day_of(actor.now)
    known = games.daily(db, actor.id, day)
    if not known and waits.until(db, actor.id, Chance.PUZZLE, day, actor.now):
        raise Refused(
            "You have played today's puzzle. The next one comes {when}.",
            when=end_of(day),
        )
    game = known or moves.store(db, _deal(actor))
    if actor.guild_id:
        who = actor.id, actor.name, actor.username
        dailies.enter(db, Entry(actor.guild_id, day, *who, stars=0, entered_at=actor.now))
        _count_in_servers(db, game, actor.now)
    return turn_of(db, actor, game, Why.OPENED if known else Why.DEALT)


def _deal(actor: Actor) -> Game:
    day = day_of(actor.now)
    span, twist = puzzle(day)
    return moves.deal(actor, Mode.DAILY, Kind.GUESS, span, twist=twist)._replace(day=day)


def move(db: Connection, actor: Actor, game: Game, made: moves.Input) -> Game:
    game, day = moves.after(game, made, actor.now), day_of(game.started_at)
    if game.play.won:
        game = game._replace(streak=_streak_before(db, actor.id, day) + 1)
        _count_in_servers(db, game, actor.now)
        progress.note_streak(db, actor.id, game.streak, actor.now)
        # In the hour after midnight, they may have won the next day's first.
        if (later := games.daily(db, actor.id, day + 1)) and later.play.won:
            games.save(db, later._replace(streak=game.streak + 1))
            progress.note_streak(db, actor.id, game.streak + 1, actor.now)
    return moves.store(db, game)


def streak(db: Connection, player_id: int, now: float) -> int:
    """The days won so far, for as long as another win could add to them."""
    day = day_of(now)
    today = games.daily(db, player_id, day)
    return _streak_before(db, player_id, day + 1 if today and today.over else day)


def _streak_before(db: Connection, player_id: int, day: int) -> int:
    return games.last_streak(db, player_id, day - 1 - STREAK_SURVIVES, day - 1)


def claim_share(db: Connection, _actor: Actor, game: Game) -> None:
    if not games.set_shared(db, game.id, shared=True):
        raise Refused("You have shared this puzzle already.")


def give_share_back(db: Connection, game: Game) -> None:
    games.set_shared(db, game.id, shared=False)


def _count_in_servers(db: Connection, game: Game, now: float) -> None:
    if isinstance(game.play, Guessing) and game.play.won:
        won, late = stars(game.play), Period.MONTH.key(now) != Period.MONTH.key(game.started_at)
        for entry in dailies.award(db, game.player_id, day_of(game.started_at), won):
            who = entry.player_id, entry.name, entry.username
            totals.add(db, entry.guild_id, *who, entry.entered_at, stars=won, month_is_over=late)


def line_up_posts(db: Connection, now: float, limit: int) -> bool:
    """Give today's post to some of the servers that want one. True if there may be more."""
    day = day_of(now)
    due = dailies.take_due(db, day, limit)
    for wanted in due:
        if not is_paused(db, wanted.guild_id, day) or _winners(db, wanted.guild_id, day):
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
                posting=Posting(post_at=now),
            )
            events.add(db, post)
    return len(due) == limit


def is_paused(db: Connection, guild_id: int, day: int) -> bool:
    since = day - QUIET_DAYS
    is_old = dailies.subscribed_since(db, guild_id) <= since
    return is_old and not dailies.anyone_played(db, guild_id, since, day)


def news(db: Connection, post: DailyPost) -> News:
    day = day_of(post.starts_at)
    return News(day, dailies.of_day(db, post.guild_id, day - 1), _winners(db, post.guild_id, day))


def _winners(db: Connection, guild_id: int, day: int) -> dict[Ranking, list[Standing]]:
    is_first = Period.MONTH.key(day * DAY) != Period.MONTH.key((day - 1) * DAY)
    return leaderboards.last_months_winners(db, guild_id, day * DAY) if is_first else {}
