"""The ways a request can be refused beyond the rules of a game."""

from dataclasses import dataclass

from guessbot.engine.plays import Kind
from guessbot.engine.refusals import Refusal
from guessbot.engine.span import OutOfRange, Span
from guessbot.storage.records import Event


class Refused(Refusal):
    """It carries its own message, in English, for the catalogues to translate."""

    def __init__(self, message: str, /, **fields: object) -> None:
        self.message, self.fields = message, fields


class DeliveredTwice(Refusal):
    """This very interaction has been handled already."""


class NoGame(Refusal):
    """The player has no game in this channel."""


class Erased(Refusal):
    """What the button belonged to is no longer stored."""


class NotYours(Refusal):
    """The button belongs to someone else."""


@dataclass
class WrongGame(Refusal):
    """The move belongs to another kind of game than the one in play."""

    kind: Kind


class ReviewLocked(Refusal):
    """A review would give away a game or a round that is still in play."""


class NotInstalled(Refusal):
    """The bot is not a member of this server."""


class NeedsManageMessages(Refusal):
    """Only the event's starter or a moderator may do that."""


class NeedsManageServer(Refusal):
    """Only a server's managers may change its settings."""


@dataclass
class OutOfLimits(Refusal):
    option: str
    least: int | str
    most: int | str


@dataclass
class TooLong(Refusal):
    option: str | None  # None for a box of a form, or a typed message.
    most: int


@dataclass
class ChannelBusy(Refusal):
    event: Event


@dataclass
class EventOver(Refusal):
    event: Event


class NoRound(Refusal):
    """The channel has no such class round."""


class NotJoined(Refusal):
    """The player took no part in the round."""


@dataclass
class RoundFull(Refusal):
    limit: int


class NothingIsOn(Refusal):
    """The channel has neither a race nor a lesson."""


class NoRace(Refusal):
    """The channel has no race."""


@dataclass
class BetweenRaces(Refusal):
    """The guess was meant for the race that has just ended."""

    next_at: float


class CannotQuitRace(Refusal):
    """A race is everybody's, so nobody can give it up."""


class RacesAreModerated(Refusal):
    """The server lets only moderators start races."""


class RaceExtrasAreModerated(Refusal):
    """Prizes, repeats and long races are for moderators."""


class CooldownIsModerated(Refusal):
    """A long cooldown takes a channel's /guess out of use."""


@dataclass
class OneRaceEach(Refusal):
    """An ordinary member has started another race in this server."""

    race: Event


@dataclass
class NumberTaken(Refusal):
    """Somebody has tried this number already."""

    number: int


@dataclass
class TooSoon(Refusal):
    seconds: int
    until: float


@dataclass
class PuzzleUsedUp(Refusal):
    """They opened today's, and then deleted their data."""

    next_at: float


class SharedAlready(Refusal):
    """A daily puzzle is posted once."""


class StatsAreYourOwn(Refusal):
    """Outside a server, nobody else's stats can be seen."""


class TooFarAhead(Refusal):
    """The round would have more than seven days left."""


@dataclass
class LevelLocked(Refusal):
    highest_open: int


class AnotherGame(Refusal):
    """A finished game cannot go on while a newer one is in play."""


@dataclass
class OnlyInLastRange(Refusal):
    """A first guess is outside the default range, but would have fitted their last game."""

    refusal: OutOfRange
    last_span: Span


class OneProgram(Refusal):
    """A round of programs has no games to count."""


class NoPrograms(Refusal):
    """The host runs none."""


class FileNotFetched(Refusal):
    """Discord did not hand an attachment over."""


class TwistNeedsGuessing(Refusal):
    """Only a guessing round can have a twist."""


@dataclass
class TooMuchHomework(Refusal):
    limit: int


class Finished(Refusal):
    """The student has played all of the round's games."""


@dataclass
class StudentHasFinished(Refusal):
    """More time would be of no use to them."""

    student_id: int
    round_nth: int


class Removed(Refusal):
    """The teacher has put this student out of the round."""


class ClosedToNewcomers(Refusal):
    """An entry of this reopened round was erased, so a newcomer could be on a second attempt."""


class EndlessIsModerated(Refusal):
    """An endless race holds its channel for good, so it is for moderators."""


class NoGiveaway(Refusal):
    """The channel has no giveaway."""


class NoPrize(Refusal):
    """A giveaway's prize shows as nothing."""


@dataclass
class NeedsRole(Refusal):
    role_id: int


class NotDecided(Refusal):
    """A proof would give away the secret of a contest that has no result yet."""


@dataclass
class NoGuessesLeft(Refusal):
    numbers: list[int]


class NoOpponent(Refusal):
    """They have named themselves or a bot."""


@dataclass
class ChallengeUnanswered(Refusal):
    duel_id: int


@dataclass
class ChallengeTooSoon(Refusal):
    """Their last challenge to this person was declined or taken back."""

    until: float


class AlreadyDuelling(Refusal):
    """Two people have one duel at a time."""


class NotYourDuel(Refusal):
    """Only its two players can take part, and only the one who was challenged can accept."""
