"""What is stored, as the rest of the bot sees it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from guessbot.engine.guessing import Verdict
from guessbot.engine.plays import Kind, Play, kind_of
from guessbot.engine.span import DEFAULT_SPAN, Span


class Status(StrEnum):
    PLAYING = "playing"
    WON = "won"
    GIVEN_UP = "given_up"
    IDLE = "idle"  # Given up by staying away.


class Game(NamedTuple):
    play: Play
    salt: str | None
    player_id: int
    channel_id: int
    guild_id: int | None
    started_at: float
    touched_at: float
    ended_at: float | None = None
    id: int = 0  # 0 until it is stored.
    event_id: int | None = None
    nth: int | None = None  # Its position in a class round.
    public: bool = False
    ranked: bool = False
    version: int = 0  # Rises with every change, an undo too, so that a stale button is known.
    status: Status = Status.PLAYING
    # Whether it is its player's own game in the channel. An idle game stays so until they are told.
    seated: bool = False

    @property
    def kind(self) -> Kind:
        return kind_of(self.play)

    @property
    def over(self) -> bool:
        return self.status is not Status.PLAYING


@dataclass(frozen=True, kw_only=True)
class Event:
    """What a class round and a race share: a channel, a deadline and a board."""

    id: int = 0
    guild_id: int
    channel_id: int
    starter_id: int | None
    language: str
    span: Span
    starts_at: float
    deadline: float
    ended_at: float | None = None
    version: int = 0  # Rises whenever the board would look different.
    board_id: int | None = None
    draw_at: float | None = None  # When the board next needs drawing.
    drawn_at: float | None = None
    announced: bool = False  # Whether the result has been posted.

    @property
    def over(self) -> bool:
        return self.ended_at is not None

    @property
    def result_due(self) -> bool:
        return self.over and not self.announced

    def open_at(self, moment: float) -> bool:
        return not self.over and moment <= self.deadline


@dataclass(frozen=True, kw_only=True)
class Round(Event):
    activity: Kind
    games: int
    anonymous: bool


class Ending(StrEnum):
    WON = "won"
    TIME = "time"
    STOPPED = "stopped"


@dataclass(frozen=True, kw_only=True)
class Race(Event):
    secret: int
    salt: str
    left: Span
    hints: bool
    cooldown: int
    prize: str | None
    nth: int
    repeat: int
    guesses: int = 0
    winner_id: int | None = None
    winner_name: str | None = None
    ending: Ending | None = None


@dataclass(frozen=True, slots=True)
class Entrant:
    event_id: int
    player_id: int
    name: str
    username: str
    joined_at: float
    guessed_at: float | None = None
    finished: bool = False
    erase_at_end: bool = False
    place: int | None = None


@dataclass(frozen=True, slots=True)
class ServerSettings:
    span: Span = DEFAULT_SPAN
    private_games: bool = False
    moderated_races: bool = False
    language: str | None = None
    verdicts: Mapping[Verdict, str] = field(default_factory=dict)
