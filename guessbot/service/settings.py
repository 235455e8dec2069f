"""Changing a server's settings."""

from collections.abc import Mapping
from dataclasses import dataclass

from sqlalchemy import Connection

from guessbot.engine.guessing import Verdict
from guessbot.engine.span import choose_span
from guessbot.service import events
from guessbot.service.actor import Actor
from guessbot.service.refusals import TooLong
from guessbot.storage import servers, totals
from guessbot.storage.connecting import lock
from guessbot.storage.records import ServerSettings

MAX_VERDICT = 100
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


def change(db: Connection, actor: Actor, asked: Change) -> tuple[ServerSettings, bool]:
    """The settings from now on, and whether they differ."""
    guild_id = events.guild_of(actor)
    for verdict, words in asked.verdicts.items():
        if len(words) > MAX_VERDICT:
            raise TooLong(verdict.value, MAX_VERDICT)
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
    )
    if new != old:
        servers.save(db, guild_id, new)
    return new, new != old


def reset_leaderboard(db: Connection, actor: Actor) -> None:
    totals.reset(db, events.guild_of(actor))
