"""A giveaway: private guesses with no hints, and the closest member wins.

It ends in two steps, as only Discord knows who is still a member. First the entries close. Then
each `Draw` names whom to ask about, and `decide` takes the answers, until there is an ending.
"""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import NamedTuple

from sqlalchemy import Connection

from guessbot import chance
from guessbot.engine.contests import closest_first
from guessbot.engine.daily import DAY
from guessbot.engine.span import Span, choose_span
from guessbot.service import refusals
from guessbot.service.actor import Actor
from guessbot.service.contests import tickets
from guessbot.service.events import lifecycle
from guessbot.storage import entrants, guesses
from guessbot.storage import events as stored
from guessbot.storage.records import Ending, Entrant, Giveaway, PassedOver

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


def start(db: Connection, actor: Actor, plan: Plan, language: str) -> Giveaway:
    span = choose_span(plan.low, plan.high, DEFAULT_SPAN)
    if not lifecycle.SHORTEST <= plan.seconds <= LONGEST_DAYS * DAY:
        raise refusals.OutOfLimits("duration", "10s", f"{LONGEST_DAYS}d")
    if not plan.prize:
        raise refusals.NoPrize
    if not 1 <= plan.allowance <= MAX_ALLOWANCE:
        raise refusals.OutOfLimits("guesses", 1, MAX_ALLOWANCE)
    if other := stored.giveaway(db, actor.channel_id):
        raise refusals.ChannelBusy(other)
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
        raise refusals.NeedsRole(giveaway.role_id)
    numbers = guesses.of_player(db, giveaway.id, actor.id)
    if len(numbers) >= giveaway.allowance:
        raise refusals.NoGuessesLeft(numbers)
    return Entry(giveaway, numbers)


def enter(
    db: Connection, actor: Actor, giveaway_id: int, number: int, roles: Collection[int] = ()
) -> Entry:
    entry = entry_so_far(db, actor, giveaway_id, roles)
    giveaway = entry.giveaway
    if number in entry.numbers:
        raise refusals.NumberTaken(number)
    tickets.take_number(db, actor, giveaway, entrants.find(db, giveaway.id, actor.id), number)
    giveaway = lifecycle.changed(db, giveaway, actor.now, guesses=giveaway.guesses + 1)
    return Entry(giveaway, [*entry.numbers, number])


def end(db: Connection, actor: Actor, *, with_winner: bool) -> Giveaway:
    if not (giveaway := stored.giveaway(db, actor.channel_id)):
        raise refusals.NoGiveaway
    ending = None if with_winner else Ending.RESTORED if giveaway.held else Ending.STOPPED
    return lifecycle.close(db, giveaway, actor.now, ending=ending, held=False)


def draw_of(db: Connection, giveaway: Giveaway) -> Draw:
    people = entrants.count_passed_over(db, giveaway.id) + IN_LINE
    near = guesses.around(db, giveaway.id, giveaway.secret, people * giveaway.allowance)
    best = closest_first(giveaway.secret, near)[:people]
    found = ((entrants.find(db, giveaway.id, each.player_id), each.number) for each in best)
    return Draw(giveaway, [Contender(who, number) for who, number in found if who])


def decide(db: Connection, asked: Giveaway, is_member: dict[int, bool], now: float) -> None:
    """Pass over those who have left. The next in line wins only if they are known to be here."""
    giveaway = stored.locked(db, asked.id)
    if not (isinstance(giveaway, Giveaway) and giveaway.awaits_draw and giveaway.nth == asked.nth):
        return
    for player_id, is_here in is_member.items():
        if not is_here:
            entrants.pass_over(db, giveaway.id, player_id, PassedOver.LEFT)
    match draw_of(db, giveaway).in_line:
        case []:
            lifecycle.close(db, giveaway, now, ending=Ending.TIME)
        case [Contender(who), *_] if is_member.get(who.player_id):
            named = {"winner_id": who.player_id, "winner_name": who.name}
            lifecycle.close(db, giveaway, now, ending=Ending.WON, **named)
        case _:
            lifecycle.close(db, giveaway, now)  # So the next draw is due at once.


def pass_on(db: Connection, actor: Actor, giveaway_id: int, nth: int) -> Giveaway:
    """Take the prize from the winner of the `nth` draw, and draw again."""
    giveaway = lifecycle.find(db, actor, Giveaway, giveaway_id)
    if giveaway.nth != nth or giveaway.ending is not Ending.WON:
        raise refusals.DrawnAgain
    if not draw_of(db, giveaway).in_line:
        raise refusals.NoNextWinner
    if giveaway.winner_id:
        entrants.pass_over(db, giveaway.id, giveaway.winner_id, PassedOver.BY_MODERATOR)
    giveaway = stored.save(db, giveaway, replace(giveaway, posting=giveaway.posting.overruled()))
    undecided = dict.fromkeys(("ending", "winner_id", "winner_name"))
    return lifecycle.close(db, giveaway, actor.now, nth=nth + 1, **undecided)


def still_to_enter(db: Connection, actor: Actor) -> Giveaway | None:
    """The channel's giveaway, if it is open and they have a guess left in it."""
    giveaway = stored.giveaway(db, actor.channel_id)
    if giveaway is None or not giveaway.open_at(actor.sent_at):
        return None
    return (
        giveaway if len(guesses.of_player(db, giveaway.id, actor.id)) < giveaway.allowance else None
    )
