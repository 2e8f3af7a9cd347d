/** What goes round any screen: announcements, chat, and trouble with the connection. */

import { bdi, h, redrawIn } from "../shared/dom.js";
import { tr } from "../shared/translation.js";
import { NAME } from "./spectator.js";

/** @typedef {import("./spectator.js").Spectator} Spectator */

const ANNOUNCEMENT_SECONDS = 30;
const CHAT_LINES = 3;

/** @param {Spectator} spectator */
function describeTrouble({ session, turnedAway }) {
  const values = { name: NAME };
  if (turnedAway === "door_closed")
    return tr("The door is closed: in the console, admit “{name}” or open the door.", values);
  if (turnedAway === "banned") return tr("“{name}” is banned: undo that in the console.", values);
  if (!session.lost && !session.interrupted) return "";
  return turnedAway === "server_full"
    ? tr("The server is full. This page will go on by itself.")
    : tr("Waiting for the server. This page will go on by itself.");
}

/**
 * @param {Spectator} spectator
 * @param {number} now
 */
export function banners(spectator, now) {
  const { announcement } = spectator;
  const left = announcement ? announcement.at + ANNOUNCEMENT_SECONDS - now : 0;
  if (left > 0) redrawIn(left);
  return [
    h("p.trouble", { role: "status" }, describeTrouble(spectator)),
    h("p.announcement", { role: "status", dir: "auto" }, left > 0 && announcement?.text),
  ];
}

/** @param {Spectator} spectator */
export function chat({ state, session }) {
  if (!state?.chat) return null;
  const lines = session.chat.filter((line) => !line.announcement).slice(-CHAT_LINES);
  const rows = lines.map(({ name, text }) =>
    h("li", null, h("b", null, bdi(name)), " ", bdi(text)),
  );
  return h("ol.chat", { "aria-label": tr("Chat") }, rows);
}
