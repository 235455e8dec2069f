"""A race: one secret for the whole channel, and the first hit wins."""

from dataclasses import dataclass, replace
from math import ceil, inf
from typing import Any

from sqlalchemy import Connection

from guessbot import chance
from guessbot.engine.refusals import Refusal, Refused
from guessbot.engine.span import Hint, Move, Span, choose_span, true_hint
from guessbot.service import refusals
from guessbot.service.actor import Actor
from guessbot.service.contests import tickets
from guessbot.service.events import lifecycle
from guessbot.service.games import hand
from guessbot.service.games.moves import RANKED_SIZE
from guessbot.service.refusals import EventOver
from guessbot.storage import entrants, guesses, servers, totals, waits
from guessbot.storage import events as stored
from guessbot.storage.posting import Posting
from guessbot.storage.records import Ending, Entrant, Race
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
    hints: bool = True
    seconds: int | None = LONGEST_FOR_ANYONE  # None for race after race, with no deadline.
    cooldown: int = 2
    prize: str | None = None
    repeat: int = 1


@dataclass(frozen=True, slots=True)
class RaceTurn:
    """A guess that counted, and the race after it."""

    race: Race
    move: Move
    ruled_out: bool
    is_ranked: bool = False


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
    return stored.add(db, race)


def start_or_join(db: Connection, actor: Actor, like: int | None, language: str) -> Race:
    """By a button: as any member could start it, with the range and hints of an earlier race."""
    if isinstance(race := stored.holder(db, actor.channel_id), Race):
        return race
    last = stored.by_id(db, like) if like else None
    low, high = (last.span.low, last.span.high) if last else (None, None)
    hints = last.hints if isinstance(last, Race) else True
    return start(db, actor, Plan(low, high, hints), language)


def _check_limits(plan: Plan) -> None:
    if plan.seconds is not None:
        lifecycle.check_duration(plan.seconds)
    if plan.cooldown > MAX_COOLDOWN:
        raise refusals.out_of_limits("cooldown", "0s", "1d")
    if not 1 <= plan.repeat <= MAX_REPEAT:
        raise refusals.out_of_limits("repeat", 1, MAX_REPEAT)


def _check_open_to_anyone(db: Connection, actor: Actor, plan: Plan) -> None:
    guild_id = lifecycle.guild_of(actor)
    if plan.seconds is None:
        raise Refused("An endless race needs Manage Messages.")
    if servers.settings(db, guild_id).moderated_races:
        raise Refused("In this server, starting a race needs Manage Messages.")
    if plan.prize or plan.repeat > 1 or plan.seconds > LONGEST_FOR_ANYONE:
        raise Refused("A prize, repeats or more than 60 minutes need Manage Messages.")
    if plan.cooldown > MAX_COOLDOWN_FOR_ANYONE:
        raise Refused("A cooldown of more than a minute needs Manage Messages.")
    theirs = stored.open_race_of(db, guild_id, actor.id)
    if theirs and theirs.channel_id != actor.channel_id:  # Here, they hear that it is busy.
        raise Refused("One race at a time! Yours is still on: {link}", link=theirs)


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
        raise refusals.no_race()
    lifecycle.check_in_charge(actor, race)
    return close(db, race, Ending.STOPPED, actor.now)


def stop_members_races(db: Connection, guild_id: int, now: float) -> list[Race]:
    """Stop a server's open races, but for those that moderators started."""
    seen = (each for each in stored.unsettled(db, guild_id=guild_id) if isinstance(each, Race))
    found = (stored.locked(db, race.id) for race in seen if race.by_member)
    still_on = [race for race in found if isinstance(race, Race) and not race.over]
    return [close(db, race, Ending.STOPPED, now) for race in still_on]


def guess_by_button(db: Connection, actor: Actor, race_id: int, number: int | Refusal) -> RaceTurn:
    return guess(db, actor, lifecycle.find(db, actor, Race, race_id), number)


def live(db: Connection, actor: Actor, race: Race) -> Race:
    """A race that has ended stands for the one that was on when they sent their guess."""
    holder = stored.holder(db, race.channel_id) if race.over else None
    if isinstance(holder, Race) and (race.endless or holder.opened_at <= actor.sent_at):
        return holder
    return race


def to_guess_in(db: Connection, actor: Actor, race_id: int) -> Race:
    """The race that a Guess button plays. It writes nothing, so it can refuse before the form."""
    race = live(db, actor, lifecycle.find(db, actor, Race, race_id))
    with hand.reaching(race):
        _check_on(actor, race)
    return race


def _check_on(actor: Actor, race: Race) -> None:
    lifecycle.check_open(actor, race)
    if race.nth > 1 and actor.sent_at < race.starts_at:
        raise EventOver("That race is over. The next starts {when}.", when=race.starts_at)


def guess(db: Connection, actor: Actor, race: Race, number: int | Refusal) -> RaceTurn:
    race = live(db, actor, race)
    with hand.reaching(race):
        _check_on(actor, race)
        if isinstance(number, Refusal):
            raise number
        player = entrants.find(db, race.id, actor.id)
        _check_rested(db, actor, race, player)
        tickets.take_number(db, actor, race, player, number)
    move, ruled_out = Move(number, true_hint(race.secret, number)), number not in race.left
    left = race.left.after([move]) if race.hints else race.left
    race = lifecycle.changed(db, race, actor.now, left=left, guesses=race.guesses + 1)
    if move.hint is Hint.CORRECT:
        return _win(db, actor, race, move)
    return RaceTurn(race, move, ruled_out)


def _check_rested(db: Connection, actor: Actor, race: Race, player: Entrant | None) -> None:
    if player:
        until = (player.guessed_at or 0) + race.cooldown
    else:
        until = waits.until(db, actor.id, Chance.EVENT, race.id, actor.sent_at) or 0
    if race.cooldown and until > actor.sent_at:
        raise refusals.TooSoon(ceil(until - actor.sent_at), until)


def _win(db: Connection, actor: Actor, race: Race, move: Move) -> RaceTurn:
    # A rival who has deleted their data still counts, unless that was the winner themselves.
    is_back = waits.until(db, actor.id, Chance.RACE, race.id, actor.now)
    by_others = race.guesses > len(guesses.of_player(db, race.id, actor.id))
    had_a_rival = entrants.count(db, race.id) > 1 if is_back else by_others
    if is_ranked := race.span.size >= RANKED_SIZE and had_a_rival:
        totals.add(db, race.guild_id, actor.id, actor.name, actor.username, actor.now, race_wins=1)
    won = close(db, race, Ending.WON, actor.now, winner_id=actor.id, winner_name=actor.name)
    return RaceTurn(won, move, ruled_out=False, is_ranked=is_ranked)


def goes_on(race: Race, ending: Ending | None) -> bool:
    """After a restore, the rest of a series may have been run already, prizes and all."""
    if ending is Ending.RESTORED:
        return race.endless
    return race.has_more and ending is not Ending.STOPPED


def close(db: Connection, race: Race, ending: Ending, now: float, **outcome: Any) -> Race:
    """End a race, and line up the next of its series."""
    closed = lifecycle.close(db, race, now, ending=ending, **outcome)
    if goes_on(race, ending):
        begins = now + lifecycle.PAUSE
        sequel = replace(
            race,
            starts_at=begins,
            opened_at=begins,
            deadline=begins + race.deadline - race.starts_at,
            posting=Posting(post_at=begins),
            secret=chance.draw_secret(race.span),
            salt=chance.draw_salt(),
            left=race.span,
            nth=race.nth + 1,
            guesses=0,
        )
        stored.add(db, sequel)
    return closed
