"""Playing a request, and showing the card of whichever game it reached."""

from collections.abc import Callable
from typing import ParamSpec, TypeVar

from guessbot.chat.core import actions
from guessbot.chat.core.buttons import button
from guessbot.chat.core.call import Call, InteractionCall
from guessbot.chat.core.cards import Card, notice
from guessbot.chat.core.refusals import refused
from guessbot.engine.refusals import Refusal
from guessbot.service.contests.races import RaceTurn
from guessbot.service.games import requests
from guessbot.service.games.requests import Played, Service
from guessbot.service.games.routing import Outcome
from guessbot.service.games.turns import Turn, Why
from guessbot.storage.records import Race
from guessbot.wording.layout import paragraphs

P = ParamSpec("P")
T = TypeVar("T")


async def play(
    call: Call, service: Service[P, Outcome], /, *args: P.args, **kwargs: P.kwargs
) -> Card:
    """In answer to a button, the card takes the place of that button's."""
    played = await call.write(requests.play, lambda db, actor: service(db, actor, *args, **kwargs))
    return reply_to(call, played)


async def play_anew(
    call: Call, service: Service[P, Outcome], /, *args: P.args, **kwargs: P.kwargs
) -> Card:
    """The card is a new message, so that the button's own stays."""
    played = await call.write(requests.play, lambda db, actor: service(db, actor, *args, **kwargs))
    return reply_to(call, played, in_place=False)


def read_box(call: InteractionCall, read: Callable[[str], T]) -> T | Refusal:
    """A form's number, or why it cannot be read, which goes to its game all the same."""
    try:
        return read(call.field("number"))
    except Refusal as refusal:
        return refusal


def reply_to(call: Call, played: Played, *, in_place: bool = True) -> Card:
    """Also have the result posted, if the move has ended a race."""
    if isinstance(played.outcome, RaceTurn) and played.outcome.race.over:
        call.bot.boards.refresh(played.outcome.race.id)
    say, (outcome, switch_to, giveaway) = call.say, played
    if isinstance(outcome, Refusal):
        card = refused(call, outcome)
    else:
        card = call.bot.card_for(outcome, say, call.actor)
    card.in_place &= in_place
    if isinstance(outcome, Turn) and call.in_server:
        # A channel sees a game's start and its end. Its own card may be kept up to date too.
        is_news = outcome.why is Why.DEALT or (outcome.why is Why.MOVED and outcome.game.over)
        is_its_card = card.in_place and call.source and not call.source.flags.ephemeral
        card.private |= not (is_news or is_its_card)
        if card.in_place:
            card.pressed = lambda say: notice(say("See further down"), in_place=True)
    if switch_to:
        label = say("Go to the race") if isinstance(switch_to, Race) else say("Go to the lesson")
        card.buttons = [*card.buttons, button(label, actions.Switch())]
    if giveaway:
        enter = actions.OpenEntry(giveaway.id, giveaway.span.low, giveaway.span.high)
        card.body = paragraphs(card.body, say("For the giveaway, press **Enter**."))
        card.buttons = [*card.buttons, button(say("Enter"), enter)]
    return card
