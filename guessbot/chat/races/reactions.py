"""A race's guesses typed in chat, where the host allows them. The answer is a reaction."""

import discord

from guessbot.chat.core.call import Call
from guessbot.engine.refusals import OutOfRange, Refusal
from guessbot.engine.span import Hint
from guessbot.service import refusals, routing
from guessbot.storage.connecting import Unavailable
from guessbot.wording.reading import Unreadable, read_number

HINT_REACTIONS = {Hint.HIGHER: "⬆️", Hint.LOWER: "⬇️", Hint.CORRECT: "🎉"}
MISS, TROUBLE = "❌", "⚠️"
REFUSAL_REACTIONS: dict[type[Refusal], str] = {
    refusals.NumberTaken: "🔁",
    refusals.TooSoon: "⏳",
    refusals.EventOver: "🏁",
    OutOfRange: "🚫",
}


async def answer(call: Call, message: discord.Message) -> None:
    try:
        number = read_number(message.content)
    except Unreadable:
        return
    async with call.bot.in_flight.turn_in(call.actor.channel_id):
        reaction = await _race_reaction(call, number)
    if reaction:
        await message.add_reaction(reaction)


async def _race_reaction(call: Call, number: int) -> str | None:
    racing = False
    try:
        # Read first, so that other chat leaves no trace, not even a receipt.
        if not (racing := await call.read(routing.is_racing)):
            return None
        shot = await call.write(routing.guess_in_chat, number)
    except Refusal as refusal:
        return REFUSAL_REACTIONS.get(type(refusal))
    except Unavailable:
        return TROUBLE if racing else None
    if shot.race.over:
        call.bot.boards.refresh(shot.race.id)
    return HINT_REACTIONS[shot.move.hint] if shot.race.hints or shot.race.over else MISS
