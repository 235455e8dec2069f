"""What a player may type in their DM with the bot, in place of pressing a button."""

from collections.abc import Callable

from sqlalchemy import Connection

from guessbot.service.actor import Actor
from guessbot.storage import dms
from guessbot.storage.connecting import lock

MOST_LABELS = 25


def recall(db: Connection, actor: Actor) -> tuple[str | None, dict[str, str]]:
    """Their language, which a typed message does not say, and their last card's buttons."""
    return dms.language(db, actor.id), dms.buttons(db, actor.id)


def remember(
    db: Connection, actor: Actor, buttons: dict[str, str], lapses: Callable[[str, str], bool]
) -> None:
    """The newest come first, and take the place of older ones with the same label."""
    lock(db, actor.channel_id, actor.id)
    before = dms.buttons(db, actor.id).items()
    older = [each for each in before if each[0] not in buttons and not lapses(*each)]
    dms.keep_buttons(db, actor.id, dict([*buttons.items(), *older][:MOST_LABELS]), actor.now)
    if buttons and actor.language:
        dms.keep_language(db, actor.id, actor.language, actor.now)
