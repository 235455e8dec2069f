"""The refusals that are raised in several places, or that somebody catches.

All others are a `Refused` at the place where they are raised. The fields `when`, `link`, `student`,
`role`, `name` and `numbers` are shown as Discord would have them.
"""

from dataclasses import dataclass

from guessbot.engine.plays import Kind
from guessbot.engine.refusals import Refusal, Refused
from guessbot.engine.span import OutOfRange, Span
from guessbot.storage.records import DailyPost, Duel, Event, Giveaway, Race, Round


class DeliveredTwice(Refusal):
    """This very interaction has been handled already."""


class NotInstalled(Refusal):
    """The bot is not a member of this server."""


class Erased(Refused):
    """What a button belonged to is gone."""


class NoSuchMove(Refused):
    """They have no game here, or none that takes this sort of move."""


class NumberTaken(Refused):
    """Somebody has tried this number already."""


class EventOver(Refused):
    """Or it is between two races."""


@dataclass
class TooSoon(Refusal):
    seconds: int
    until: float


@dataclass
class OnlyInLastRange(Refusal):
    """A first guess is outside the default range, but would have fitted their last game."""

    refusal: OutOfRange
    last_span: Span


def erased() -> Refused:
    return Erased("That is no longer stored. `/help` shows what you can do.")


def not_yours() -> Refused:
    return Refused("That's someone else's game. Start your own with `/guess` or `/think`.")


def not_your_duel() -> Refused:
    return Refused("That button isn't for you. `/duel` challenges a friend.")


def needs_manage_messages() -> Refused:
    return Refused("You need Manage Messages for that.")


def no_round() -> Refused:
    return Refused("This channel has no such class round. `/class start` begins one.")


def no_race() -> Refused:
    return Refused("There is no race in this channel. `/race start` begins one.")


def removed() -> Refused:
    return Refused("The teacher has taken you out of this round.")


def not_joined(student_id: int) -> Refused:
    return Refused("{student} is not in this round.", student=student_id)


def round_full(limit: int) -> Refused:
    return Refused("This round is full: it takes {limit} students.", limit=limit)


def too_long(most: int) -> Refused:
    return Refused("That is too long. I read {most} characters at most.", most=most)


def out_of_limits(option: str, least: int | str, most: int | str) -> Refused:
    return Refused(
        "`{option}` must be from {least} to {most}.", option=option, least=least, most=most
    )


def number_taken(number: int) -> Refused:
    return NumberTaken(
        "{number} was already tried, so it costs you nothing. Pick another.", number=number
    )


def no_game() -> Refused:
    return NoSuchMove("You have no game here. Start one with `/guess` or `/think`.")


def wrong_game(kind: Kind) -> Refused:
    match kind:
        case Kind.GUESS | Kind.SNEAKY:
            return NoSuchMove(
                "You're guessing my number. Send a guess with `/guess`, or stop with `/quit`."
            )
        case Kind.THINK | Kind.LIES:
            return NoSuchMove(
                "I'm guessing your number. Reply h (higher), l (lower) or c (correct) with "
                "`/answer`, or stop with `/quit`."
            )
        case Kind.PRACTICE:
            return NoSuchMove(
                "You're tracing a search. Press **Fill in row** on its card, or stop with `/quit`."
            )
        case Kind.QUIZ:
            return NoSuchMove(
                "You're in a quiz. Use the buttons on its card, or stop with `/quit`."
            )


def channel_busy(event: Round | Race | Giveaway) -> Refused:
    fields = {"when": event.deadline, "link": event}
    match event:
        case Race(endless=True):
            return Refused(
                "This channel has an endless race, until `/race stop`: {link}", link=event
            )
        case Race():
            return Refused(
                "This channel already has a race, which ends {when} or with `/race stop`: {link}",
                **fields,
            )
        case Giveaway() if event.over or event.restored:
            return Refused(
                "This channel's giveaway is still to be drawn, with `/giveaway end`: {link}",
                **fields,
            )
        case Giveaway():
            return Refused(
                "This channel already has a giveaway, which ends {when} or with "
                "`/giveaway end`: {link}",
                **fields,
            )
        case Round():
            return Refused(
                "This channel already has a class round, which ends {when} or with "
                "`/class end`: {link}",
                **fields,
            )


def event_over(event: Event) -> Refused:
    match event:
        case Duel() | DailyPost():
            return EventOver("That game is over.")
        case Giveaway():
            return EventOver("The giveaway is over.")
        case Round():
            return EventOver("The class round is over.")
        case Race(winner_name=str(name), endless=False):
            return EventOver("The race is over: {name} was first.", name=name)
        case Race():
            return EventOver("The race is over.")
