"""/daily, and its buttons."""

from discord import app_commands

from guessbot.chat.core import actions, options
from guessbot.chat.core.call import Call, InteractionCall
from guessbot.chat.core.cards import Card
from guessbot.chat.core.dispatch import dispatched
from guessbot.chat.core.router import on
from guessbot.chat.daily import cards
from guessbot.chat.games.showing import play, play_anew
from guessbot.service.daily import open_today
from guessbot.service.games import playing
from guessbot.wording.language import _


@app_commands.command(description=_("Today's puzzle: one attempt, with a new twist every day"))
@dispatched
async def daily(call: InteractionCall) -> Card:
    return await play(call, open_today)


@on(actions.Daily)
async def press_daily(call: Call, _press: actions.Daily) -> Card:
    return await play_anew(call, open_today)


@on(actions.Share)
async def share(call: Call, press: actions.Share) -> Card:
    return cards.shared(call.say, call.actor.name, await call.read(playing.reviewable, press.game))


COMMANDS: options.Commands = (daily,)
