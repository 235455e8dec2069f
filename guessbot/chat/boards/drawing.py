"""Posting each event's message, and keeping it true.

It is an ordinary channel message, since an interaction's reply freezes after 15 minutes.
"""

import asyncio
import logging
import time
from hashlib import sha256

import aiohttp
import discord

from guessbot.chat import outcomes
from guessbot.chat.connection.clock import now
from guessbot.chat.connection.pacer import Pacer, Rank
from guessbot.chat.connection.window import SEND_ERRORS
from guessbot.chat.connection.work import InFlight, failure_logged
from guessbot.chat.core import cards
from guessbot.chat.core.cards import Card
from guessbot.chat.core.delivery import describe_failure
from guessbot.chat.core.permissions import ARCHIVED, NO_ACCESS, cannot_post
from guessbot.service.classes.results import Results
from guessbot.service.contests import giveaways
from guessbot.service.contests.giveaways import Line
from guessbot.service.events import boards, jobs
from guessbot.service.events.jobs import Failure
from guessbot.storage.connecting import Unavailable
from guessbot.storage.database import Database
from guessbot.storage.posting import Job
from guessbot.storage.records import Event, Giveaway
from guessbot.wording.language import language

log = logging.getLogger(__name__)

UNKNOWN_CHANNEL, UNKNOWN_MEMBER, UNKNOWN_MESSAGE, UNKNOWN_USER = 10003, 10007, 10008, 10013
REST = 15  # Between two checks of a channel, as each costs a request that changes nothing.


class DeletionCheck:
    """Discord tells of a deleted board only to a bot that takes all of a server's chat.

    So a command makes its channel's boards due, and editing one that is gone posts it again.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        self.channels: set[int] = set()  # Those with a command since their last check.
        self._resting: dict[int, float] = {}

    async def check(self) -> None:
        moment = time.monotonic()
        self._resting = {each: until for each, until in self._resting.items() if until > moment}
        due = self.channels - self._resting.keys()
        self.channels -= due
        if due and (unchanged := await self._database.read(lambda db: jobs.at_rest(db, due))):
            self._resting |= {event.channel_id: moment + REST for event in unchanged}
            ids = [event.id for event in unchanged]
            await self._database.write(lambda db: jobs.redraw(db, ids, now()))


class Boards:
    def __init__(
        self, client: discord.Client, database: Database, in_flight: InFlight, pacer: Pacer
    ) -> None:
        self._client = client
        self._database = database
        self._in_flight = in_flight
        self._pacer = pacer
        self._jobs: dict[tuple[Job, int], asyncio.Task[None]] = {}
        self._stopped = False
        self.up_since = 0.0
        self.deletion_check = DeletionCheck(database)

    async def open(self, event: Event, before: Event | None = None) -> None:
        self.deletion_check.channels.discard(event.channel_id)  # The new board needs no check.
        await self._pacer.turn(Rank.RESULT)  # Its starter is waiting.
        with self._in_flight.track((Job.POST, event.id)) as is_first:
            try:
                if is_first:
                    await self._post(event)
            except Unavailable as error:  # The event is stored, so the timer will catch up.
                log.warning("The database is unavailable: %s", error)
            except SEND_ERRORS as error:
                log.warning("A board was not posted: %s", describe_failure(error))
                if await self._database.write(lambda db: jobs.cancel(db, event, before)):
                    raise cannot_post(getattr(error, "code", None)) from error

    def refresh(self, event_id: int) -> None:
        for job in Job:
            self.start(job, event_id)

    def start(self, job: Job, event_id: int, rank: Rank | None = None) -> None:
        """A job keeps its place in the pacer's line, however often its event changes."""
        if (job, event_id) not in self._jobs:
            usual = Rank.RESULT if job is Job.POST else Rank.BOARD
            work = self._do_in_turn(job, event_id, usual if rank is None else rank)
            self._jobs[job, event_id] = asyncio.create_task(work)

    def stop(self) -> None:
        """What is still in line stays due, for the next start."""
        self._stopped = True

    async def notice_deleted(self, channel_id: int, message_ids: set[int]) -> None:
        with failure_logged("A deleted message could not be checked"):
            lost = await self._database.read(lambda db: jobs.showing(db, channel_id, message_ids))
            if lost:
                await self._database.write(lambda db: jobs.redraw(db, lost, now()))

    async def _do_in_turn(self, job: Job, event_id: int, rank: Rank) -> None:
        try:
            await self._pacer.turn(rank)
            if not self._stopped:
                with (
                    self._in_flight.track((job, event_id)) as is_first,
                    failure_logged("A board could not be drawn"),
                ):
                    if is_first:
                        await self._do_if_due(job, event_id)
        finally:
            del self._jobs[job, event_id]

    async def _do_if_due(self, job: Job, event_id: int) -> None:
        write = self._database.write
        event = await write(lambda db: jobs.claim(db, job, event_id, now(), self.up_since))
        if event is None:
            return
        try:
            if job is Job.EDIT:
                await self._edit(event)
            elif isinstance(event, Giveaway) and event.awaits_draw:
                line = await self.next_in_line(event)
                await write(lambda db: giveaways.decide(db, event_id, line, now()))
                await self._do_if_due(job, event_id)
            else:
                await self._post(event)
        except SEND_ERRORS as error:
            log.warning("A board was not drawn: %s", describe_failure(error))
            failure = _failure(error)
            await write(lambda db: jobs.failed(db, job, event, now(), failure))

    async def _post(self, event: Event) -> None:
        card = await self._card(event, Job.POST)
        # Discord drops a repeated nonce, so a crash just after posting does not post twice.
        after = event.posting.message_id or event.posting.drawn_at
        what = event.channel_id, event.id, event.opened_at, event.ended_at, after
        nonce = sha256(repr(what).encode()).hexdigest()[:25]
        channel = self._client.get_partial_messageable(event.channel_id)
        message = await channel.send(**cards.contents(card), nonce=nonce)
        await self._database.write(lambda db: jobs.posted(db, event, message.id, now()))
        if event.posting.message_id:
            self.start(Job.EDIT, event.id)

    async def _edit(self, event: Event) -> None:
        channel, deleted = self._client.get_partial_messageable(event.channel_id), []
        for message_id in event.posting.stale_ids:
            if message_id == event.posting.message_id:
                card = await self._card(event, Job.EDIT)
            else:
                code = await self._database.read(lambda db: boards.language_of(db, event))
                card = outcomes.closed(language(code), event)
            try:
                await channel.get_partial_message(message_id).edit(**cards.contents(card))
            except discord.NotFound as error:
                if error.code != UNKNOWN_MESSAGE:
                    raise
                deleted.append(message_id)
        is_gone = event.posting.message_id in deleted
        await self._database.write(lambda db: jobs.edited(db, event, now(), was_deleted=is_gone))
        if is_gone:
            self.start(Job.POST, event.id)

    async def _card(self, event: Event, job: Job) -> Card:
        shown, code = await self._database.read(
            lambda db: (boards.shown(db, event, job), boards.language_of(db, event))
        )
        if not isinstance(shown, Results):
            return outcomes.message_for(language(code), shown)
        await self._database.write(lambda db: jobs.note_places(db, shown))
        return await asyncio.to_thread(outcomes.message_for, language(code), shown)

    async def next_in_line(self, giveaway: Giveaway) -> Line:
        left: list[int] = []
        while some := await self._database.read(lambda db: giveaways.in_line(db, giveaway, left)):
            for who in some:
                await self._pacer.turn(Rank.RESULT)
                if await self._is_member(giveaway.guild_id, who.player_id):
                    return Line(who, left)
                left.append(who.player_id)
        return Line(None, left)

    async def _is_member(self, guild_id: int, player_id: int) -> bool:
        """Without the members intent, that is a request each. Any other error proves nothing."""
        try:
            await self._client.http.get_member(guild_id, player_id)
        except discord.NotFound as error:
            if error.code not in (UNKNOWN_MEMBER, UNKNOWN_USER):
                raise
            return False
        return True


def _failure(error: Exception) -> Failure:
    if not isinstance(error, discord.HTTPException):
        never_sent = isinstance(error, aiohttp.ClientConnectorError)
        return Failure.PASSING if never_sent else Failure.UNANSWERED
    if error.status >= 429:
        return Failure.PASSING
    by_code = {
        UNKNOWN_CHANNEL: Failure.GONE,
        NO_ACCESS: Failure.SHUT_OUT,
        ARCHIVED: Failure.ARCHIVED,
    }
    return by_code.get(error.code, Failure.REFUSED)
