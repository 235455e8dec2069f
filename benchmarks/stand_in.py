"""Just enough of Discord, on loopback, for real bot processes to log in to and answer.

It is strict wherever leniency would flatter a bot: it echoes the bot's messages by intent, refuses
late answers and keeps the rate limits. `network` adds distance and a slow uplink.
"""

import time
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from email.utils import formatdate

from aiohttp import web
from aiohttp.typedefs import Handler

from benchmarks import limits, payloads, rest
from benchmarks.channels import Channels
from benchmarks.gateway import Gateway
from benchmarks.interactions import Interactions, Reply
from benchmarks.limits import Limits, Rate
from benchmarks.network import Network
from benchmarks.payloads import Json, text_of
from benchmarks.rest import Error, Refusal, Request

__all__ = ["TOKEN", "Reply", "StandIn", "standing_in", "text_of"]

TOKEN = "stand-in.token.not-a-real-one"
REQUEST_SIZE_LIMIT = 25 * 2**20
# A bot goes by Discord's clock, so every run has the same daily puzzle, and no midnight.
BEGINS_AT = datetime(2026, 1, 14, 12, tzinfo=UTC).timestamp()

Endpoint = Callable[[Request], object]


class StandIn:
    def __init__(self, servers: int) -> None:
        self.port = 0
        self.clock_offset = BEGINS_AT - time.monotonic()  # Add to it, and time passes.
        self.network = Network()
        self.limits = Limits(self.now)
        self.gateway = Gateway(servers, self.network)
        self.channels = Channels(self.gateway, self.limits, self.now)
        self.interactions = Interactions(self.gateway, self.now)
        self.application = payloads.application()
        self.commands: list[Json] = []
        self.server_commands: list[Json] = []  # The same in every server.
        self.refuse_sync: Json | None = None  # The body of an error for each PUT of commands.
        self.fail_with: Callable[[], int | None] = lambda: None  # A status for the next request.
        self.requests: Counter[str] = Counter()  # By method.
        self.statuses: Counter[int] = Counter()
        self.user_agents: set[str] = set()

    @property
    def posts(self) -> list[Json]:
        return self.channels.posts

    @property
    def waiting(self) -> dict[str, Reply]:
        return self.interactions.waiting

    def now(self) -> float:
        return time.monotonic() + self.clock_offset

    def snowflake(self) -> str:
        return payloads.snowflake_at(self.now())

    async def ask(self, interaction: Json) -> Reply:
        if server_id := interaction.get("guild_id"):
            self.channels.servers[interaction["channel"]["id"]] = server_id
        return await self.interactions.ask(interaction)

    def app(self) -> web.Application:
        channels, interactions = self.channels, self.interactions
        messages, webhook = "/channels/{channel}/messages", "/webhooks/{app}/{token}"
        message = messages + "/{message}"
        routes: list[tuple[str, str, Endpoint, Rate | None]] = [
            ("GET", "/users/@me", lambda _request: payloads.BOT, None),
            ("GET", "/oauth2/applications/@me", self._application, None),
            ("*", "/applications/@me", self._application, None),
            ("*", "/applications/{app}/commands", self._commands, None),
            ("*", "/applications/{app}/guilds/{guild}/commands", self._commands, None),
            ("POST", "/interactions/{id}/{token}/callback", interactions.answer, None),
            ("POST", webhook, interactions.follow_up, limits.FOLLOW_UPS),
            ("PATCH", webhook + "/messages/@original", interactions.edit_original, None),
            ("GET", "/guilds/{guild}/members/{user}", _member, None),
            ("POST", messages, channels.post, limits.POSTS),
            ("GET", message, channels.fetch, None),
            ("PATCH", message, channels.edit, limits.EDITS),
            ("DELETE", message, channels.delete, None),
            ("PUT", message + "/reactions/{emoji}/@me", channels.react, limits.REACTIONS),
        ]
        app = web.Application(middlewares=[self._guard], client_max_size=2 * REQUEST_SIZE_LIMIT)
        app.router.add_get("/gateway", self.gateway.serve)
        for method, path, endpoint, rate in routes:
            app.router.add_route(method, "/api" + path, self._over_the_network(endpoint, rate))
        app.on_response_prepare.append(self._stamp)
        return app

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        self.requests[request.method] += 1
        self.user_agents.add(request.headers.get("User-Agent", ""))
        if request.headers.get("Authorization", f"Bot {TOKEN}") != f"Bot {TOKEN}":
            return _refuse(Error.UNAUTHORIZED.refusal())
        if status := self.fail_with():
            body = {"message": "Try later", "retry_after": 0.05, "global": False}
            return rest.answer(body, status)
        try:
            return await handler(request)
        except ConnectionError:  # The bot was killed in mid-request.
            return rest.answer({}, 400)

    async def _stamp(self, _request: web.Request, response: web.StreamResponse) -> None:
        self.statuses[response.status] += 1
        response.headers["Date"] = formatdate(self.now(), usegmt=True)
        response.headers["Via"] = "1.1 stand-in"  # discord.py takes a 429 without it for a ban.

    def _over_the_network(self, endpoint: Endpoint, rate: Rate | None) -> Handler:
        async def handler(incoming: web.Request) -> web.Response:
            connection, request = incoming.transport, await rest.read(incoming)
            await self.network.carry_request(connection, request.size)
            response = self._within_limits(request, endpoint, rate)
            await self.network.one_way()
            return response

        return handler

    def _within_limits(
        self, request: Request, endpoint: Endpoint, rate: Rate | None
    ) -> web.Response:
        token = request.path.get("token")
        scope = token or request.path.get("channel", "")
        try:
            if not token:  # Interactions are exempt.
                self.limits.spend(limits.GLOBAL)
        except Refusal as refusal:  # It never reached a route, so it has no route's headers.
            return _refuse(refusal)
        try:
            if rate:
                self.limits.spend(rate, scope)
            _check_size(request)
            response = rest.answer(endpoint(request))
        except Refusal as refusal:
            response = _refuse(refusal)
        if rate:
            response.headers.update(self.limits.headers(rate, scope))
        return response

    def _application(self, request: Request) -> Json:
        if request.method == "PATCH":
            self.application |= request.body
        return self.application

    def _commands(self, request: Request) -> list[Json]:
        registered = self.server_commands if "guild" in request.path else self.commands
        if request.method == "PUT":
            if self.refuse_sync is not None:
                raise Refusal(429 if "retry_after" in self.refuse_sync else 400, self.refuse_sync)
            ours = {"application_id": payloads.APPLICATION_ID}
            registered[:] = [each | ours | {"id": self.snowflake()} for each in request.body]
        return registered


def _check_size(request: Request) -> None:
    largest_file = max(request.files.values(), default=0)
    if request.size > REQUEST_SIZE_LIMIT or largest_file > payloads.FILE_SIZE_LIMIT:
        raise Error.TOO_LARGE.refusal()


def _member(request: Request) -> Json:
    """Nobody ever leaves."""
    return payloads.MEMBER | {"user": payloads.user(request.path["user"])}


def _refuse(refusal: Refusal) -> web.Response:
    response = rest.answer(refusal.body, refusal.status)
    response.headers.update(refusal.headers)
    return response


@asynccontextmanager
async def standing_in(servers: int = 1) -> AsyncIterator[StandIn]:
    discord = StandIn(servers)
    runner = web.AppRunner(discord.app(), access_log=None, shutdown_timeout=0.1)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0, backlog=8192).start()
    discord.port = runner.addresses[0][1]
    try:
        yield discord
    finally:
        await runner.cleanup()
