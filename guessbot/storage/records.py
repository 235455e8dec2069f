"""What is stored, as the rest of the bot sees it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from fractions import Fraction
from math import inf
from typing import NamedTuple

from guessbot.engine.guessing import Verdict
from guessbot.engine.plays import Activity, Kind, Play
from guessbot.engine.programs.findings import Findings
from guessbot.engine.programs.tasks import Assignment
from guessbot.engine.span import DEFAULT_SPAN, Span
from guessbot.engine.twists import TwistKind, usual
from guessbot.storage.posting import Posting


class Status(StrEnum):
    PLAYING = "playing"
    WON = "won"
    GIVEN_UP = "given_up"
    IDLE = "idle"  # Given up by staying away.
    CUT_SHORT = "cut_short"  # A new game took its place, or its duel was decided.


class Mode(StrEnum):
    """Why a game is played."""

    SOLO = "solo"
    LEVEL = "level"
    DAILY = "daily"
    DUEL = "duel"
    CLASS = "class"

    @property
    def is_ordinary(self) -> bool:
        """The player's one game in its channel, with coaching. The others allow one attempt."""
        match self:
            case Mode.SOLO | Mode.LEVEL:
                return True
            case Mode.DAILY | Mode.DUEL | Mode.CLASS:
                return False


class Game(NamedTuple):
    kind: Kind
    mode: Mode
    play: Play
    player_id: int
    channel_id: int
    guild_id: int | None
    started_at: float
    touched_at: float
    ended_at: float | None = None
    id: int = 0  # 0 until it is stored.
    event_id: int | None = None
    nth: int | None = None  # Its position in a class round, or among the levels.
    day: int | None = None  # A daily puzzle's.
    streak: int = 0  # The days won in a row, up to this one.
    public: bool = False
    ranked: bool = False
    version: int = 0  # Rises with every change, an undo too, so that a stale button is known.
    status: Status = Status.PLAYING
    in_hand: bool = False  # It was found there, so a move need not put it there again.
    shared: bool = False  # A daily puzzle's squares have been posted.

    @property
    def over(self) -> bool:
        return self.status is not Status.PLAYING

    @property
    def ended_for_them(self) -> bool:
        """By a deadline or by somebody else, and not by a move of its player's."""
        return self.status in (Status.IDLE, Status.CUT_SHORT)


@dataclass(frozen=True, kw_only=True)
class EventBase:
    """What all events share: a channel, a deadline and what is posted about them."""

    id: int = 0
    guild_id: int  # 0 for a duel outside the bot's servers.
    channel_id: int
    holds_channel: bool  # It takes the channel's /guess, so only one can be open there.
    starter_id: int | None
    language: str
    span: Span
    starts_at: float
    opened_at: float  # Its start, or its latest reopening.
    deadline: float
    ended_at: float | None = None
    posting: Posting = field(default_factory=Posting)

    @property
    def over(self) -> bool:
        return self.ended_at is not None

    def open_at(self, moment: float) -> bool:
        return not self.over and moment <= self.deadline


@dataclass(frozen=True, kw_only=True)
class Round(EventBase):
    activity: Activity
    games: int
    anonymous: bool
    twist: TwistKind
    parent_id: int | None  # In a thread, its channel.
    number: int  # Counted within its channel.
    placed: int | None = None  # How many were given a place, once the result is drawn up.

    @property
    def class_id(self) -> int:
        """A channel and its threads are one class."""
        return self.parent_id or self.channel_id

    @property
    def is_homework(self) -> bool:
        return not self.holds_channel

    @property
    def assignment(self) -> Assignment | None:
        """None unless its students write programs."""
        task = self.activity.task
        return Assignment(task, self.span, twist=usual(self.twist)) if task else None


class Ending(StrEnum):
    WON = "won"
    DRAWN = "drawn"
    TIME = "time"
    STOPPED = "stopped"
    RESTORED = "restored"  # Called off, as it comes from a backup and its secret may be out.


@dataclass(frozen=True, kw_only=True)
class Contest(EventBase):
    """An event with a secret and one winner at most."""

    secret: int
    winner_id: int | None = None
    winner_name: str | None = None
    ending: Ending | None = None


@dataclass(frozen=True, kw_only=True)
class Race(Contest):
    salt: str
    left: Span
    hints: bool
    cooldown: int
    prize: str | None
    nth: int
    repeat: int
    guesses: int = 0
    by_member: bool = False  # Its starter is no moderator.

    @property
    def endless(self) -> bool:
        return self.deadline == inf

    @property
    def has_more(self) -> bool:
        """It is not the last of its series, unless somebody stops it."""
        return self.endless or self.nth < self.repeat


@dataclass(frozen=True, kw_only=True)
class Giveaway(Contest):
    salt: str
    prize: str
    allowance: int  # Guesses for each player.
    guesses: int = 0
    role_id: int | None = None  # Only its members may enter.
    restored: bool = False  # It comes from a backup, so only a moderator may draw it.

    @property
    def awaits_draw(self) -> bool:
        return self.over and self.ending is None and not self.restored


@dataclass(frozen=True, kw_only=True)
class Duel(Contest):
    """Its starter is the challenger, and its secret is the one that they picked."""

    opponent_id: int | None
    accepted: bool = False


@dataclass(frozen=True, kw_only=True)
class DailyPost(EventBase):
    """A server's word on the day's puzzle. It is born ended, so all that it has is a result."""


Event = Round | Race | Giveaway | Duel | DailyPost


class PassedOver(StrEnum):
    """Why a giveaway's prize went past an entrant."""

    LEFT = "left"
    BY_MODERATOR = "by_moderator"


@dataclass(frozen=True, slots=True)
class Entrant:
    event_id: int
    player_id: int
    name: str
    username: str
    joined_at: float
    guessed_at: float | None = None
    finished: bool = False
    removed: bool = False  # By the teacher. If they had not joined, they have no name.
    place: int | None = None
    passed_over: str | None = None  # A `PassedOver`.
    hand_ins: int = 0
    mark: int | None = None  # Out of 100. The teacher's, which stands until they clear it.
    note: str | None = None


@dataclass(frozen=True, slots=True)
class Program:
    id: int  # That of the request which brought it.
    player_id: int
    event_id: int | None  # The round that it is handed in to.
    assignment: Assignment
    source: str
    sent_at: float
    findings: Findings | None = None  # None until it has been judged.
    shared_as: str | None = None  # Its author's name, once friends may play it.

    @property
    def mark(self) -> Fraction | None:
        """From 0 to 1, if it could be judged."""
        mark = self.findings.mark if self.findings else None
        return None if mark is None else mark / 100

    @property
    def passed(self) -> bool:
        return self.findings is not None and self.findings.passes

    @property
    def merit(self) -> tuple[Fraction | int, float, int]:
        """The best has most. Of equals, that is the latest."""
        return -1 if self.mark is None else self.mark, self.sent_at, self.id


class HandRun(NamedTuple):
    """A person's run of a program, from which its screens can be replayed."""

    program_id: int
    seed: int
    sees_inside: bool  # A friend sees neither its code nor its variables.
    replies: tuple[str, ...] = ()
    question: str = ""  # A form must open at once, with no time for a replay.
    touched_at: float = 0


@dataclass(frozen=True, slots=True)
class ServerSettings:
    span: Span = DEFAULT_SPAN
    private_games: bool = False
    moderated_races: bool = False
    language: str | None = None
    verdicts: Mapping[Verdict, str] = field(default_factory=dict)
    daily_channel_id: int | None = None


class Period(StrEnum):
    MONTH = "month"
    LAST_MONTH = "last_month"
    WEEK = "week"
    ALL = "all"

    def key(self, moment: float) -> str:
        """This period's name at a moment, by the UTC calendar."""
        day = datetime.fromtimestamp(moment, UTC)
        match self:
            case Period.MONTH:
                return f"{day:%Y-%m}"
            case Period.LAST_MONTH:
                return f"{day - timedelta(days=day.day):%Y-%m}"
            case Period.WEEK:
                year, week, _ = day.isocalendar()
                return f"{year}-W{week:02}"
            case Period.ALL:
                return "all"


WINS_TO_RANK = 5  # By skill.


class Ranking(StrEnum):
    SKILL = "skill"
    RACES = "races"
    DAILY = "daily"


class Standing(NamedTuple):
    place: int
    player_id: int
    name: str
    username: str | None  # A total may have been stored without one.
    finished: int
    waste: Fraction
    race_wins: int
    stars: int
    out_of: int  # How many are ranked.
