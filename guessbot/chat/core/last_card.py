"""Remembering the last card in the bot's own DM, where typed words stand for its buttons."""

from guessbot.chat.connection.work import failure_logged
from guessbot.chat.core import actions
from guessbot.chat.core.call import Call
from guessbot.chat.core.cards import Card
from guessbot.service import last_cards


async def remember(call: Call, card: Card) -> None:
    buttons = {each.label: each.custom_id for each in card.buttons}
    is_aside = not (card.title and buttons)
    match sorted(buttons.values(), key=_is_way_out):
        case [yes, no] if _is_way_out(no):
            buttons |= {"yes": yes, "no": no}
        case [yes, *_] if is_aside and yes.startswith(f"{actions.Start.name}:"):
            buttons |= {"yes": yes, "y": yes}  # It only offers a game, so one key is enough.
    with failure_logged("A card could not be remembered"):
        await call.bot.database.write(
            lambda db: last_cards.remember(db, call.actor, buttons, is_aside=is_aside)
        )


def _is_way_out(custom_id: str) -> bool:
    return custom_id.partition(":")[0] in (actions.GoOn.name, actions.Cancel.name)
