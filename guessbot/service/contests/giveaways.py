"""A giveaway: private guesses with no hints, and the closest member wins.

It ends in two steps, as only Discord knows who is still a member. First the entries close.
Then Discord is asked about those `in_line`, and `decide` takes its answer.
"""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import NamedTuple

from sqlalchemy import Connection

from guessbot import chance
from guessbot.engine.contests import closest_first
from guessbot.engine.daily import DAY
from guessbot.engine.refusals import Refused
from guessbot.engine.span import Span, choose_span
from guessbot.service import refusals
from guessbot.service.actor import Actor
from guessbot.service.contests import tickets
from guessbot.service.events import lifecycle
from guessbot.storage import entrants, guesses, waits
from guessbot.storage import events as stored
from guessbot.storage.records import Ending, Entrant, Giveaway, PassedOver
from guessbot.storage.waits import Chance

DEFAULT_SPAN = Span(1, 10_000)
MAX_ALLOWANCE = 100
LONGEST_DAYS = 30
IN_LINE = 10  # Looked at in one go, beyond those who were passed over.


@dataclass(frozen=True)
class Plan:
    prize: str
    seconds: int
    low: int | None
    high: int | None
    allowance: int
    role_id: int | None = None


@dataclass(frozen=True)
class Entry:
    giveaway: Giveaway
    numbers: list[int]  # All of this player's, in order.


class Contender(NamedTuple):
    who: Entrant
    number: int  # Their closest.


@dataclass(frozen=True)
class Draw:
    """A giveaway that is over, and the order in which its prize is handed down."""

    giveaway: Giveaway
    order: list[Contender]

    @property
    def in_line(self) -> list[Contender]:
        others = (each for each in self.order if each.who.player_id != self.giveaway.winner_id)
        return [each for each in others if not each.who.passed_over]


class Line(NamedTuple):
    """What Discord says of those in line for a prize."""

    first: Entrant | None  # The first who is still a member.
    left: list[int]  # Those before them.


def start(db: Connection, actor: Actor, plan: Plan, language: str) -> Giveaway:
    span = choose_span(plan.low, plan.high, DEFAULT_SPAN)
    if not lifecycle.SHORTEST <= plan.seconds <= LONGEST_DAYS * DAY:
        raise refusals.out_of_limits("duration", "10s", f"{LONGEST_DAYS}d")
    if not plan.prize:
        raise Refused("Say what the prize is.")
    if not 1 <= plan.allowance <= MAX_ALLOWANCE:
        raise refusals.out_of_limits("guesses", 1, MAX_ALLOWANCE)
    if other := stored.giveaway(db, actor.channel_id):
        raise refusals.channel_busy(other)
    giveaway = Giveaway(
        **lifecycle.opening(actor, language, span, plan.seconds),
        holds_channel=False,
        secret=chance.draw_secret(span),
        salt=chance.draw_salt(),
        prize=plan.prize,
        allowance=plan.allowance,
        role_id=None if plan.role_id == actor.guild_id else plan.role_id,  # That is @everyone.
    )
    return stored.add(db, giveaway)


def entry_so_far(db: Connection, actor: Actor, giveaway_id: int, roles: Collection[int]) -> Entry:
    """If they may add to it. It writes nothing, so that it can refuse before the form."""
    giveaway = lifecycle.find(db, actor, Giveaway, giveaway_id)
    lifecycle.check_open(actor, giveaway)
    if giveaway.role_id and giveaway.role_id not in roles:
        raise Refused("Only {role} can enter.", role=giveaway.role_id)
    if waits.until(db, actor.id, Chance.EVENT, giveaway.id, actor.now):
        raise Refused("You gave up your entry when you deleted your data.")
    numbers = guesses.of_player(db, giveaway.id, actor.id)
    if len(numbers) >= giveaway.allowance:
        raise Refused("You have no guesses left. You're in with **{numbers}**.", numbers=numbers)
    return Entry(giveaway, numbers)


def enter(
    db: Connection, actor: Actor, giveaway_id: int, number: int, roles: Collection[int] = ()
) -> Entry:
    entry = entry_so_far(db, actor, giveaway_id, roles)
    giveaway = entry.giveaway
    if number in entry.numbers:
        raise refusals.number_taken(number)
    tickets.take_number(db, actor, giveaway, entrants.find(db, giveaway.id, actor.id), number)
    giveaway = lifecycle.changed(db, giveaway, actor.now, guesses=giveaway.guesses + 1)
    return Entry(giveaway, [*entry.numbers, number])


def end(db: Connection, actor: Actor, *, with_winner: bool) -> Giveaway:
    if not (giveaway := stored.giveaway(db, actor.channel_id)):
        raise Refused("There is no giveaway in this channel. `/giveaway start` begins one.")
    ending = None if with_winner else Ending.RESTORED if giveaway.restored else Ending.STOPPED
    return lifecycle.close(db, giveaway, actor.now, ending=ending, restored=False)


def draw_of(db: Connection, giveaway: Giveaway, further: int = 0) -> Draw:
    people = entrants.count_passed_over(db, giveaway.id) + IN_LINE + further
    near = guesses.around(db, giveaway.id, giveaway.secret, people * giveaway.allowance)
    best = closest_first(giveaway.secret, near)[:people]
    found = ((entrants.find(db, giveaway.id, each.player_id), each.number) for each in best)
    return Draw(giveaway, [Contender(who, number) for who, number in found if who])


def in_line(db: Connection, giveaway: Giveaway, left: list[int]) -> list[Entrant]:
    """The next few, after those who are known to have left."""
    further = draw_of(db, giveaway, len(left)).in_line
    return [who for who, _number in further if who.player_id not in left]


def decide(db: Connection, giveaway_id: int, line: Line, now: float) -> None:
    giveaway = stored.locked(db, giveaway_id)
    if isinstance(giveaway, Giveaway) and giveaway.awaits_draw:
        _award(db, giveaway, line, now)


def _award(db: Connection, giveaway: Giveaway, line: Line, now: float) -> None:
    for player_id in line.left:
        entrants.pass_over(db, giveaway.id, player_id, PassedOver.LEFT)
    if line.first is None:
        lifecycle.close(db, giveaway, now, ending=Ending.TIME)
    elif who := entrants.find(db, giveaway.id, line.first.player_id):
        named = {"winner_id": who.player_id, "winner_name": who.name}
        lifecycle.close(db, giveaway, now, ending=Ending.WON, **named)
    else:  # They have just deleted their data, so the next draw is due at once.
        lifecycle.close(db, giveaway, now)


def won(db: Connection, actor: Actor, giveaway_id: int) -> Giveaway:
    giveaway = lifecycle.find(db, actor, Giveaway, giveaway_id)
    if giveaway.ending is not Ending.WON:
        raise Refused("That result no longer stands.")
    return giveaway


def pass_on(db: Connection, actor: Actor, asked: Giveaway, line: Line) -> None:
    """Take the prize from its winner, for the first in line."""
    giveaway = won(db, actor, asked.id)
    is_there = line.first and entrants.find(db, giveaway.id, line.first.player_id)
    if giveaway.winner_id != asked.winner_id or not is_there:
        raise Refused("That result no longer stands.")
    if giveaway.winner_id:
        entrants.pass_over(db, giveaway.id, giveaway.winner_id, PassedOver.BY_MODERATOR)
    giveaway = stored.save(
        db, giveaway, replace(giveaway, posting=replace(giveaway.posting, tried_at=None))
    )
    _award(db, giveaway, line, actor.now)


def still_to_enter(db: Connection, actor: Actor) -> Giveaway | None:
    """The channel's giveaway, if it is open and they have a guess left in it."""
    giveaway = stored.giveaway(db, actor.channel_id)
    if giveaway is None or not giveaway.open_at(actor.sent_at):
        return None
    return (
        giveaway if len(guesses.of_player(db, giveaway.id, actor.id)) < giveaway.allowance else None
    )
