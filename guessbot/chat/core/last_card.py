"""Remembering the last card in the bot's own DM, where typed words stand for its buttons."""

from guessbot.chat.connection.background import failure_logged
from guessbot.chat.core import actions
from guessbot.chat.core.call import Call
from guessbot.chat.core.cards import Card
from guessbot.service import last_cards

_WAYS_OUT = (actions.GoOn.name, actions.Cancel.name)


async def remember(call: Call, card: Card) -> None:
    buttons = {each.label: each.custom_id for each in card.buttons}
    ids = list(buttons.values())
    match sorted(ids, key=lambda each: each.partition(":")[0] in _WAYS_OUT):
        case [yes, no] if no.partition(":")[0] in _WAYS_OUT:
            buttons |= {"yes": yes, "no": no}
        case [yes, *_] if not card.title and yes.startswith(f"{actions.Start.name}:"):
            buttons["yes"] = yes  # It offers a game.
    with failure_logged("A card could not be remembered"):
        await call.bot.database.write(lambda db: last_cards.remember(db, call.actor, buttons))
