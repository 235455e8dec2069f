"""Remembering the buttons on screen in the bot's own DM, where typed words stand for them."""

from guessbot.chat.connection.work import failure_logged
from guessbot.chat.core import actions
from guessbot.chat.core.buttons import Action
from guessbot.chat.core.call import Call
from guessbot.chat.core.cards import Card
from guessbot.service import last_cards


async def remember(call: Call, card: Card) -> None:
    buttons = {each.label: each.custom_id for each in card.buttons}
    match sorted(buttons.values(), key=_is_way_out):
        case [yes, no] if _is_way_out(no):
            buttons |= {"yes": yes, "no": no, "Cancel": no}
        case [yes, *_] if not card.title and _is(yes, actions.Start):
            buttons |= {"yes": yes, "y": yes}  # It only offers a game, so one key is enough.

    def lapses(label: str, custom_id: str) -> bool:
        """A yes is for the very last card. A question outlasts a typo, and a run other cards."""
        if _is(custom_id, actions.OpenLine):
            is_a_run = any(_is(each, actions.RunProgram) for each in buttons.values())
            return is_a_run or (card.in_place and not card.title)  # Or they have cancelled.
        is_passing = label in ("no", "Cancel") or _is(custom_id, actions.Cancel, actions.Delete)
        return label in ("yes", "y") or (is_passing and bool(card.title or card.in_place))

    with failure_logged("A card could not be remembered"):
        await call.bot.database.write(
            lambda db: last_cards.remember(db, call.actor, buttons, lapses)
        )


def _is_way_out(custom_id: str) -> bool:
    return _is(custom_id, actions.GoOn, actions.Cancel)


def _is(custom_id: str, *kinds: type[Action]) -> bool:
    return custom_id.partition(":")[0] in (kind.name for kind in kinds)
