"""The option that names a round."""

import re
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime

from discord import app_commands

from guessbot.chat.classes import round_cards, student_cards
from guessbot.chat.core import options
from guessbot.chat.core.buttons import Action
from guessbot.chat.core.call import Call, Interaction, InteractionCall
from guessbot.chat.core.delivery import Reply
from guessbot.chat.core.guards import check_offered
from guessbot.engine.refusals import Refusal
from guessbot.service import refusals
from guessbot.service.classes import rounds
from guessbot.service.classes.rounds import UNNAMED, Named, WhichRound
from guessbot.storage.connecting import Unavailable
from guessbot.storage.records import Round
from guessbot.wording.language import Language

MAX_CHOICES = 25


def read_round(typed: str | None) -> Named:
    if not typed:
        return UNNAMED
    # Discord sends a suggestion's label, and not its value, if the text was touched afterwards.
    if named := re.fullmatch(r"#?([1-9][0-9]{0,17})( ·.*)?", typed.strip()):
        return Named(int(named[1]))
    raise refusals.no_round()


async def or_which(call: Call, work: Awaitable[Reply], action: Callable[[int], Action]) -> Reply:
    """The reply, or a button for each round that could be meant."""
    try:
        return await work
    except WhichRound as asked:
        return round_cards.which_round(call.say, asked, action)


async def suggest_rounds(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    call = InteractionCall(interaction)
    try:
        await check_offered(call, "class")
        past = await call.peek(rounds.past)
    except (Refusal, Unavailable):
        return []
    labels = {str(round.number): _label(call.say, round) for round in past}
    fitting = {number: label for number, label in labels.items() if typed in label}
    return options.choices(fitting)[:MAX_CHOICES]


def _label(say: Language, round: Round) -> str:
    day = datetime.fromtimestamp(round.starts_at, UTC)
    sort = student_cards.round_heading(say, round, numbered=False)
    return f"#{round.number} · {day:%Y-%m-%d %H:%M} UTC · {sort}"[:100]
