// A room's chat.

import { form, section } from "../../shared/old/controls.js";
import { bdi, h } from "../../shared/old/dom.js";

/** It outlives the panel, because a match can start in the middle of a sentence. */
let draft = "";

/** @param {import("../app.js").App} app */
export function chatPanel(app) {
  const log = h("div", { role: "log", tabIndex: 0, "aria-label": "Messages" });
  const input = h("input", {
    type: "text",
    value: draft,
    dir: "auto",
    autocomplete: "off",
    enterKeyHint: "send",
    maxLength: app.catalog.limits.chat,
    placeholder: "Say something",
    "aria-label": "Message",
  });
  /** The line that the server has yet to pass on. If it refuses, the line is given back. */
  let unconfirmed = "";
  function say() {
    if (!input.value.trim()) return;
    unconfirmed = input.value;
    input.value = "";
    app.send({ type: "say", text: unconfirmed });
  }
  const { session } = app;
  const unsubscribe = session.subscribe((news) => {
    if (news?.type === "chat_cleared") log.replaceChildren();
    if (news?.type === "error" || news?.type === "interrupted") input.value ||= unconfirmed;
    else if (news?.type !== "chat" || news.text !== unconfirmed.trim()) return;
    unconfirmed = "";
  });
  const element = section("Chat", log, form(say, input, h("button.small", null, "Send")));
  element.classList.add("chat");

  /** @type {WeakSet<object>} */
  const shown = new WeakSet();
  return {
    element,
    update() {
      const fresh = app.session.chat.filter((line) => !shown.has(line));
      if (!fresh.length) return;
      const follows = log.scrollTop + log.clientHeight >= log.scrollHeight - 24;
      for (const line of fresh) {
        shown.add(line);
        log.append(h("p", null, h("b", null, bdi(line.name)), " ", bdi(line.text)));
      }
      while (log.children.length > 100) log.firstChild?.remove();
      // A dialog's log has no height until the dialog has opened.
      if (follows) queueMicrotask(() => log.scrollTo(0, log.scrollHeight));
    },
    close() {
      draft = input.value;
      unsubscribe();
    },
  };
}
