"""Just enough of Discord, on loopback, for real bot processes to log in to and answer."""

import asyncio
import json
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from email.utils import formatdate
from typing import Any

from aiohttp import web
from aiohttp.typedefs import Handler

from benchmarks import payloads
from benchmarks.gateway import Gateway
from benchmarks.payloads import Json

TOKEN = "stand-in.token.not-a-real-one"
DEFERRALS = (5, 6)
FORM = 9


@dataclass
class Reply:
    """What became of one interaction."""

    interaction: Json
    sent_at: float = field(default_factory=time.perf_counter)
    first_answer_after: float | None = None
    deferred: bool = False
    message: Json = field(default_factory=dict)
    done: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def text(self) -> str:
        return text_of(self.message)


def text_of(message: Json) -> str:
    embed: Json = next(iter(message.get("embeds", [])), {})
    parts = [embed.get("title"), embed.get("description"), embed.get("footer", {}).get("text")]
    return "\n".join(filter(None, [message.get("content"), *parts]))


class StandIn:
    def __init__(self, servers: int) -> None:
        self.port = 0
        self.gateway = Gateway(servers)
        self.waiting: dict[str, Reply] = {}  # By token.
        self.posts: list[Json] = []
        self.application = payloads.application()
        self.commands: list[Json] = []
        self.server_commands: list[Json] = []  # The same in every server.
        self.refuse_sync: Json | None = None  # The body of a 400 for each PUT of commands.
        self.clock_offset = 0.0  # Seconds by which Discord's clock is ahead of this machine's.
        self.requests: Counter[str] = Counter()  # By method.
        self.fail_with: Callable[[], int | None] = lambda: None  # A status for the next request.
        self._nonces: dict[str, Json] = {}

    def snowflake(self) -> str:
        return payloads.snowflake(self.clock_offset)

    async def ask(self, interaction: Json) -> Reply:
        reply = self.waiting[interaction["token"]] = Reply(interaction)
        try:
            await self.gateway.send_interaction(interaction)
            await reply.done.wait()
        finally:
            del self.waiting[interaction["token"]]
        return reply

    def app(self) -> web.Application:
        app = web.Application(middlewares=[self._guard], client_max_size=25 * 2**20)
        commands, messages = "/api/applications/{app}/commands", "/api/channels/{channel}/messages"
        app.add_routes(
            [
                web.get("/gateway", self.gateway.serve),
                web.get("/api/users/@me", self._constant(payloads.BOT)),
                web.get("/api/oauth2/applications/@me", self._application),
                web.route("*", "/api/applications/@me", self._application),
                web.route("*", commands, self._commands),
                web.route("*", "/api/applications/{app}/guilds/{guild}/commands", self._commands),
                web.post("/api/interactions/{id}/{token}/callback", self._callback),
                web.post("/api/webhooks/{app}/{token}", self._late_answer),
                web.patch("/api/webhooks/{app}/{token}/messages/@original", self._late_answer),
                web.post(messages, self._post),
                web.patch(messages + "/{id}", self._edit),
            ]
        )
        app.on_response_prepare.append(self._date)
        return app

    async def _date(self, _request: web.Request, response: web.StreamResponse) -> None:
        response.headers["Date"] = formatdate(time.time() + self.clock_offset, usegmt=True)

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        self.requests[request.method] += 1
        if request.headers.get("Authorization", f"Bot {TOKEN}") != f"Bot {TOKEN}":
            return _json({"message": "401: Unauthorized", "code": 0}, 401)
        if status := self.fail_with():
            return _json({"message": "Try later", "retry_after": 0.05, "global": False}, status)
        try:
            return await handler(request)
        except ConnectionError:  # The bot was killed in mid-request.
            return _json({}, 400)

    def _constant(self, body: Json) -> Handler:
        async def handler(_request: web.Request) -> web.Response:
            return _json(body)

        return handler

    async def _application(self, request: web.Request) -> web.Response:
        if request.method == "PATCH":
            self.application |= await request.json()
        return _json(self.application)

    async def _commands(self, request: web.Request) -> web.Response:
        registered = self.server_commands if "guild" in request.match_info else self.commands
        if request.method == "PUT":
            if self.refuse_sync is not None:
                return _json(self.refuse_sync, 400)
            ours = {"application_id": payloads.APPLICATION_ID}
            registered[:] = [c | ours | {"id": self.snowflake()} for c in await request.json()]
        return _json(registered)

    async def _callback(self, request: web.Request) -> web.Response:
        body, reply = await _body(request), self.waiting.get(request.match_info["token"])
        if reply is None or reply.first_answer_after is not None:
            return _json({"message": "Already acknowledged", "code": 40060}, 400)
        reply.first_answer_after = time.perf_counter() - reply.sent_at
        answer: Json = {"interaction": {"id": request.match_info["id"], "type": 2}}
        if body["type"] in DEFERRALS:
            reply.deferred = True
        elif body["type"] == FORM:
            reply.message = body["data"]
        else:
            channel_id = reply.interaction["channel"]["id"]
            reply.message = payloads.message(channel_id, body["data"], self.snowflake())
            answer["resource"] = {"type": body["type"], "message": reply.message}
        if not reply.deferred:
            reply.done.set()
        # Discord sends the whole message back, but only if asked to.
        return _json(answer) if "with_response" in request.query else web.Response(status=204)

    async def _late_answer(self, request: web.Request) -> web.Response:
        message = payloads.message(1, await _body(request), self.snowflake())
        if reply := self.waiting.get(request.match_info["token"]):
            reply.message = message
            reply.done.set()
        return _json(message)

    async def _post(self, request: web.Request) -> web.Response:
        body = await _body(request)
        if body["nonce"] not in self._nonces:
            self.posts.append(
                payloads.message(request.match_info["channel"], body, self.snowflake())
            )
            self._nonces[body["nonce"]] = self.posts[-1]
        return _json(self._nonces[body["nonce"]])

    async def _edit(self, request: web.Request) -> web.Response:
        where = request.match_info
        return _json(payloads.message(where["channel"], await _body(request), where["id"]))


async def _body(request: web.Request) -> Any:
    if request.content_type == "multipart/form-data":
        return json.loads(str((await request.post())["payload_json"]))
    return await request.json()


def _json(body: object, status: int = 200) -> web.Response:
    # discord.py wants this exact type, and takes a 429 without Via for a ban.
    headers = {"Content-Type": "application/json", "Via": "1.1 stand-in"}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


@asynccontextmanager
async def standing_in(servers: int = 1) -> AsyncIterator[StandIn]:
    discord = StandIn(servers)
    runner = web.AppRunner(discord.app(), access_log=None, shutdown_timeout=0.1)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0, backlog=1024).start()
    discord.port = runner.addresses[0][1]
    try:
        yield discord
    finally:
        await runner.cleanup()
