// Typing goes where it was meant to, however fast. This is added to SimCord's app.js too.

const box = ui.composer;
const firstField = () => ui.modal.querySelector("input, textarea");

function write(field, text) {
  field.value = text;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

// SimCord drops a move made during another, and empties the box only when the reply has come.
// So what is sent leaves the box at once, and waits here for its turn.
const outbox = [];
let lastSent = null, lastForm = null, olderDraft = "";

const dispatchNow = actions.dispatch;
actions.dispatch = (kind, body, details) => {
  if (kind === "send_message" || kind === "run_command") {
    outbox.push({ kind, body, details, text: body.content ?? `/${body.path.join(" ")}` });
    commandPicker.exit();
    composer.cancelMode();
    write(box, olderDraft = "");
  } else if (kind === "modal_submit") {
    outbox.unshift({ kind, body, text: "" });
    ui.modal.querySelector(".modal-close").click();
  } else {
    if (kind === "click") olderDraft = box.value;
    dispatchNow(kind, body, details);
  }
  queueMicrotask(carryOn);
};

const updateStatusNow = updateActionStatus;
updateActionStatus = () => { updateStatusNow(); queueMicrotask(carryOn); };

// Or the next command would be read-only until the last one is answered.
const setPickerContext = commandPicker.setContext;
commandPicker.setContext = ({ authorized }) => setPickerContext({ authorized, pendingKind: null });
commandPicker.setPending = () => {};

function carryOn() {
  if (state.modalHandle !== lastForm && (lastForm = state.modalHandle)) enterForm();
  if (state.modalHandle || actions.admissionBlocked()) return;
  if (lastSent && state.lastAction?.rejected && !box.value && !outbox.length) {
    write(box, lastSent.text);
    box.select();  // To be mended, or typed over.
  }
  lastSent = outbox.shift();
  // With no draft's version, SimCord leaves alone what has been typed since.
  if (lastSent) {
    dispatchNow(lastSent.kind, lastSent.body, { ...lastSent.details, draftVersion: -1 });
  }
}

// A form opens on its first field, which gets what was typed while the form was on its way.
function enterForm() {
  const field = firstField();
  Object.assign(ui.modal.querySelector(".modal-close"), { tabIndex: -1, focus() {} });
  field.focus();
  const manyLines = field.matches("textarea");
  const typed = outbox.splice(0, manyLines ? Infinity : 1).map(({ text }) => text);
  const entered = !manyLines && typed.length;
  if (!entered && box.value !== olderDraft) {
    typed.push(box.value);
    write(box, "");
  } else if (manyLines && typed.length) typed.push("");
  if (typed.length) write(field, (manyLines ? field.value : "") + typed.join("\n"));
  if (entered) field.form.requestSubmit();
}

// In a program's box, Tab indents. Escape only leaves the box, so that Tab can then move on.
addEventListener("keydown", (event) => {
  const { key, ctrlKey, metaKey, shiftKey, target } = event;
  if (!ui.modal.contains(target) || !target.matches("textarea")) return;
  if (key === "Enter" && (ctrlKey || metaKey)) target.form.requestSubmit();
  if (key === "Escape") target.form.querySelector("[type=submit]").focus();
  else if (key === "Tab" && !shiftKey) document.execCommand("insertText", false, "    ");
  else return;
  event.preventDefault();
  event.stopImmediatePropagation();
}, true);

// As in Discord, a letter or digit goes to the box, wherever the focus was left.
addEventListener("keydown", ({ key, ctrlKey, metaKey, target }) => {
  if (!/^\S$/u.test(key) || ctrlKey || metaKey || target.matches("input, textarea")) return;
  if (target.matches(".command-chip") && !ui.composerForm.querySelector(".command-pill")) {
    commandPicker.exit();
    write(box, `${box.value} `);
  }
  (firstField() ?? ui.composerForm.querySelector("textarea, [type=text]"))?.focus();
}, true);

ui.composerForm.addEventListener("keydown", ({ key, target }) => {
  if (key !== "Enter") return;
  const { draft } = commandPicker.status();
  // Enter on a whole name, such as /daily, only picks it. Send it too, if it needs no option.
  const whole = draft?.submittable && box.value.trim() === `/${draft.invocation}`;
  // A list of commands that is still loading has nothing to pick, and would swallow the Enter.
  if (target === box && (whole || commandPicker.isCatalogLoadingOpen())) {
    ui.composerForm.requestSubmit();
  }
  // A chosen value opens its list again, where the next Enter would choose the first instead.
  if (target.matches("[role=combobox]") && !target.isConnected) {
    composer.input().dispatchEvent(new KeyboardEvent("keydown", { key: "Escape" }));
  }
});

// Once a file is chosen, Enter sends it, and does not ask for another.
ui.composerForm.addEventListener("change", ({ target }) => {
  if (target.type === "file") ui.composerForm.querySelector(".command-chip").focus();
});

// A command in a message is a link that puts it in the box.
new MutationObserver(() => {
  for (const link of ui.messageList.querySelectorAll(".command-mention:not([role])")) {
    Object.assign(link, { role: "link", tabIndex: 0 });
    link.onclick = () => {
      commandPicker.exit();
      write(box, `${link.textContent} `);
      box.focus();
    };
    link.onkeydown = (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      link.click();
    };
  }
}).observe(ui.messageList, { childList: true, subtree: true });
