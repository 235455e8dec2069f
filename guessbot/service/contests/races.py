"""A race: one secret for the whole channel, and the first hit wins."""

from dataclasses import dataclass, replace
from hashlib import sha256
from math import ceil, inf
from typing import Any

from sqlalchemy import Connection

from guessbot import chance
from guessbot.engine.span import Hint, Move, Span, choose_span, true_hint
from guessbot.service import refusals
from guessbot.service.actor import Actor
from guessbot.service.contests import tickets
from guessbot.service.events import lifecycle
from guessbot.service.games import hand
from guessbot.service.games.moves import RANKED_SIZE
from guessbot.service.refusals import Refused
from guessbot.storage import entrants, servers, totals, waits
from guessbot.storage import events as stored
from guessbot.storage.posting import Posting
from guessbot.storage.records import Ending, Race
from guessbot.storage.waits import Chance

DEFAULT_SPAN = Span(1, 1000)
LONGEST_FOR_ANYONE = 3600
MAX_COOLDOWN, MAX_COOLDOWN_FOR_ANYONE = 86400, 60
MAX_REPEAT = 100
BETWEEN_STARTS = 60  # For one member, as each race costs the channel two posts.


@dataclass(frozen=True)
class Plan:
    low: int | None
    high: int | None
    hints: bool
    seconds: int | None  # None for race after race, with no deadline.
    cooldown: int
    prize: str | None
    repeat: int


@dataclass(frozen=True, slots=True)
class Shot:
    """A guess that counted, and the race after it."""

    race: Race
    move: Move
    ruled_out: bool


def start(db: Connection, actor: Actor, plan: Plan, language: str) -> Race:
    lifecycle.guild_of(actor)
    span = choose_span(plan.low, plan.high, DEFAULT_SPAN)
    _check_limits(plan)
    if not actor.moderator:
        _check_open_to_anyone(db, actor, plan)
    lifecycle.check_channel_free(db, actor)
    if not actor.moderator:
        _take_turn_to_start(db, actor)
    race = Race(
        **lifecycle.opening(actor, language, span, plan.seconds or inf),
        holds_channel=True,
        left=span,
        secret=chance.draw_secret(span),
        salt=chance.draw_salt(),
        hints=plan.hints,
        cooldown=plan.cooldown,
        prize=plan.prize,
        nth=1,
        repeat=plan.repeat,
        by_member=not actor.moderator,
    )
    race = stored.add(db, race)
    hand.take(db, actor, race)
    return race


def _check_limits(plan: Plan) -> None:
    if plan.seconds is not None:
        lifecycle.check_duration(plan.seconds)
    if plan.cooldown > MAX_COOLDOWN:
        raise refusals.OutOfLimits("cooldown", "0s", "1d")
    if not 1 <= plan.repeat <= MAX_REPEAT:
        raise refusals.OutOfLimits("repeat", 1, MAX_REPEAT)


def _check_open_to_anyone(db: Connection, actor: Actor, plan: Plan) -> None:
    guild_id = lifecycle.guild_of(actor)
    if plan.seconds is None:
        raise refusals.EndlessIsModerated
    if servers.settings(db, guild_id).moderated_races:
        raise refusals.RacesAreModerated
    if plan.prize or plan.repeat > 1 or plan.seconds > LONGEST_FOR_ANYONE:
        raise refusals.RaceExtrasAreModerated
    if plan.cooldown > MAX_COOLDOWN_FOR_ANYONE:
        raise refusals.CooldownIsModerated
    theirs = stored.open_race_of(db, guild_id, actor.id)
    if theirs and theirs.channel_id != actor.channel_id:  # Here, they hear that it is busy.
        raise refusals.OneRaceEach(theirs)


def _take_turn_to_start(db: Connection, actor: Actor) -> None:
    chance = actor.id, Chance.STARTING_A_RACE, lifecycle.guild_of(actor)
    if until := waits.until(db, *chance, actor.now):
        raise Refused("You can start another race {when}.", when=until)
    waits.impose(db, *chance, actor.now + BETWEEN_STARTS)


def stop(db: Connection, actor: Actor) -> Race:
    """Stop the channel's race, and the rest of its series."""
    lifecycle.guild_of(actor)
    race = stored.holder(db, actor.channel_id)
    if not isinstance(race, Race):
        raise refusals.NoRace
    lifecycle.check_in_charge(actor, race)
    if isinstance(hand.held(db, actor), Race):
        hand.empty(db, actor)  # They need not be told.
    return close(db, race, Ending.STOPPED, actor.now)


def stop_members_races(db: Connection, guild_id: int, now: float) -> list[Race]:
    """Stop a server's open races, but for those that moderators started."""
    seen = (each for each in stored.unsettled(db, guild_id=guild_id) if isinstance(each, Race))
    found = (stored.locked(db, race.id) for race in seen if race.by_member)
    still_on = [race for race in found if isinstance(race, Race) and not race.over]
    return [close(db, race, Ending.STOPPED, now) for race in still_on]


def guess_by_button(db: Connection, actor: Actor, race_id: int, number: int) -> Shot:
    return guess(db, actor, lifecycle.find(db, actor, Race, race_id), number)


def live(db: Connection, race: Race) -> Race:
    """An endless series is one game, so any of its races stands for the one that is on."""
    holder = stored.holder(db, race.channel_id) if race.over and race.endless else None
    return holder if isinstance(holder, Race) and holder.endless else race


def to_guess_in(db: Connection, actor: Actor, race_id: int) -> Race:
    """The race that a Guess button plays. It writes nothing, so it can refuse before the form."""
    race = live(db, lifecycle.find(db, actor, Race, race_id))
    _check_on(actor, race)
    return race


def _check_on(actor: Actor, race: Race) -> None:
    lifecycle.check_open(actor, race)
    if race.nth > 1 and actor.sent_at < race.starts_at:
        raise refusals.BetweenRaces(race.starts_at)


def guess(db: Connection, actor: Actor, race: Race, number: int) -> Shot:
    race = live(db, race)
    if not race.open_at(actor.sent_at):
        hand.let_go(db, actor, race)
    _check_on(actor, race)
    player = entrants.find(db, race.id, actor.id)
    if player and player.guessed_at is not None and race.cooldown:
        wait = player.guessed_at + race.cooldown - actor.sent_at
        if wait > 0:
            raise refusals.TooSoon(ceil(wait), actor.sent_at + wait)
    tickets.take_number(db, actor, race, player, number)
    move, ruled_out = Move(number, true_hint(race.secret, number)), number not in race.left
    left = race.left.after([move]) if race.hints else race.left
    newcomer = {} if player else _count_in(db, actor, race)
    race = lifecycle.changed(db, race, actor.now, left=left, guesses=race.guesses + 1, **newcomer)
    if move.hint is Hint.CORRECT:
        hand.empty(db, actor)
        return Shot(_win(db, actor, race), move, ruled_out)
    hand.take(db, actor, race)
    return Shot(race, move, ruled_out)


def _count_in(db: Connection, actor: Actor, race: Race) -> dict[str, int]:
    """A lone racer who has deleted their data and comes back is still one player."""
    if not race.guesses:
        return {"first_player_hash": _player_hash(race, actor.id)}
    is_back = race.erased == 1 and race.first_player_hash == _player_hash(race, actor.id)
    return {"erased": 0} if is_back and entrants.count(db, race.id) == 1 else {}


def _player_hash(race: Race, player_id: int) -> int:
    """One in 256 people share it: enough to know somebody again, and too little to name them."""
    return sha256(f"{race.salt} {player_id}".encode()).digest()[0]


def _win(db: Connection, actor: Actor, race: Race) -> Race:
    if race.span.size >= RANKED_SIZE and entrants.count(db, race.id) + race.erased > 1:
        totals.add(db, race.guild_id, actor.id, actor.name, actor.username, actor.now, race_wins=1)
    return close(db, race, Ending.WON, actor.now, winner_id=actor.id, winner_name=actor.name)


def goes_on(race: Race, ending: Ending | None) -> bool:
    """After a restore, the rest of a series may have been run already, prizes and all."""
    if ending is Ending.RESTORED:
        return race.endless
    return race.has_more and ending is not Ending.STOPPED


def close(db: Connection, race: Race, ending: Ending, now: float, **outcome: Any) -> Race:
    """End a race, and line up the next of its series."""
    closed = lifecycle.close(db, race, now, ending=ending, first_player_hash=None, **outcome)
    if goes_on(race, ending):
        begins = now + lifecycle.PAUSE
        sequel = replace(
            race,
            starter_id=closed.starter_id,
            starts_at=begins,
            opened_at=begins,
            deadline=begins + race.deadline - race.starts_at,
            posting=Posting(draw_at=begins),
            secret=chance.draw_secret(race.span),
            salt=chance.draw_salt(),
            left=race.span,
            nth=race.nth + 1,
            guesses=0,
            erased=0,
            first_player_hash=None,
        )
        stored.add(db, sequel)
    return closed
