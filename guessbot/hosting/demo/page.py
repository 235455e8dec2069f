"""SimCord's page, kept live. This and its scripts rely on SimCord's insides, hence the pin."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

from aiohttp import web
from simcord.preview._markdown import _FIELD_POLICIES

from guessbot.chat.core.cards import notice
from guessbot.hosting.demo.stage import Stage
from guessbot.hosting.demo.typed import Mistyped, read_command
from guessbot.wording.language import ENGLISH as say
from guessbot.wording.reading import Unreadable, read_number

ADDED = {"/app.js": ("view.js", "keyboard.js"), "/preview.css": ("page.css",)}


class Page:
    def __init__(self, stage: Stage) -> None:
        self._stage, env = stage, stage.env
        self._turn = asyncio.Lock()  # SimCord does one thing at a time, and drops any other.
        self._shown = ""
        self.preview = env.preview(stage.channel, viewers=stage.visitors, layout="channel")
        inside: Any = self.preview
        self._simcord_act, inside._action = inside._action, self._act
        self._simcord_serve, inside._server._static = inside._server._static, self._serve
        # Or every page would open at the first message, and not at the newest.
        inside._initial_target = lambda _viewer, _channel_id: None
        _FIELD_POLICIES["embed_description"].update(mentions=True, commands=True)  # As in Discord.
        # It looks every 50 ms whether the bot is done, which would be most of a move's time.
        inside.env._settle_internal = partial(env._settle_internal, idle=0.002)

    @asynccontextmanager
    async def between_moves(self) -> AsyncIterator[None]:
        """Hold the visitor's moves back for a moment, and then show what has changed."""
        async with self._turn:
            yield
            messages = self._stage.env.backend.messages.get(self._stage.channel.id, {}).values()
            seen = [m for m in messages if any(m.visible_to(v.id) for v in self._stage.visitors)]
            # After a move that failed, a page takes no more until it is refreshed.
            stale = any(page.status == "stale" for page in self.preview._pages.values())
            if self.preview._active and (stale or repr(seen) != self._shown):
                self._shown = repr(seen)
                await self.preview.refresh()

    async def _serve(self, request: web.Request) -> web.Response:
        response: web.Response = await self._simcord_serve(request)
        for name in ADDED.get(request.path, ()):
            response.text = f"{response.text}\n{Path(__file__).with_name(name).read_text('utf-8')}"
        return response

    async def _act(self, page_id: str | None, move: dict[str, Any]) -> Any:
        async with self._turn:
            page = self.preview._get_page(page_id)
            # SimCord refuses a move made before a refresh. The bot knows a stale one itself.
            move = move | {"published_revision": page.revision}
            if move.get("kind") in ("send_message", "run_command"):
                page.window_end_id = None  # Back from earlier messages.
            if move.get("kind") == "send_message" and move["content"].startswith("/"):
                move |= self._as_command(page, move["content"])
            elif move.get("kind") == "send_message" and self._stage.classmates:
                with suppress(Unreadable):
                    hint = say(
                        "In a channel, type `/guess {number}`.",
                        number=str(read_number(move["content"])),
                    )
                    self._stage.tell(page.viewer, notice(hint))
            self.preview._advance_presentation_time()
            return await self._simcord_act(page_id, move)

    def _as_command(self, page: Any, text: str) -> dict[str, Any]:
        stage = self._stage
        ids = {f"#{stage.channel.name}": stage.channel.id}
        for person in [*stage.visitors, *stage.classmates]:
            user = stage.env.backend.users[person.id]
            ids |= {f"@{name}".lower(): user.id for name in (user.name, user.global_name)}
        for role in stage.env.bot.guilds[0].roles[1:]:
            ids[f"&{role.name}".lower()] = role.id
        try:
            command, options = read_command(text, page.command_catalog["entries"], ids)
        except Mistyped as fault:
            stage.tell(page.viewer, notice(str(fault)))
            self.preview._publish(page)
            return {"kind": "run_command"}  # Refused, so the text comes back to be mended.
        return {
            "kind": "run_command",
            "command_id": command["commandId"],
            "path": command["path"],
            "schema_fingerprint": command["schemaFingerprint"],
            "options": options,
        }
