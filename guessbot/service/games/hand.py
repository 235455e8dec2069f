"""The game in a player's hand: the one that they last touched in this channel.

It is one stored fact, and only `touch` writes it. A game that they finish leaves the hand empty.
One that was ended for them stays until they have been told, or their next guess would land in
another game.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import Connection

from guessbot.engine.refusals import Refusal
from guessbot.service.actor import Actor
from guessbot.storage import entrants, events, games, hands
from guessbot.storage.hands import Hand
from guessbot.storage.records import Duel, Game, Race, Round

IDLE_SECONDS = 15 * 60  # Beside a race or lesson, another game leaves the hand after so long.

Held = Game | Round | Race
Reached = Held | Duel


@contextmanager
def reaching(what: Held) -> Iterator[None]:
    """A move that is refused has still touched its game."""
    try:
        yield
    except Refusal as refusal:
        refusal.reached = refusal.reached or what
        raise


def touch(db: Connection, actor: Actor, reached: Reached, *, is_live: bool) -> None:
    """What they could play goes into the hand. Anything else leaves it, as they have been told."""
    game, event_id = (reached, None) if isinstance(reached, Game) else (None, reached.id)
    if is_live:
        if not (game and game.in_hand and game.touched_at == actor.now):  # A move notes the time.
            hands.take(db, actor.channel_id, actor.id, Hand(game, event_id, actor.now))
    elif hand := hands.of(db, actor.channel_id, actor.id):
        holds = _contents(db, actor, hand)
        if holds and (type(holds), holds.id) == (type(reached), reached.id):
            hands.drop(db, actor.channel_id, actor.id)


def held(db: Connection, actor: Actor) -> Held | None:
    hand = hands.of(db, actor.channel_id, actor.id)
    holds = hand and _contents(db, actor, hand)
    if hand is None or holds is None or _is_finished(actor, holds):
        return None
    idle_from = _touched_at(hand, holds)
    if actor.now >= idle_from + IDLE_SECONDS and _has_left(db, actor, hand, idle_from):
        return None
    if isinstance(holds, Game) or not holds.over:
        return holds
    # What has ended never stands in the way of the same sort of thing that is open.
    holder = events.holder(db, actor.channel_id)
    has_more_time = actor.sent_at <= (entrants.extension(db, holds.id, actor.id) or 0)
    if holder and type(holder) is type(holds) and holder.opened_at <= actor.sent_at:
        return holds if has_more_time else holder
    return holds


def last_touch(db: Connection, actor: Actor) -> float:
    hand = hands.of(db, actor.channel_id, actor.id)
    return _touched_at(hand, _contents(db, actor, hand)) if hand else 0


def _touched_at(hand: Hand, holds: Held | None) -> float:
    """A move notes its time only in its game."""
    return max(hand.touched_at, holds.touched_at if isinstance(holds, Game) else 0)


def _is_finished(actor: Actor, holds: Held) -> bool:
    if isinstance(holds, Game):
        return holds.over and not holds.ended_for_them
    return isinstance(holds, Race) and holds.winner_id == actor.id


def _contents(db: Connection, actor: Actor, hand: Hand) -> Held | None:
    """A duel stands for their game in it, so a challenge that still waits takes no guess."""
    event = events.by_id(db, hand.event_id) if hand.event_id else None
    if isinstance(event, Duel):
        return next(iter(games.of_entrant(db, event.id, actor.id)), None)
    return event if isinstance(event, Round | Race) else hand.game


def _has_left(db: Connection, actor: Actor, idle: Hand, idle_from: float) -> bool:
    student = entrants.find(db, idle.event_id, actor.id) if idle.event_id else None
    return bool(student and student.finished) or events.other_holder_since(
        db, actor.channel_id, idle_from + IDLE_SECONDS, but=idle.event_id
    )
