"""Keeping the boards of rounds and races up to date, and posting their results.

A board is an ordinary channel message, since an interaction's reply freezes after 15 minutes.
"""

import asyncio
import logging
from hashlib import sha256
from typing import TYPE_CHECKING

import discord

from guessbot.chat import cards, race_cards, round_cards
from guessbot.chat.background import failure_logged
from guessbot.chat.calls import InteractionCall, now
from guessbot.chat.cards import Card
from guessbot.chat.refusals import CannotPost, MissingPermissions
from guessbot.chat.responding import SEND_ERRORS, describe_failure
from guessbot.service import boards, events
from guessbot.service.boards import Board
from guessbot.storage.connecting import Unavailable
from guessbot.storage.records import Event, Race, Round
from guessbot.wording.language import language

if TYPE_CHECKING:
    from guessbot.chat.client import GuessBot

log = logging.getLogger(__name__)

UNKNOWN_MESSAGE = 10008
RETRY_SOON = 4
RETRY_LATER = 300  # Too many refused requests get the host's address banned.


def check_can_post(call: InteractionCall) -> None:
    events.guild_of(call.actor)
    in_thread = isinstance(call.interaction.channel, discord.Thread)
    needed = (
        "view_channel",
        "send_messages_in_threads" if in_thread else "send_messages",
        "embed_links",
    )
    if missing := [name for name in needed if not getattr(call.interaction.app_permissions, name)]:
        raise MissingPermissions(missing)


class Boards:
    def __init__(self, bot: "GuessBot") -> None:
        self._bot = bot
        self._database = bot.database
        self._tasks: set[asyncio.Task[None]] = set()

    async def open(self, event: Event) -> None:
        """Post a new event's board. If Discord won't have it, the event is taken back."""
        with self._bot.in_flight.track(("board", event.id)) as is_first:
            try:
                if is_first:
                    await self._draw(event.id)
            except Unavailable as error:  # The event is stored, so the timer will catch up.
                log.warning("The database is unavailable: %s", error)
            except SEND_ERRORS as error:
                log.warning("A board was not posted: %s", describe_failure(error))
                if await self._database.write(lambda db: boards.cancel(db, event)):
                    raise CannotPost from error

    def refresh(self, event_id: int) -> None:
        """Bring a board up to date in the background, so that no player waits for it."""
        task = asyncio.create_task(self._refresh(event_id))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def notice_deleted(self, channel_id: int, message_ids: set[int]) -> None:
        with failure_logged("A deleted message could not be checked"):
            event = await self._database.read(
                lambda db: boards.showing(db, channel_id, message_ids)
            )
            if event:
                await self._database.write(lambda db: boards.lost(db, event, now()))

    async def _refresh(self, event_id: int) -> None:
        with (
            self._bot.in_flight.track(("board", event_id)) as is_first,
            failure_logged("A board could not be drawn"),
        ):
            if is_first and await self._database.write(
                lambda db: boards.claim(db, event_id, now())
            ):
                await self._draw_or_postpone(event_id)

    async def _draw_or_postpone(self, event_id: int) -> None:
        try:
            await self._draw(event_id)
        except SEND_ERRORS as error:
            log.warning("A board was not drawn: %s", describe_failure(error))
            refused = isinstance(error, discord.HTTPException) and error.status < 429
            wait = RETRY_LATER if refused else RETRY_SOON
            await self._database.write(lambda db: boards.postpone(db, event_id, now(), wait))

    async def _draw(self, event_id: int) -> None:
        board = await self._database.read(lambda db: boards.look(db, event_id))
        if board is None:
            return
        event = board.event
        if event.result_due:
            result = await asyncio.to_thread(_result_card, board)
            await self._post(event, result, f"result {event.ended_at}")
            await self._database.write(lambda db: boards.announced(db, board, now()))
        if now() >= boards.next_edit(event):
            board_id = await self._edit_or_post(event, _board_card(board))
            await self._database.write(lambda db: boards.drawn(db, event, board_id, now()))

    async def _edit_or_post(self, event: Event, card: Card) -> int | None:
        if event.board_id:
            message = self._bot.get_partial_messageable(event.channel_id).get_partial_message(
                event.board_id
            )
            try:
                await message.edit(**cards.contents(card))
                return event.board_id
            except discord.NotFound as error:
                if error.code != UNKNOWN_MESSAGE:
                    raise
        if event.over:
            return None
        return await self._post(event, card, f"board {event.board_id} {event.deadline}")

    async def _post(self, event: Event, card: Card, what: str) -> int:
        # Discord drops a repeated nonce, so a crash just after posting does not post twice.
        nonce = sha256(f"{event.channel_id} {event.id} {what}".encode()).hexdigest()[:25]
        channel = self._bot.get_partial_messageable(event.channel_id)
        return (await channel.send(**cards.contents(card), nonce=nonce)).id


def _board_card(board: Board) -> Card:
    say, event = language(board.language), board.event
    if isinstance(event, Race):
        return race_cards.board(say, event, board)
    assert isinstance(event, Round)
    return round_cards.board(say, event, board)


def _result_card(board: Board) -> Card:
    say = language(board.language)
    if isinstance(board.event, Race):
        return race_cards.result(say, board.event)
    assert board.results
    return round_cards.result(say, board.results)
