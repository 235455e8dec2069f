"""The usual reply to an interaction, without discord.py's `send_message`.

That has Discord send the whole message back, and builds objects out of both copies, which is a
sixth of a guess's CPU. What is used here are discord.py's internals, hence the narrow pin on it.
"""

import json
from typing import Any

import aiohttp
import discord
from discord.http import Route, json_or_text
from discord.webhook.async_ import async_context
from yarl import URL

from guessbot.chat.connection import clock

CALLBACK = "/interactions/{webhook_id}/{webhook_token}/callback"
NEW_MESSAGE, EDITED_MESSAGE = 4, 7
EPHEMERAL = 64
PATIENCE = aiohttp.ClientTimeout(total=30)

Interaction = discord.Interaction[Any]
Json = dict[str, Any]


def callback(message: Json, *, edit: bool, private: bool) -> Json:
    if edit:
        return {"type": EDITED_MESSAGE, "data": message | {"attachments": []}}
    return {"type": NEW_MESSAGE, "data": message | {"flags": EPHEMERAL} if private else message}


class DirectReplies:
    def __init__(self) -> None:
        self._session: aiohttp.ClientSession | None = None

    async def send(self, to: Interaction, payload: Json, *, again: bool) -> None:
        """discord.py's request retries, and sets the clock. A bare one saves a tenth of the CPU."""
        if clock.is_fresh() and not again:
            await self._post(to, payload)
            return
        http = to.client.http
        route = Route("POST", CALLBACK, webhook_id=to.id, webhook_token=to.token)
        await async_context.get().request(
            route, to._session, payload=payload, proxy=http.proxy, proxy_auth=http.proxy_auth
        )

    async def close(self) -> None:
        if self._session:
            await self._session.close()

    async def _post(self, to: Interaction, payload: Json) -> None:
        """A failure that may pass is raised as a network error, which gets another try."""
        http = to.client.http
        self._session = self._session or aiohttp.ClientSession(
            connector=http.connector,
            connector_owner=False,
            cookie_jar=aiohttp.DummyCookieJar(),
            headers={"Content-Type": "application/json", "User-Agent": http.user_agent},
            timeout=PATIENCE,
        )
        path = CALLBACK.format(webhook_id=to.id, webhook_token=to.token)
        async with self._session.post(
            URL(Route.BASE + path, encoded=True),
            data=json.dumps(payload).encode(),
            proxy=http.proxy,
            proxy_auth=http.proxy_auth,
        ) as response:
            if response.status >= 429:
                raise aiohttp.ClientError
            if not response.ok:
                raise discord.HTTPException(response, await json_or_text(response))
