"""The stand-in's gateway: logins, heartbeats, events by intent, and replays after a drop."""

import asyncio
import time
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field

from aiohttp import WSMsgType, web

from benchmarks import payloads
from benchmarks.network import Network
from benchmarks.payloads import Json

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 10, 11
SERVERS, SERVER_MESSAGES, DIRECT_MESSAGES, MESSAGE_CONTENT = 1, 1 << 9, 1 << 12, 1 << 15
REPLAYED_TWICE = 20  # Discord may repeat events, so a resume starts this far before it should.


class Connection:
    """Frames reach the bot in order, each half a round trip after it was sent."""

    def __init__(self, socket: web.WebSocketResponse, network: Network) -> None:
        self.socket = socket
        self._network = network
        self._on_the_way: asyncio.Queue[tuple[float, Json]] = asyncio.Queue()

    def send(self, frame: Json) -> None:
        self._on_the_way.put_nowait((time.monotonic() + self._network.round_trip / 2, frame))

    async def deliver(self) -> None:
        with suppress(ConnectionError):  # A resume will replay the rest.
            while True:
                arrival, frame = await self._on_the_way.get()
                if (wait := arrival - time.monotonic()) > 0:
                    await asyncio.sleep(wait)
                await self.socket.send_json(frame)


@dataclass
class Session:
    connection: Connection
    intents: int
    sequence: int = 0
    sent: deque[Json] = field(default_factory=lambda: deque(maxlen=2000))

    def dispatch(self, name: str, data: Json) -> None:
        self.sequence += 1
        self.sent.append({"op": DISPATCH, "t": name, "s": self.sequence, "d": data})
        self.connection.send(self.sent[-1])


class Gateway:
    def __init__(self, servers: int, network: Network) -> None:
        self.server_ids = [payloads.guild_id(nth) for nth in range(servers)]
        self.sessions: dict[int, Session] = {}
        self.shard_count = 1
        self.logins: list[float] = []
        self.resumes = 0
        self.refuse_with: int | None = None  # A close code for every login.
        self.hang_ups = 0  # So many more sockets are closed before HELLO.
        self.echoes = 0  # Events sent about the bot's own messages.
        self.chat = 0  # And about other people's.
        self._network = network

    def send_interaction(self, interaction: Json) -> None:
        if session := self._session(interaction.get("guild_id")):
            session.dispatch("INTERACTION_CREATE", interaction)

    def send_message(self, event: str, message: Json, server_id: str | None) -> None:
        if not (session := self._listening_for_messages(server_id)):
            return
        is_own = message["author"]["id"] == payloads.APPLICATION_ID
        self.echoes += is_own
        self.chat += not is_own
        if server_id:
            message = message | {"guild_id": server_id, "member": payloads.MEMBER}
            if not is_own and not session.intents & MESSAGE_CONTENT:
                message["content"] = ""
        session.dispatch(event, message)

    def send_deletion(self, ids: Json, server_id: str | None) -> None:
        if session := self._listening_for_messages(server_id):
            session.dispatch("MESSAGE_DELETE", ids | ({"guild_id": server_id} if server_id else {}))

    def send_channel_deletion(self, channel_id: int, server_id: str) -> None:
        session = self._session(server_id)
        if session and session.intents & SERVERS:
            channel = payloads.channel(channel_id) | {"guild_id": server_id}
            session.dispatch("CHANNEL_DELETE", channel)

    async def drop(self) -> None:
        sockets = [session.connection.socket for session in self.sessions.values()]
        await asyncio.gather(*(socket.close(code=4000) for socket in sockets))

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        if self.hang_ups:
            self.hang_ups -= 1
            await socket.close(code=4000)
            return socket
        connection = Connection(socket, self._network)
        delivery = asyncio.create_task(connection.deliver())
        connection.send({"op": HELLO, "d": {"heartbeat_interval": 41250}})
        try:
            async for frame in socket:
                said: Json = frame.json() if frame.type is WSMsgType.TEXT else {"op": None}
                if said["op"] == HEARTBEAT:
                    connection.send({"op": HEARTBEAT_ACK})
                elif said["op"] == IDENTIFY and self.refuse_with:
                    await socket.close(code=self.refuse_with)
                elif said["op"] == IDENTIFY:
                    self._identify(connection, said["d"], f"ws://{request.host}/gateway")
                elif said["op"] == RESUME:
                    self._resume(connection, said["d"])
        finally:
            delivery.cancel()
        return socket

    def _session(self, server_id: str | None) -> Session | None:
        """Shard 0 gets whatever is in no server."""
        return self.sessions.get((int(server_id or 0) >> 22) % self.shard_count)

    def _listening_for_messages(self, server_id: str | None) -> Session | None:
        session, intent = (
            self._session(server_id),
            SERVER_MESSAGES if server_id else DIRECT_MESSAGES,
        )
        return session if session and session.intents & intent else None

    def _identify(self, connection: Connection, login: Json, url: str) -> None:
        shard, self.shard_count = login.get("shard", (0, 1))
        servers = [each for each in self.server_ids if (each >> 22) % self.shard_count == shard]
        ready = {
            "user": payloads.BOT,
            "application": {"id": payloads.APPLICATION_ID, "flags": 0},
            "session_id": str(shard),
            "resume_gateway_url": url,
            "shard": [shard, self.shard_count],
            "guilds": [{"id": str(each), "unavailable": True} for each in servers],
        }
        session = Session(connection, login["intents"])
        session.dispatch("READY", ready)
        for each in servers:
            session.dispatch("GUILD_CREATE", payloads.guild(each))
        session.sent.clear()
        self.sessions[shard] = session
        self.logins.append(time.monotonic())

    def _resume(self, connection: Connection, resume: Json) -> None:
        session = self.sessions[int(resume["session_id"])]
        session.connection = connection
        for event in session.sent:
            if event["s"] > resume["seq"] - REPLAYED_TWICE:
                connection.send(event)
        session.dispatch("RESUMED", {})
        self.resumes += 1
