"""What else is going on in a channel, for a reply to point to."""

from collections.abc import Callable
from typing import NamedTuple

from sqlalchemy import Connection

from guessbot.engine.refusals import Refusal
from guessbot.service.actor import Actor
from guessbot.service.classes import students
from guessbot.service.contests import duels, giveaways, races
from guessbot.service.contests.duels import Bout
from guessbot.service.games import hand, routing
from guessbot.service.games.routing import Outcome
from guessbot.service.refusals import EventOver
from guessbot.storage import events
from guessbot.storage.records import Event, Giveaway, Race, Round


class Signposted(NamedTuple):
    outcome: Outcome | Refusal
    switch_to: Round | Race | None  # It is on, and they hold another game.
    giveaway: Giveaway | None


def signposted(
    db: Connection,
    actor: Actor,
    request: Callable[[Connection, Actor], Outcome],
    giveaway: Giveaway | None = None,
) -> Signposted:
    """A refusal gets its signposts too, as it may come from a game that they did not mean."""
    try:
        return Signposted(request(db, actor), _switch_to(db, actor), giveaway)
    except Refusal as refusal:
        reached = refusal.event if isinstance(refusal, EventOver) else None
        if (switch_to := _switch_to(db, actor, reached)) or giveaway:
            return Signposted(refusal, switch_to, giveaway)
        raise


def guess(db: Connection, actor: Actor, number: int) -> Signposted:
    """With nothing in hand, the number may have been meant for a giveaway."""
    if not events.anything_on(db, actor.channel_id):
        return Signposted(routing.guess(db, actor, number), None, None)
    giveaway = giveaways.still_to_enter(db, actor)
    is_first = giveaway and hand.held(db, actor) is None
    return signposted(
        db,
        actor,
        lambda db, actor: routing.guess(db, actor, number),
        giveaway if is_first else None,
    )


def accept_duel(
    db: Connection, actor: Actor, duel_id: int, secret: int
) -> tuple[Bout, Signposted | None]:
    """Accepting also opens their game."""
    bout = duels.accept(db, actor, duel_id, secret)
    if bout.duel.over:
        return bout, None
    return bout, signposted(db, actor, lambda db, actor: duels.play(db, actor, duel_id))


def _switch_to(db: Connection, actor: Actor, reached: Event | None = None) -> Round | Race | None:
    holder = events.holder(db, actor.channel_id)
    held = holder and (reached or hand.held(db, actor))
    if isinstance(held, Race):
        held = races.live(db, held)
    if not held or held == holder:
        return None
    return None if isinstance(holder, Round) and students.why_not(db, actor, holder) else holder
