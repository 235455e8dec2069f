"""A giveaway: private guesses with no hints, and the closest wins at the deadline."""

from dataclasses import dataclass

from sqlalchemy import Connection

from guessbot import chance
from guessbot.engine.contests import closest
from guessbot.engine.span import Span, choose_span
from guessbot.service import refusals
from guessbot.service.actor import Actor
from guessbot.service.contests import tickets
from guessbot.service.events import lifecycle
from guessbot.storage import entrants, guesses
from guessbot.storage import events as stored
from guessbot.storage.records import Ending, Giveaway

DEFAULT_SPAN = Span(1, 10_000)
MAX_ALLOWANCE = 100


@dataclass(frozen=True)
class Plan:
    prize: str
    seconds: int
    low: int | None
    high: int | None
    allowance: int


@dataclass(frozen=True)
class Entry:
    giveaway: Giveaway
    numbers: list[int]  # All of this player's, in order.


def start(db: Connection, actor: Actor, plan: Plan, language: str) -> Giveaway:
    span = choose_span(plan.low, plan.high, DEFAULT_SPAN)
    lifecycle.check_duration(plan.seconds)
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
    )
    return stored.add(db, giveaway)


def enter(db: Connection, actor: Actor, giveaway_id: int, number: int) -> Entry:
    giveaway = lifecycle.find(db, actor, Giveaway, giveaway_id)
    lifecycle.check_open(actor, giveaway)
    numbers = guesses.of_player(db, giveaway.id, actor.id)
    if len(numbers) >= giveaway.allowance:
        raise refusals.NoGuessesLeft(numbers)
    tickets.take_number(db, actor, giveaway, entrants.find(db, giveaway.id, actor.id), number)
    giveaway = lifecycle.changed(db, giveaway, actor.now, guesses=giveaway.guesses + 1)
    return Entry(giveaway, [*numbers, number])


def end(db: Connection, actor: Actor, *, with_winner: bool) -> Giveaway:
    if not (giveaway := stored.giveaway(db, actor.channel_id)):
        raise refusals.NoGiveaway
    if with_winner:
        return draw(db, giveaway, actor.now)
    return lifecycle.close(db, giveaway, actor.now, ending=Ending.STOPPED)


def draw(db: Connection, giveaway: Giveaway, now: float) -> Giveaway:
    best = closest(giveaway.secret, guesses.around(db, giveaway.id, giveaway.secret))
    winner = best and entrants.find(db, giveaway.id, best.player_id)
    if not (best and winner):
        return lifecycle.close(db, giveaway, now, ending=Ending.TIME)
    named = {"winner_id": winner.player_id, "winner_name": winner.name}
    return lifecycle.close(db, giveaway, now, ending=Ending.WON, winning_guess=best.number, **named)


def not_entered(db: Connection, actor: Actor) -> Giveaway | None:
    """The channel's giveaway, if they could enter it and have not."""
    giveaway = stored.giveaway(db, actor.channel_id)
    is_open = giveaway and giveaway.open_at(actor.sent_at)
    return (
        giveaway if giveaway and is_open and not entrants.find(db, giveaway.id, actor.id) else None
    )
