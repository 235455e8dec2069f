"""Changing a server's settings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from sqlalchemy import Connection

from guessbot.engine.daily import day_of
from guessbot.engine.guessing import Verdict
from guessbot.engine.span import choose_span
from guessbot.service import daily
from guessbot.service.actor import Actor
from guessbot.service.contests import races
from guessbot.service.events import lifecycle
from guessbot.storage import dailies, servers, totals
from guessbot.storage.connecting import lock
from guessbot.storage.records import Race, ServerSettings

DEFAULT = "default"  # As a verdict or a language, it takes back the server's own choice.


@dataclass(frozen=True)
class Change:
    """None, or a missing verdict, leaves a setting as it is."""

    low: int | None
    high: int | None
    private_games: bool | None
    moderated_races: bool | None
    language: str | None
    verdicts: Mapping[Verdict, str]
    daily_channel_id: int | None
    daily_off: bool
    strike_id: int | None = None  # Whom to take off the leaderboards, or put back.


@dataclass(frozen=True)
class Overview:
    settings: ServerSettings
    struck: list[int]
    daily_paused: bool
    changed: bool = False
    stopped: Sequence[Race] = ()  # Members' races that the change has ended.


def current(db: Connection, actor: Actor) -> ServerSettings:
    return servers.settings(db, actor.guild_id)


def overview(db: Connection, actor: Actor) -> Overview:
    guild_id = lifecycle.guild_of(actor)
    paused = daily.is_paused(db, guild_id, day_of(actor.now))
    return Overview(servers.settings(db, guild_id), totals.struck(db, guild_id), paused)


def change(db: Connection, actor: Actor, asked: Change, language: str) -> Overview:
    guild_id = lifecycle.guild_of(actor)
    lock(db, guild_id)
    old = servers.settings(db, guild_id)
    verdicts = {**old.verdicts, **asked.verdicts}
    new = ServerSettings(
        span=choose_span(asked.low, asked.high, old.span),
        private_games=old.private_games if asked.private_games is None else asked.private_games,
        moderated_races=old.moderated_races
        if asked.moderated_races is None
        else asked.moderated_races,
        language=None if asked.language == DEFAULT else asked.language or old.language,
        verdicts={v: words for v, words in verdicts.items() if words.lower() not in ("", DEFAULT)},
        daily_channel_id=None
        if asked.daily_off
        else asked.daily_channel_id or old.daily_channel_id,
    )
    if new != old:
        servers.save(db, guild_id, new)
    if asked.daily_channel_id and new.daily_channel_id:  # Asking again also ends a pause.
        since = day_of(actor.now)
        dailies.subscribe(db, dailies.Subscription(guild_id, new.daily_channel_id, language, since))
    if asked.strike_id:
        totals.toggle_strike(db, guild_id, asked.strike_id, actor.now)
    stopped = races.stop_members_races(db, guild_id, actor.now) if asked.moderated_races else []
    return replace(
        overview(db, actor), changed=new != old or bool(asked.strike_id), stopped=stopped
    )


def reset_leaderboard(db: Connection, actor: Actor) -> None:
    totals.reset(db, lifecycle.guild_of(actor))
