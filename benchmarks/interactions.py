"""The stand-in's interactions: one first answer within 3 s, then edits and follow-ups."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass, field

from benchmarks import payloads
from benchmarks.gateway import Gateway
from benchmarks.payloads import Json, text_of
from benchmarks.rest import Error, Request

FIRST_ANSWER_WITHIN = 3
TOKEN_LASTS = 15 * 60
REMEMBERED = 2000  # Finished interactions. Keeping all would slow the stand-in in a long run.
MESSAGE, DEFERRED_MESSAGE, DEFERRED_UPDATE, UPDATE = 4, 5, 6, 7
EPHEMERAL, LOADING = 64, 128


@dataclass
class Reply:
    """What became of one interaction."""

    interaction: Json
    sent_at: float = field(default_factory=time.perf_counter)
    first_answer_after: float | None = None
    shown_after: float | None = None  # Later than the first answer, if that was a deferral.
    deferred: bool = False
    lost: bool = False  # The player saw "The application did not respond".
    message: Json = field(default_factory=dict)  # The latest that the player was shown.
    original: Json = field(default_factory=dict)  # What the token's "@original" names.
    files: list[Json] = field(default_factory=list)  # Of all the messages shown.
    done: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def text(self) -> str:
        return text_of(self.message)

    def show(self, message: Json) -> None:
        self.message = message
        self.files += message.get("attachments", [])
        self.shown_after = time.perf_counter() - self.sent_at
        self.done.set()

    def lose_if_unanswered(self) -> None:
        if self.first_answer_after is None:
            self.lost = True
            self.done.set()


class Interactions:
    def __init__(self, gateway: Gateway, now: Callable[[], float]) -> None:
        self.waiting: dict[str, Reply] = {}  # By token.
        self._finished: OrderedDict[str, Reply] = OrderedDict()
        self._gateway = gateway
        self._now = now

    async def ask(self, interaction: Json) -> Reply:
        """Returns once the player sees an answer, or sees that none came in time."""
        token = interaction["token"]
        reply = self.waiting[token] = Reply(interaction)
        timer = asyncio.get_running_loop().call_later(FIRST_ANSWER_WITHIN, reply.lose_if_unanswered)
        try:
            self._gateway.send_interaction(interaction)
            await reply.done.wait()
        finally:
            timer.cancel()
            self._finished[token] = self.waiting.pop(token)
            if len(self._finished) > REMEMBERED:
                self._finished.popitem(last=False)
        return reply

    def answer(self, request: Request) -> Json | None:
        reply = self._find(request, Error.UNKNOWN_INTERACTION)
        if reply.first_answer_after is not None:
            raise Error.ALREADY_ANSWERED.refusal()
        if reply.lost or self._age(reply) > FIRST_ANSWER_WITHIN:
            reply.lose_if_unanswered()
            raise Error.UNKNOWN_INTERACTION.refusal()
        reply.first_answer_after = time.perf_counter() - reply.sent_at
        kind, sent = request.body["type"], request.body.get("data") or {}
        reply.deferred = kind in (DEFERRED_MESSAGE, DEFERRED_UPDATE)
        if kind == MESSAGE:
            reply.original = self._create(reply, sent, request.files)
            reply.show(reply.original)
        elif kind == DEFERRED_MESSAGE:
            reply.original = self._create(reply, {"flags": sent.get("flags", 0) | LOADING}, {})
        elif kind == UPDATE:
            reply.original = reply.interaction["message"]
            self._update(reply, sent, request.files)
        elif kind == DEFERRED_UPDATE:
            reply.original = reply.interaction["message"]
        else:  # A form, or suggestions.
            reply.show(sent)
        # Discord sends the whole message back, but only if asked to.
        return _outcome(reply, kind) if "with_response" in request.query else None

    def edit_original(self, request: Request) -> Json:
        reply = self._answered(request)
        if not reply.original:
            raise Error.UNKNOWN_MESSAGE.refusal()
        self._update(reply, request.body, request.files)
        return reply.message

    def follow_up(self, request: Request) -> Json:
        reply = self._answered(request)
        if reply.original.get("flags", 0) & LOADING:  # It takes the place of "is thinking".
            self._update(reply, request.body, request.files)
        else:
            reply.show(self._create(reply, request.body, request.files))
        return reply.message

    def _find(self, request: Request, otherwise: Error) -> Reply:
        token = request.path["token"]
        if reply := self.waiting.get(token) or self._finished.get(token):
            return reply
        raise otherwise.refusal()

    def _answered(self, request: Request) -> Reply:
        reply = self._find(request, Error.UNKNOWN_WEBHOOK)
        if reply.first_answer_after is None:
            raise Error.UNKNOWN_WEBHOOK.refusal()
        if self._age(reply) > TOKEN_LASTS:
            raise Error.EXPIRED_TOKEN.refusal()
        return reply

    def _age(self, reply: Reply) -> float:
        return self._now() - payloads.time_of(reply.interaction["id"])

    def _create(self, reply: Reply, sent: Json, files: dict[str, int]) -> Json:
        message = payloads.reply(reply.interaction, sent, payloads.snowflake_at(self._now()))
        message |= payloads.attached(files)
        self._echo("MESSAGE_CREATE", reply, message)
        return message

    def _update(self, reply: Reply, sent: Json, files: dict[str, int]) -> None:
        reply.original = payloads.edited(reply.original, sent, files)
        reply.original["flags"] &= ~LOADING
        self._echo("MESSAGE_UPDATE", reply, reply.original)
        reply.show(reply.original)

    def _echo(self, event: str, reply: Reply, message: Json) -> None:
        # A private reply comes back as if it were a DM.
        server_id = None if message["flags"] & EPHEMERAL else reply.interaction.get("guild_id")
        self._gateway.send_message(event, message, server_id)


def _outcome(reply: Reply, kind: int) -> Json:
    outcome: Json = {"interaction": {key: reply.interaction[key] for key in ("id", "type")}}
    if kind in (MESSAGE, UPDATE):
        outcome["resource"] = {"type": kind, "message": reply.message}
    return outcome
