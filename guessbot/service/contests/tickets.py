"""What races and giveaways share: a prize, a sealed secret, and a list of guesses."""

from dataclasses import replace

from sqlalchemy import Connection

from guessbot.engine.contests import Ticket
from guessbot.engine.refusals import Refused
from guessbot.service import refusals
from guessbot.service.actor import Actor
from guessbot.service.events import lifecycle
from guessbot.storage import entrants, guesses
from guessbot.storage.records import Entrant, Giveaway, Race


def take_number(
    db: Connection, actor: Actor, event: Race | Giveaway, known: Entrant | None, number: int
) -> None:
    event.span.require(number)
    if isinstance(event, Race) and guesses.was_tried(db, event.id, number):
        raise refusals.number_taken(number)
    player = known or actor.entering(event.id)
    entrants.save(db, replace(player, name=actor.name, guessed_at=actor.sent_at))
    guesses.add(db, event.id, Ticket(event.guesses + 1, number, actor.id))


def revealed(db: Connection, actor: Actor, event_id: int) -> Race | Giveaway:
    event = lifecycle.here(db, actor, event_id)
    if not isinstance(event, Race | Giveaway):
        raise refusals.erased()
    if event.ending is None:
        raise Refused("The proof comes with the result.")
    return event
