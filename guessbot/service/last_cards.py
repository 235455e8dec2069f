"""What a player may type in their DM with the bot, in place of pressing a button."""

from sqlalchemy import Connection

from guessbot.service.actor import Actor
from guessbot.storage import languages, last_cards
from guessbot.storage.connecting import lock


def recall(db: Connection, actor: Actor) -> tuple[str | None, dict[str, str]]:
    """Their language, which a typed message does not say, and their last card's buttons."""
    return languages.last(db, actor.id), last_cards.buttons(db, actor.id)


def remember(db: Connection, actor: Actor, buttons: dict[str, str]) -> None:
    """A reply without buttons leaves those before it in force, unless they answer a question."""
    lock(db, actor.channel_id, actor.id)
    if buttons or "yes" in last_cards.buttons(db, actor.id):
        last_cards.keep(db, actor.id, buttons, actor.now)
    if buttons and actor.language:
        languages.remember(db, actor.id, actor.language, actor.now)
