"""A race's guesses typed in chat, where the host allows them. The answer is a reaction.

Discord allows a channel about four reactions a second. A hint that would come late is dropped: it
would mislead by then, and the board shows the range.
"""

import asyncio
from contextlib import suppress

import discord

from guessbot.chat.connection.clock import now
from guessbot.chat.connection.pacer import Rank
from guessbot.chat.core.call import Call
from guessbot.chat.core.cards import MAX_TEXT
from guessbot.engine.refusals import Refusal
from guessbot.engine.span import Hint, OutOfRange
from guessbot.service import refusals
from guessbot.service.games import routing
from guessbot.service.games.requests import touching
from guessbot.storage.connecting import Unavailable
from guessbot.wording.reading import Unreadable
from guessbot.wording.words import read_chat_guess

SEND_WITHIN = 3  # Seconds after the guess.
HINT_REACTIONS = {Hint.HIGHER: "⬆️", Hint.LOWER: "⬇️", Hint.CORRECT: "🎉"}
MISS, TROUBLE = "❌", "⚠️"
REFUSAL_REACTIONS: dict[type[Refusal], str] = {
    refusals.NumberTaken: "🔁",
    refusals.TooSoon: "⏳",
    refusals.EventOver: "🏁",
    OutOfRange: "🚫",
}


async def answer(call: Call, message: discord.Message) -> None:
    if len(message.content) > MAX_TEXT:
        return
    try:
        number = read_chat_guess(message.content)
    except Unreadable:
        return
    async with call.bot.in_flight.turn_in(call.actor.channel_id):
        reaction = await _race_reaction(call, number)
    if reaction:
        with suppress(TimeoutError):
            await _react(call, message, reaction)


async def _react(call: Call, message: discord.Message, reaction: str) -> None:
    # The winner has a line of their own, and so goes ahead of the channel's other hints.
    line = "reactions", call.actor.channel_id, reaction == HINT_REACTIONS[Hint.CORRECT]
    async with call.bot.in_flight.turn_in(line):
        if (left := call.actor.sent_at + SEND_WITHIN - now()) > 0:
            async with asyncio.timeout(left):
                await call.bot.pacer.turn(Rank.REACTION)
            # No timeout: a request cancelled in a global 429 locks discord.py's others for good.
            await message.add_reaction(reaction)


async def _race_reaction(call: Call, number: int) -> str | None:
    racing = False
    try:
        # Read first, so that other chat leaves no trace, not even a receipt.
        if not (racing := await call.read(routing.is_racing)):
            return None
        shot = await call.write(touching(routing.guess_in_chat), number)
    except Refusal as refusal:
        return REFUSAL_REACTIONS.get(type(refusal))
    except Unavailable:
        return TROUBLE if racing else None
    if shot.race.over:
        call.bot.boards.refresh(shot.race.id)
    return HINT_REACTIONS[shot.move.hint] if shot.race.hints or shot.race.over else MISS
