"""/daily, and its buttons."""

from discord import app_commands

from guessbot.chat.core import actions, delivery
from guessbot.chat.core.call import Call, InteractionCall
from guessbot.chat.core.cards import Card
from guessbot.chat.core.delivery import Reply
from guessbot.chat.core.dispatch import dispatched, on
from guessbot.chat.core.permissions import can_be_seen
from guessbot.chat.daily import cards
from guessbot.chat.games.showing import play, play_anew
from guessbot.service.daily import claim_share, give_share_back, open_today
from guessbot.service.games import playing
from guessbot.wording.language import _


@app_commands.command(description=_("Today's puzzle: one game a day, each with a new twist"))
@dispatched
async def daily(call: InteractionCall) -> Card:
    return await play(call, open_today)


@on(actions.Daily)
async def press_daily(call: Call, _press: actions.Daily) -> Card:
    return await play_anew(call, open_today)


@on(actions.Tip)
async def daily_tip(call: Call, press: actions.Tip) -> Card:
    return cards.tip(call.say, press.day)


@on(actions.Share)
async def share(call: Call, press: actions.Share) -> Reply:
    """It posts once. What nobody else gets to see does not count."""
    game = await call.read(playing.reviewable, press.game)
    card = cards.shared(call.say, call.actor.name, game)
    if not (isinstance(call, InteractionCall) and can_be_seen(call)):
        return card
    await call.write(claim_share, game)
    return await delivery.share(call, card, lambda db: give_share_back(db, game))
