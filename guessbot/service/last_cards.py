"""What a player may type in their DM with the bot, in place of pressing a button."""

from sqlalchemy import Connection

from guessbot.service.actor import Actor
from guessbot.storage import languages, last_cards
from guessbot.storage.connecting import lock


def recall(db: Connection, actor: Actor) -> tuple[str | None, dict[str, str]]:
    """Their language, which a typed message does not say, and their last card's buttons."""
    return languages.last(db, actor.id), last_cards.buttons(db, actor.id)


def remember(db: Connection, actor: Actor, buttons: dict[str, str], *, is_aside: bool) -> None:
    """An aside leaves the buttons before it in force, but no question stays open behind it."""
    lock(db, actor.channel_id, actor.id)
    before = last_cards.buttons(db, actor.id) if is_aside else {}
    before = {label: action for label, action in before.items() if label not in ("yes", "y")}
    last_cards.keep(db, actor.id, buttons if "no" in before else before | buttons, actor.now)
    if buttons and actor.language:
        languages.remember(db, actor.id, actor.language, actor.now)
