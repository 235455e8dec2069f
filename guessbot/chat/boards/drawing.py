"""Keeping events' boards up to date, and posting their results.

A board is an ordinary channel message, since an interaction's reply freezes after 15 minutes.
"""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from hashlib import sha256

import aiohttp
import discord

from guessbot.chat.boards import cards as event_cards
from guessbot.chat.boards.deletions import DeletionCheck
from guessbot.chat.connection.background import failure_logged
from guessbot.chat.connection.clock import now
from guessbot.chat.connection.in_flight import InFlight
from guessbot.chat.connection.pacer import Pacer, Rank
from guessbot.chat.connection.window import SEND_ERRORS
from guessbot.chat.core import cards
from guessbot.chat.core.cards import Card
from guessbot.chat.core.delivery import describe_failure
from guessbot.chat.core.refusals import ARCHIVED, NO_ACCESS, CannotPost
from guessbot.service.classes.results import Results
from guessbot.service.contests import giveaways
from guessbot.service.contests.giveaways import Draw, Line
from guessbot.service.events import boards, jobs
from guessbot.service.events.boards import Announcement, Board
from guessbot.service.events.jobs import Failure
from guessbot.storage.connecting import Unavailable
from guessbot.storage.database import Database
from guessbot.storage.posting import Job
from guessbot.storage.records import Event, Giveaway, Race, Round

log = logging.getLogger(__name__)

UNKNOWN_CHANNEL, UNKNOWN_MEMBER, UNKNOWN_MESSAGE, UNKNOWN_USER = 10003, 10007, 10008, 10013
RANKS = {Job.RESULT: Rank.RESULT, Job.BOARD: Rank.BOARD}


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
        with self._in_flight.track((Job.BOARD, event.id)) as is_first:
            try:
                if is_first and (
                    board := await self._database.read(lambda db: jobs.first_board(db, event.id))
                ):
                    await self._draw(board)
            except Unavailable as error:  # The event is stored, so the timer will catch up.
                log.warning("The database is unavailable: %s", error)
            except SEND_ERRORS as error:
                log.warning("A board was not posted: %s", describe_failure(error))
                if await self._database.write(lambda db: jobs.cancel(db, event, before)):
                    raise CannotPost(getattr(error, "code", None)) from error

    def refresh(self, event_id: int) -> None:
        for job in Job:
            self.start(job, event_id)

    def start(self, job: Job, event_id: int, rank: Rank | None = None) -> None:
        """A job keeps its place in the pacer's line, however often its event changes."""
        if (job, event_id) not in self._jobs:
            work = self._do_in_turn(job, event_id, RANKS[job] if rank is None else rank)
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
                await self._do_if_due(job, event_id)
        finally:
            del self._jobs[job, event_id]

    async def _do_if_due(self, job: Job, event_id: int) -> None:
        with (
            self._in_flight.track((job, event_id)) as is_first,
            failure_logged("A board could not be drawn"),
        ):
            if is_first:
                await (self._post_result if job is Job.RESULT else self._redraw)(event_id)
        if job is Job.RESULT:
            self._database.scrub_later()  # An event's last job erases those who waited for it.

    @asynccontextmanager
    async def _put_off_on_failure(self, job: Job, event: Event) -> AsyncIterator[None]:
        try:
            yield
        except SEND_ERRORS as error:
            log.warning("A board was not drawn: %s", describe_failure(error))
            failure = _failure(error)
            await self._database.write(lambda db: jobs.failed(db, job, event, now(), failure))

    async def _post_result(self, event_id: int) -> None:
        claimed = await self._database.write(
            lambda db: jobs.claim_result(db, event_id, now(), self.up_since)
        )
        if claimed is None:
            return
        due = claimed if isinstance(claimed, Announcement) else await self._summed_up(claimed)
        async with self._put_off_on_failure(Job.RESULT, due.event):
            if isinstance(due.outcome, Draw) and due.outcome.giveaway.awaits_draw:
                await self._find_winner(due.outcome)
            else:
                await self._announce(due)

    async def _find_winner(self, draw: Draw) -> None:
        giveaway = draw.giveaway
        line = await self.next_in_line(giveaway)
        await self._database.write(lambda db: giveaways.decide(db, giveaway.id, line, now()))
        if not self._stopped:
            await self._post_result(giveaway.id)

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

    async def _summed_up(self, event: Event) -> Announcement:
        due = await self._database.read(lambda db: boards.announcement(db, event))
        if isinstance(outcome := due.outcome, Results):
            await self._database.write(lambda db: jobs.note_places(db, outcome))
        return due

    async def _announce(self, due: Announcement) -> None:
        event, card = due.event, await asyncio.to_thread(event_cards.result, due)
        result_id = await self._post(event, card, f"result {event.ended_at}")
        await self._database.write(lambda db: jobs.announced(db, due, result_id))

    async def _redraw(self, event_id: int) -> None:
        if board := await self._database.write(lambda db: jobs.claim_board(db, event_id, now())):
            async with self._put_off_on_failure(Job.BOARD, board.event):
                await self._draw(board)

    async def _draw(self, board: Board) -> None:
        event, board_id = board.event, board.event.posting.board_id
        if isinstance(event, Round) and event.posting.result_is_on_board:
            card = await asyncio.to_thread(event_cards.result, await self._summed_up(event))
        else:
            card = event_cards.board(board)
        if old_board_id := event.posting.old_board_id:
            self._pacer.spend()  # A turn pays for one request.
            await self._edit(event, old_board_id, event_cards.superseded(board))
        if not (board_id and await self._edit(event, board_id, card)):
            what = f"board {board_id} {event.deadline}"
            board_id = await self._post(event, card, what) if _is_missed(event) else None
        await self._correct_results(board)
        await self._database.write(lambda db: jobs.drawn(db, event, board_id, now()))
        if event.over:
            self._database.scrub_later()

    async def _correct_results(self, board: Board) -> None:
        event, posting = board.event, board.event.posting
        if posting.old_result_id:
            self._pacer.spend()
            await self._edit(event, posting.old_result_id, event_cards.overruled(board))
        if board.amends_result and posting.result_id and not posting.result_is_on_board:
            card = await asyncio.to_thread(event_cards.result, await self._summed_up(event))
            self._pacer.spend()
            await self._edit(event, posting.result_id, card)

    async def _edit(self, event: Event, message_id: int, card: Card) -> bool:
        """False if the message has been deleted."""
        channel = self._client.get_partial_messageable(event.channel_id)
        try:
            await channel.get_partial_message(message_id).edit(**cards.contents(card))
        except discord.NotFound as error:
            if error.code != UNKNOWN_MESSAGE:
                raise
            self._pacer.spend()  # For the post that takes its place.
            return False
        return True

    async def _post(self, event: Event, card: Card, what: str) -> int:
        # Discord drops a repeated nonce, so a crash just after posting does not post twice.
        nonce = sha256(f"{event.channel_id} {event.id} {what}".encode()).hexdigest()[:25]
        channel = self._client.get_partial_messageable(event.channel_id)
        return (await channel.send(**cards.contents(card), nonce=nonce)).id


def _is_missed(event: Event) -> bool:
    """Whether a board that is not there must be posted. Once a result says it all, it need not."""
    if event.posting.result_is_on_board:
        return True
    if isinstance(event, Race):
        return event.endless or not event.over
    return not event.over or (isinstance(event, Giveaway) and event.held)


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
