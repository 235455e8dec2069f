// What the visitor sees. This is added to SimCord's app.js, and uses its names.

const chat = ui.timeline;
let following = true, lastTop = 0, lastMove = null;

const scrollBy = (pixels) => {
  chat.scrollTop += pixels;
  chat.dispatchEvent(new Event("scroll"));  // At once, or SimCord would scroll back.
};

// SimCord follows only from the very last pixel. Follow until the reader scrolls up.
const follow = () => { if (following) scrollBy(chat.scrollHeight); };
chat.addEventListener("scroll", () => {
  if (chat.scrollHeight - chat.scrollTop - chat.clientHeight < 40) following = true;
  else if (chat.scrollTop < lastTop) following = false;
  lastTop = chat.scrollTop;
});
for (const part of [chat, ui.messageList]) new ResizeObserver(follow).observe(part);
new MutationObserver(follow).observe(ui.messageList, { childList: true });

// Once a move is drawn, show its reply from the top. It may be tall, or an edit far above.
new MutationObserver(() => {
  const move = state.lastAction;
  if (!state.ready || !move || move.requestId === lastMove) return;
  if (move.revision > state.publishedRevision) return;
  lastMove = move.requestId;
  if (document.activeElement === document.body) ui.composer.focus();
  const id = (move.outcomes.find(({ kind }) => kind !== "source_edit") ?? move.outcomes[0])
    ?.messageId;
  if (!id && !move.rejected) return;
  following = true;
  follow();
  const reply = ui.messageList.querySelector(`[data-message-id="${id}"]`);
  const top = reply?.getBoundingClientRect().top - chat.getBoundingClientRect().top;
  if (top < 0) scrollBy(top);
}).observe(ui.app, { attributeFilter: ["aria-busy"] });

// A redraw between a button's press and its release would swallow the click.
const fetchNow = window.fetch;
async function released() {
  while (document.querySelector(":is(button, [role=option], [role=link]):active")) {
    await new Promise((done) => setTimeout(done, 20));
  }
}

// A reload keeps the visitor. SimCord opens its page with a POST, whose body may name one.
addEventListener("pagehide", () => {
  if (state.viewerId) sessionStorage.setItem(state.capability, state.viewerId);
});
const asVisitor = (path, request) => path !== "/api/pages" ? request
  : { ...request, body: JSON.stringify({ viewer_id: sessionStorage.getItem(state.capability) }) };
window.fetch = (path, request) => fetchNow(path, asVisitor(path, request)).finally(released);

// A redraw rebuilds the list of commands, at its top.
let listTop = 0;
ui.composerForm.addEventListener("scroll", (event) => listTop = event.target.scrollTop, true);
ui.composerForm.addEventListener("input", () => listTop = 0, true);
new MutationObserver(() => $("command-picker-listbox")?.scrollTo(0, listTop))
  .observe(ui.composerForm, { childList: true, subtree: true });

// Countdowns are drawn once. They are the times that show no year and no hour.
const words = new Intl.RelativeTimeFormat("en");
const units = Object.entries({ day: 86400, hour: 3600, minute: 60, second: 1 });
setInterval(() => {
  for (const time of ui.messageList.querySelectorAll("time.discord-timestamp")) {
    if (/\d{4}|:/.test(time.textContent)) continue;
    const seconds = (Date.parse(time.dateTime) - Date.now()) / 1000;
    const [unit, size] = units.find(([, size]) => Math.abs(seconds) >= size) ?? units.at(-1);
    time.textContent = words.format(Math.round(seconds / size), unit);
  }
}, 1000);
