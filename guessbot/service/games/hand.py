"""The game in a player's hand: the one that they last opened, started, joined or moved in here.

It is one stored fact for each player and channel. A game that they finish leaves the hand empty.
One that was ended for them stays until they have been told, or their next guess would land in
another game.
"""

from sqlalchemy import Connection

from guessbot.service.actor import Actor
from guessbot.storage import entrants, events, hands
from guessbot.storage.hands import Hand
from guessbot.storage.records import Game, Race, Round

IDLE_SECONDS = 15 * 60  # Beside a race or lesson, another game leaves the hand after so long.

Held = Game | Round | Race


def take(db: Connection, actor: Actor, taken: Held) -> None:
    game, event_id = (taken, None) if isinstance(taken, Game) else (None, taken.id)
    if not (game and game.in_hand):
        hands.take(db, actor.channel_id, actor.id, Hand(game, event_id, actor.now))


def empty(db: Connection, actor: Actor) -> None:
    hands.drop(db, actor.channel_id, actor.id)


def let_go(db: Connection, actor: Actor, ended: Held) -> None:
    """Empty their hand if this is what it holds, so that they are told of its end only once."""
    if hand := hands.of(db, actor.channel_id, actor.id):
        game_id = hand.game.id if hand.game else None
        if ended.id == (game_id if isinstance(ended, Game) else hand.event_id):
            empty(db, actor)


def held(db: Connection, actor: Actor) -> Held | None:
    hand = hands.of(db, actor.channel_id, actor.id)
    if hand is None:
        return None
    if actor.now >= hand.touched_at + IDLE_SECONDS and _has_left(db, actor, hand):
        return None
    if game := hand.game:
        return game if game.ended_for_them or not game.over else None
    event = events.by_id(db, hand.event_id) if hand.event_id else None
    return event if isinstance(event, Round | Race) else None


def _has_left(db: Connection, actor: Actor, idle: Hand) -> bool:
    holder = events.holder(db, actor.channel_id)
    student = entrants.find(db, idle.event_id, actor.id) if idle.event_id else None
    return bool((holder and holder.id != idle.event_id) or (student and student.finished))


def drop_idle(db: Connection, holder: Round | Race, now: float) -> None:
    """At the end of a race or lesson. What left a hand beside it does not come back."""
    hands.drop_idle(db, holder.channel_id, now - IDLE_SECONDS, but_event=holder.id)
