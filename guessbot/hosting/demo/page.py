"""SimCord's page, kept live. All that relies on SimCord's insides is here, hence its exact pin."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from typing import Any

from aiohttp import web
from simcord.preview._markdown import _FIELD_POLICIES

from guessbot.chat.core.cards import notice
from guessbot.hosting.demo.stage import Stage
from guessbot.hosting.demo.typed import Mistyped, read_command

STYLE = """
/* Tools for a bot's developer. */
#messages-toggle, #messages-sidebar, #refresh, #capture-open, #inspector-toggle, #action-status,
#view-action-output { display: none; }
.preview-shell { --toolbar-height: 52px; }
#channel-message-list { padding-bottom: 12px; }
/* A blank line, as Discord shows it. */
.embed-card .markdown-paragraph + .markdown-paragraph { margin-top: 1em; }
"""
# It is added to the page's own module, and so sees its `ui`, `state` and `commandPicker`.
SCRIPT = """
{
  const timeline = ui.timeline;
  let following = true, lastTop = 0, lastMove = null;

  const scrollBy = (pixels) => {
    timeline.scrollTop += pixels;
    timeline.dispatchEvent(new Event("scroll"));  // At once, or SimCord would scroll back.
  };

  // SimCord follows only from the very last pixel. Follow until the reader scrolls up.
  const follow = () => { if (following) scrollBy(timeline.scrollHeight); };
  timeline.addEventListener("scroll", () => {
    if (timeline.scrollHeight - timeline.scrollTop - timeline.clientHeight < 40) following = true;
    else if (timeline.scrollTop < lastTop) following = false;
    lastTop = timeline.scrollTop;
  });
  for (const part of [timeline, ui.messageList]) new ResizeObserver(follow).observe(part);
  new MutationObserver(follow).observe(ui.messageList, { childList: true });

  // Once a move is drawn, show its reply from the top. It may be tall, or an edit far above.
  new MutationObserver(() => {
    const move = state.lastAction;
    if (!state.ready || !move || move.requestId === lastMove) return;
    if (move.revision > state.publishedRevision) return;
    lastMove = move.requestId;
    const id = (move.outcomes.find(({ kind }) => kind !== "source_edit") ?? move.outcomes[0])
      ?.messageId;
    if (!id && !move.rejected) return;
    following = true;
    follow();
    const reply = ui.messageList.querySelector(`[data-message-id="${id}"]`);
    const top = reply?.getBoundingClientRect().top - timeline.getBoundingClientRect().top;
    if (top < 0) scrollBy(top);
    if (move.command && document.activeElement === document.body) ui.composer.focus();
  }).observe(ui.app, { attributeFilter: ["aria-busy"] });

  // A redraw between a button's press and its release would swallow the click.
  const fetchNow = window.fetch;
  let released;
  addEventListener("pointerdown", () => released = new Promise((done) => {
    addEventListener("click", () => setTimeout(done), { once: true });
    setTimeout(done, 2000);  // A drag ends in no click.
  }), true);
  window.fetch = (...request) => fetchNow(...request).finally(() => released);

  // A redraw also rebuilds the list of commands, at its top.
  let listTop = 0;
  ui.composerForm.addEventListener("scroll", (event) => listTop = event.target.scrollTop, true);
  ui.composerForm.addEventListener("input", () => listTop = 0, true);
  new MutationObserver(() => $("command-picker-listbox")?.scrollTo(0, listTop))
    .observe(ui.composerForm, { childList: true, subtree: true });

  // Enter on a whole name, such as /daily, only picks it. Send it too, if it needs no option.
  ui.composerForm.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.target !== ui.composer) return;
    const { draft } = commandPicker.status();
    if (draft?.submittable && ui.composer.value.trim() === `/${draft.invocation}`) {
      ui.composerForm.requestSubmit();
    }
  });

  // Countdowns are drawn once. They are the times that show no year and no hour.
  const words = new Intl.RelativeTimeFormat("en");
  const units = Object.entries({ day: 86400, hour: 3600, minute: 60, second: 1 });
  setInterval(() => {
    for (const time of ui.messageList.querySelectorAll("time.discord-timestamp")) {
      if (/\\d{4}|:/.test(time.textContent)) continue;
      const seconds = (Date.parse(time.dateTime) - Date.now()) / 1000;
      const [unit, size] = units.find(([, size]) => Math.abs(seconds) >= size) ?? units.at(-1);
      time.textContent = words.format(Math.round(seconds / size), unit);
    }
  }, 1000);
}
"""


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
        _FIELD_POLICIES["embed_description"]["mentions"] = True  # As in Discord.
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
        if more := {"/app.js": SCRIPT, "/preview.css": STYLE}.get(request.path):
            response.text = f"{response.text}{more}"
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
            self.preview._advance_presentation_time()
            return await self._simcord_act(page_id, move)

    def _as_command(self, page: Any, text: str) -> dict[str, Any]:
        stage = self._stage
        named: list[Any] = [*stage.visitors, *stage.classmates, stage.channel]
        ids = {each.name: each.id for each in named}
        try:
            command, options = read_command(text, page.command_catalog["entries"], ids)
        except Mistyped as fault:
            stage.tell(page.viewer, notice(str(fault)))
            self.preview._publish(page)
            return {"kind": "run_command"}  # Which is refused, so the text stays to be mended.
        return {
            "kind": "run_command",
            "command_id": command["commandId"],
            "path": command["path"],
            "schema_fingerprint": command["schemaFingerprint"],
            "options": options,
        }
