"""The usual reply to an interaction, through discord.py's retries but not its `send_message`.

That has Discord send the whole message back, and builds objects out of both copies, which is a
sixth of a guess's CPU. These are discord.py's internals, hence the narrow pin on it.
"""

from typing import Any

import aiohttp
import discord
from discord.http import HTTPClient, Route
from discord.webhook.async_ import async_context

from guessbot.chat.core import clock

CALLBACK = "/interactions/{webhook_id}/{webhook_token}/callback"
NEW_MESSAGE, EDITED_MESSAGE = 4, 7
EPHEMERAL = 64
PATIENCE = aiohttp.ClientTimeout(total=30)


class DirectReplies:
    def __init__(self) -> None:
        self._session: aiohttp.ClientSession | None = None

    async def send(
        self, to: discord.Interaction[Any], message: dict[str, Any], *, edit: bool, private: bool
    ) -> None:
        if edit:
            message["attachments"] = []
        elif private:
            message["flags"] = EPHEMERAL
        http = to.client.http
        await async_context.get().request(
            Route("POST", CALLBACK, webhook_id=to.id, webhook_token=to.token),
            self._plain_session(http) if clock.is_fresh() else to._session,
            payload={"type": EDITED_MESSAGE if edit else NEW_MESSAGE, "data": message},
            proxy=http.proxy,
            proxy_auth=http.proxy_auth,
        )

    async def close(self) -> None:
        if self._session:
            await self._session.close()

    def _plain_session(self, http: HTTPClient) -> aiohttp.ClientSession:
        """The client's own sets the clock by every answer, for a twentieth of a guess's CPU."""
        self._session = self._session or aiohttp.ClientSession(
            connector=http.connector,
            connector_owner=False,
            cookie_jar=aiohttp.DummyCookieJar(),
            timeout=PATIENCE,
        )
        return self._session
