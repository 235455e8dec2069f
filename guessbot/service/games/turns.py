"""A game as its card shows it. Every `Turn` is built here."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto

from sqlalchemy import Connection

from guessbot.engine.guessing import Verdict
from guessbot.engine.plays import Kind
from guessbot.engine.twists import TwistKind
from guessbot.service.actor import Actor
from guessbot.storage import entrants, progress, servers
from guessbot.storage.records import Game, Mode, Status


@dataclass(frozen=True, slots=True)
class NewGame:
    """A game that a player asks for. A missing bound takes the server's default."""

    kind: Kind
    low: int | None = None
    high: int | None = None
    secret: int | None = None
    twist: TwistKind = TwistKind.PLAIN
    level: int | None = None  # A level decides all the rest.


class Why(Enum):
    """Why a game is shown."""

    DEALT = auto()  # It is new, so this is its first card.
    OPENED = auto()  # They asked for it again.
    MOVED = auto()
    STALE = auto()  # The button was out of date, so no move was made.
    TOO_LATE = auto()  # It had been ended for them, so no move was made.


@dataclass(frozen=True, slots=True)
class Turn:
    game: Game
    why: Why
    asked: NewGame | None  # They must choose between this game and a new one.
    verdicts: Mapping[Verdict, str]
    level_stars: Mapping[int, int]
    opponent: str | None

    @property
    def opened(self) -> bool:
        return self.why in (Why.DEALT, Why.OPENED)


def turn_of(
    db: Connection, actor: Actor, game: Game, why: Why, asked: NewGame | None = None
) -> Turn:
    """Gather what its card needs."""
    return Turn(
        game,
        why,
        asked,
        verdicts=servers.settings(db, game.guild_id).verdicts if game.status is Status.WON else {},
        level_stars=progress.stars(db, actor.id) if game.mode is Mode.LEVEL else {},
        opponent=_opponent(db, game),
    )


def _opponent(db: Connection, game: Game) -> str | None:
    players = entrants.of_event(db, game.event_id) if game.event_id else []
    return next((who.name for who in players if who.player_id != game.player_id), None)
