"""Playing a request, and showing the card of whichever game it reached."""

import re
from typing import ParamSpec

import discord

from guessbot.chat.core import actions
from guessbot.chat.core.buttons import button
from guessbot.chat.core.call import Call, Service
from guessbot.chat.core.cards import Card, overwrites
from guessbot.chat.core.refusals import refused
from guessbot.engine.refusals import Refusal
from guessbot.service.contests.races import Shot
from guessbot.service.games.routing import Outcome
from guessbot.service.games.signposts import Signposted, signposted
from guessbot.storage.records import Race
from guessbot.wording.language import Language
from guessbot.wording.layout import lines, paragraphs

P = ParamSpec("P")


async def play(
    call: Call, service: Service[P, Outcome], /, *args: P.args, **kwargs: P.kwargs
) -> Card:
    """In answer to a button, the card takes the place of that button's."""
    played = await call.write(signposted, lambda db, actor: service(db, actor, *args, **kwargs))
    return reply_to(call, played)


async def play_anew(
    call: Call, service: Service[P, Outcome], /, *args: P.args, **kwargs: P.kwargs
) -> Card:
    """The card is a new message, so that the button's own stays."""
    played = await call.write(signposted, lambda db, actor: service(db, actor, *args, **kwargs))
    return reply_to(call, played, in_place=False)


def reply_to(call: Call, played: Signposted, *, in_place: bool = True) -> Card:
    """Also have the result posted, if the move has ended a race."""
    if isinstance(played.outcome, Shot) and played.outcome.race.over:
        call.bot.boards.refresh(played.outcome.race.id)
    card = _card(call, played, in_place)
    if call.source and overwrites(card, call.source):
        card.footer = lines(*_seals_on(call.say, call.source), card.footer)
    return card


def _card(call: Call, played: Signposted, in_place: bool) -> Card:
    say, (outcome, switch_to, giveaway) = call.say, played
    if isinstance(outcome, Refusal):
        card = refused(call, outcome)
    else:
        card = call.bot.card_for(outcome, say, call.actor)
    card.in_place &= in_place
    if switch_to:
        label = say("Go to the race") if isinstance(switch_to, Race) else say("Go to the lesson")
        card.buttons = [*card.buttons, button(label, actions.Switch())]
    if giveaway:
        enter = actions.OpenEntry(giveaway.id, giveaway.span.low, giveaway.span.high)
        card.body = paragraphs(card.body, say("For the giveaway, press **Enter**."))
        card.buttons = [*card.buttons, button(say("Enter"), enter)]
    return card


def _seals_on(say: Language, source: discord.Message) -> list[str]:
    """They stay through every edit, as a seal that can vanish proves nothing."""
    footer = (
        source.embeds[0].footer.text if source.embeds else source.content.rpartition("\n-# ")[2]
    )
    seals = re.findall(r"\b[0-9a-f]{32}\b", footer or "")
    return [say("Seal {seal}", seal=seal) for seal in seals]
