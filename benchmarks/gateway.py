"""The stand-in's gateway: logins, heartbeats, events, and replays after a dropped connection."""

import asyncio
import time
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field

from aiohttp import WSMsgType, web

from benchmarks import payloads
from benchmarks.payloads import Json

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 10, 11
REPLAYED_TWICE = 20  # Discord may repeat events, so a resume starts this far before it should.


@dataclass
class Session:
    socket: web.WebSocketResponse
    sequence: int = 0
    sent: deque[Json] = field(default_factory=lambda: deque(maxlen=2000))

    async def dispatch(self, name: str, data: Json) -> None:
        self.sequence += 1
        self.sent.append({"op": DISPATCH, "t": name, "s": self.sequence, "d": data})
        with suppress(ConnectionError):  # A resume will replay it.
            await self.socket.send_json(self.sent[-1])


class Gateway:
    def __init__(self, servers: int) -> None:
        self.server_ids = [payloads.guild_id(nth) for nth in range(servers)]
        self.sessions: dict[int, Session] = {}
        self.shard_count = 1
        self.logins: list[float] = []
        self.resumes = 0
        self.refuse_with: int | None = None  # A close code for every login.

    async def send_interaction(self, interaction: Json) -> None:
        shard = (int(interaction["guild_id"]) >> 22) % self.shard_count
        await self.sessions[shard].dispatch("INTERACTION_CREATE", interaction)

    async def drop(self) -> None:
        await asyncio.gather(*(each.socket.close(code=4000) for each in self.sessions.values()))

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        with suppress(ConnectionError):
            await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41250}})
            async for frame in socket:
                said: Json = frame.json() if frame.type is WSMsgType.TEXT else {"op": None}
                if said["op"] == HEARTBEAT:
                    await socket.send_json({"op": HEARTBEAT_ACK})
                elif said["op"] == IDENTIFY and self.refuse_with:
                    await socket.close(code=self.refuse_with)
                elif said["op"] == IDENTIFY:
                    await self._identify(socket, said["d"], f"ws://{request.host}/gateway")
                elif said["op"] == RESUME:
                    await self._resume(socket, said["d"])
        return socket

    async def _identify(self, socket: web.WebSocketResponse, login: Json, url: str) -> None:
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
        session = Session(socket)
        await session.dispatch("READY", ready)
        for each in servers:
            await session.dispatch("GUILD_CREATE", payloads.guild(each))
        session.sent.clear()
        self.sessions[shard] = session
        self.logins.append(time.monotonic())

    async def _resume(self, socket: web.WebSocketResponse, resume: Json) -> None:
        session = self.sessions[int(resume["session_id"])]
        session.socket = socket
        for event in [each for each in session.sent if each["s"] > resume["seq"] - REPLAYED_TWICE]:
            await socket.send_json(event)
        await session.dispatch("RESUMED", {})
        self.resumes += 1
