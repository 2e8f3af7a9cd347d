// A room's chat.

import { bdi, h, withClass } from "../../shared/dom.js";
import { tr } from "../../shared/translation.js";
import { form, inputOf, section } from "../../shared/ui/controls.js";

/** A reader who is within this many pixels of the log's end is kept at the end. */
const NEAR_END = 24;

/** @param {import("../app.js").App} app */
export function chatPanel(app) {
  /** @type {WeakMap<object, import("../../shared/dom.js").Child>} The view of each line. */
  const views = new WeakMap();
  let linesAdded = 0;
  let linesFollowed = 0;
  /** The line that the server has yet to pass on. If the server refuses, the line is given back. */
  let unconfirmed = "";

  function send() {
    if (!app.chatDraft.trim()) return;
    [unconfirmed, app.chatDraft] = [app.chatDraft, ""];
    app.send({ type: "say", text: unconfirmed });
  }

  /** @param {HTMLElement} log */
  function follow(log) {
    if (linesFollowed === linesAdded) return;
    const firstNew = [...log.children].slice(linesFollowed - linesAdded)[0];
    linesFollowed = linesAdded;
    if (!firstNew) return;
    if (firstNew.getBoundingClientRect().top > log.getBoundingClientRect().bottom + NEAR_END)
      return;
    // A dialog's log has no height until the dialog has opened.
    queueMicrotask(() => log.scrollTo(0, log.scrollHeight));
  }

  function view() {
    const lines = app.session.chat.map((line) => {
      const name = line.announcement ? tr("the organiser") : line.name;
      if (!views.has(line)) {
        views.set(
          line,
          h("p", { key: linesAdded++ }, h("b", null, bdi(name)), " ", bdi(line.text)),
        );
      }
      return views.get(line);
    });
    const label = tr("Messages");
    const log = h("div", { role: "log", tabIndex: 0, "aria-label": label, patched: follow }, lines);
    const input = h("input", {
      type: "text",
      value: app.chatDraft,
      dir: "auto",
      autocomplete: "off",
      enterKeyHint: "send",
      maxLength: app.catalog.limits.chat,
      placeholder: tr("Say something"),
      "aria-label": tr("Message"),
      oninput(event) {
        app.chatDraft = inputOf(event).value;
      },
    });
    const submit = h("button.small", null, tr("Send"));
    return withClass("chat", section(tr("Chat"), log, form(send, input, submit)));
  }

  const close = app.session.subscribe((news) => {
    if (news?.type === "error" || news?.type === "interrupted") app.chatDraft ||= unconfirmed;
    else if (news?.type !== "chat" || news.text !== unconfirmed.trim()) return;
    unconfirmed = "";
  });
  return { view, close };
}
