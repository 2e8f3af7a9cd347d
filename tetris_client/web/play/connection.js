// What is said while there is no server to play on.

import { button, create, h, mount, redraw } from "../shared/dom.js";
import { MOVES, UNREACHABLE } from "../shared/net/protocol.js";
import { tr } from "../shared/translation.js";
import { PLAY_HERE, PLAYING_ELSEWHERE, SOMEONE_ELSES_TURN } from "./generated/words.js";

/** @typedef {import("./app.js").App} App */

const RELOAD = ["version", "bad_message", "wrong_server_password"];

/** @param {import("../shared/dom.js").Child[]} children */
function notice(...children) {
  return h("div.page.narrow.notice", null, h("h1.logo", null, tr("Tetris")), children);
}

export function connectingScreen() {
  return { view: () => notice(h("p.muted", null, tr("Connecting…"))) };
}

export function emptyScreen() {
  return { view: () => notice() };
}

export function unreachableNotice() {
  const again = button(tr("Try again"), () => location.reload(), "primary");
  return notice(h("p", null, UNREACHABLE), again);
}

export function unreachableScreen() {
  return { view: unreachableNotice };
}

/**
 * What is wrong with the connection: a title and a text. Null if nothing is.
 * @param {App} app
 */
function troubleOf({ session: { lost, lostCode, interrupted }, outdated, identification }) {
  if (outdated || lostCode === "version") {
    const text = tr("The server has been upgraded: reload the page to go on playing.");
    return [tr("A new version"), text];
  }
  if (lostCode === "banned") {
    return [tr("Banned"), `${lost} ${tr("If they let you back, reload the page.")}`];
  }
  // A code that is being tried may be this player's own, which ends the present connection.
  if (identification.isTurnedAway || (lost && identification.trial)) return null;
  if (lost && MOVES.includes(lostCode ?? "")) return [PLAYING_ELSEWHERE, lost];
  if (lost) return [tr("Disconnected"), lost];
  return interrupted ? [tr("Reconnecting…"), interrupted] : null;
}

/**
 * The buttons that may cure the trouble, if any can.
 * @param {App} app
 */
function remedy(app) {
  const { lost, lostCode } = app.session;
  const isVisitor = app.identification.link.who.role === "visitor";
  const turn = !isVisitor && button(SOMEONE_ELSES_TURN, () => app.endTurn());
  if (!app.outdated) {
    if (!lost) return null;
    if (lostCode === "banned") return turn;
    // Neither has the focus, or a key that was meant for the game would take the player back.
    if (MOVES.includes(lostCode ?? ""))
      return [button(PLAY_HERE, () => app.reconnect(), "primary"), turn];
  }
  const needsReload = app.outdated || RELOAD.includes(lostCode ?? "");
  const label = needsReload ? tr("Reload") : tr("Connect again");
  const act = () => (needsReload ? location.reload() : app.reconnect());
  return button(label, act, "primary", { created: (element) => element.focus() });
}

/**
 * A dialog over whatever is showing, which stays for as long as its cause does.
 * @param {App} app
 */
export function mountConnectionNotice(app) {
  const dialog = create("dialog.sheet", {
    role: "alertdialog",
    "aria-labelledby": "trouble-title",
    "aria-describedby": "trouble-text",
    oncancel: (event) => event.preventDefault(),
    // A browser closes the dialog on a second Esc all the same, and the redraw opens it again.
    onclose: redraw,
  });
  const open = () => {
    if (!dialog.open) document.body.appendChild(dialog).showModal();
  };
  mount(dialog, () => {
    const trouble = troubleOf(app);
    if (!trouble) {
      dialog.close();
      dialog.remove();
      return null;
    }
    const text = h(
      "p",
      { id: "trouble-text", role: "status", tabIndex: -1, autofocus: true },
      trouble[1],
    );
    return [
      h("div.bar", null, h("h2", { id: "trouble-title" }, trouble[0])),
      h("div.stack", { patched: open }, text, remedy(app)),
    ];
  });
}
