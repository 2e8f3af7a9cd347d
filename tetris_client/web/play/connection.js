// What is said while there is no server to play on.

import { UNREACHABLE } from "../shared/net/protocol.js";
import { newId } from "../shared/old/controls.js";
import { button, h, setText } from "../shared/old/dom.js";

/** @typedef {import("./app.js").App} App */

const RELOAD = ["version", "bad_message", "wrong_server_password"];

/** @param {import("../shared/old/dom.js").Child[]} children */
function notice(...children) {
  return { element: h("div.page.narrow.notice", null, h("h1.logo", null, "Tetris"), ...children) };
}

export function connectingScreen() {
  return notice(h("p.muted", null, "Connecting…"));
}

export function unreachableScreen() {
  return notice(
    h("p", null, UNREACHABLE),
    button("Try again", () => location.reload(), "primary"),
  );
}

/**
 * A dialog over whatever is showing, which stays for as long as its cause does.
 * @param {App} app
 * @returns {() => void} What brings it up to date.
 */
export function connectionNotice(app) {
  const [title, text] = [h("h2", { id: newId() }), h("p", { id: newId(), role: "status" })];
  const needsReload = () => app.outdated || RELOAD.includes(app.session.lostCode ?? "");
  const action = button("", () => (needsReload() ? location.reload() : app.reconnect()), "primary");
  const dialog = h(
    "dialog.sheet",
    { role: "alertdialog", "aria-labelledby": title.id, "aria-describedby": text.id },
    h("div.bar", null, title),
    h("div.stack", null, text, action),
  );
  dialog.oncancel = (event) => event.preventDefault();
  // A browser closes it on a second Esc all the same.
  dialog.onclose = () => app.changed();

  /** @returns {[string, string] | null} */
  function trouble() {
    const { lost, lostCode, interrupted } = app.session;
    if (app.outdated || lostCode === "version") {
      return ["A new version", "The server has been upgraded: reload the page to go on playing."];
    }
    if (lostCode === "banned") return ["Banned", `${lost} If they let you back, reload the page.`];
    if (lost && !app.isTurnedAway) return ["Disconnected", lost];
    return interrupted ? ["Reconnecting…", interrupted] : null;
  }

  return () => {
    const words = trouble();
    if (!words) {
      dialog.close();
      dialog.remove();
      return;
    }
    const wasHidden = action.hidden;
    setText(title, words[0]);
    setText(text, words[1]);
    setText(action, needsReload() ? "Reload" : "Connect again");
    action.hidden = !app.outdated && (!app.session.lost || app.session.lostCode === "banned");
    if (!dialog.open) document.body.appendChild(dialog).showModal();
    else if (wasHidden && !action.hidden) action.focus();
  };
}
