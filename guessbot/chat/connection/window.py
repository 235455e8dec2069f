"""The three seconds in which an interaction must be answered, and who gets to use them.

- Only so many interactions are served at once, so that each finds a connection for its reply.
  The rest wait in order, and are shed if their time runs out.
- A move is made only with a second to spare, or once Discord has accepted a deferral.
- One that is deferred, or waits for a heavy job, gives up its place until it has a reply.
"""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

import aiohttp
import discord

from guessbot.chat.connection import clock
from guessbot.chat.connection.work import Throttle
from guessbot.engine.refusals import Refusal

log = logging.getLogger(__name__)

CONNECTIONS = 200  # A Mac allows a process 256 open files.
SERVED_AT_ONCE = 180  # The other connections are for boards.
ANSWER_WITHIN = 3
DEFER_AFTER = 2  # The deferral itself must travel.
ALREADY_ANSWERED = 40060
SOONEST_RETRY = 1  # discord.py's, after a 5xx.
NETWORK_ERRORS = (aiohttp.ClientError, OSError)
SEND_ERRORS = (discord.HTTPException, *NETWORK_ERRORS)
TOKEN_SECONDS = 15 * 60 - 5  # Edits with an expired token count towards a ban.

Edit = Callable[..., Awaitable[object]]


class Editable:
    """The replies that can still be edited, by the event that they show."""

    def __init__(self) -> None:
        self._edits: dict[int, tuple[float, Edit]] = {}  # The first to expire comes first.

    def keep(self, event_id: int, edit: Edit) -> None:
        self.forget(event_id)
        self._edits[event_id] = time.monotonic() + TOKEN_SECONDS, edit
        while self.find(oldest := next(iter(self._edits))) is None:
            self.forget(oldest)

    def find(self, event_id: int) -> Edit | None:
        until, edit = self._edits.get(event_id, (0, None))
        return edit if time.monotonic() < until else None

    def forget(self, event_id: int) -> None:
        self._edits.pop(event_id, None)


class TooLate(Refusal):
    """The player would never see the move, so it is not made."""


class Windows:
    """What all the windows share."""

    def __init__(self) -> None:
        self.places = asyncio.Semaphore(SERVED_AT_ONCE)
        self.answered: deque[int] = deque(maxlen=1000)
        self.editable = Editable()
        self._shedding = Throttle(60)
        self._twin = Throttle(3600)

    def note_shed(self) -> None:
        if self._shedding.is_due():
            log.warning(
                "Interactions were too late to answer, and made no move. "
                "The gateway was interrupted, or the bot is overloaded."
            )

    def note_answered_already(self, interaction_id: int) -> None:
        if interaction_id not in self.answered and self._twin.is_due():
            log.warning(
                "Something else answered an interaction first. Another copy of the bot seems to be "
                "running with this token: stop one, or players will get two games mixed up."
            )


class Window:
    def __init__(
        self, windows: Windows, interaction: discord.Interaction[Any], sent_at: float
    ) -> None:
        self._windows = windows
        self._interaction = interaction
        self._sent_at = sent_at
        self._has_place = False
        self._answered: bool | None = None  # None until Discord has taken an answer, or refused.
        self._timer: asyncio.TimerHandle | None = None
        self._deferral: asyncio.Task[None] | None = None

    @property
    def is_open(self) -> bool:
        """Whether a reply could still reach the player. Where the clock is in doubt, it may."""
        if self._answered is None:
            return self._age < ANSWER_WITHIN + clock.doubt()
        return self._answered

    @property
    def is_lost(self) -> bool:
        """Discord has refused the deferral, or has taken somebody else's answer."""
        return self._answered is False

    @property
    def is_deferred(self) -> bool:
        return self._deferral is not None

    @property
    def _age(self) -> float:
        return clock.now() - self._sent_at

    async def enter(self) -> bool:
        """Wait for a place. False if it is too late by then."""
        await self._take_place()
        if not self.is_open:
            self._windows.note_shed()
            return False
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER - self._age, self.defer)
        return True

    def defer(self) -> asyncio.Task[None]:
        self._deferral = self._deferral or asyncio.create_task(self._defer())
        return self._deferral

    async def before_a_move(self) -> None:
        """With little time left, only Discord can tell whether there is enough."""
        if self._answered is None and self._age >= DEFER_AFTER:
            await self.defer()

    async def before_the_reply(self) -> None:
        if self._timer:
            self._timer.cancel()
        if self._deferral:
            await self._deferral
        await self._take_place()

    def stand_aside(self) -> None:
        if self._has_place:
            self._has_place = False
            self._windows.places.release()

    def leave(self) -> None:
        if self._timer:
            self._timer.cancel()
        self.stand_aside()

    async def send(self, request: Callable[[], Awaitable[object]]) -> None:
        """discord.py retries 429 and 5xx answers, but not a connection that was reset."""
        began, retried = time.monotonic(), False
        try:
            try:
                await request()
            except NETWORK_ERRORS:
                retried = True
                await request()
        except discord.HTTPException as error:
            if error.code != ALREADY_ANSWERED:
                raise
            # After a retry, it was our own earlier attempt that got through.
            if not retried and time.monotonic() - began < SOONEST_RETRY:
                self._windows.note_answered_already(self._interaction.id)
                self._answered = False
                return
        self._answered = True
        self._windows.answered.append(self._interaction.id)

    async def _take_place(self) -> None:
        if not self._has_place:
            await self._windows.places.acquire()
            self._has_place = True

    async def _defer(self) -> None:
        await self._take_place()
        try:
            # With no message to edit, as after a command or its form, a new one is promised.
            # That one is private, as the reply may turn out to be a refusal.
            defer, is_new = self._interaction.response.defer, self._interaction.message is None
            await self.send(partial(defer, ephemeral=True, thinking=is_new))
        except SEND_ERRORS:
            self._answered = False
            self._windows.note_shed()
        finally:
            self.stand_aside()
