/** What goes round any screen: announcements, chat, and trouble with the connection. */

import { now } from "../shared/net/link.js";
import { bdi, fill, h, setText } from "../shared/old/dom.js";
import { NAME } from "./spectator.js";

const ANNOUNCEMENT_SECONDS = 30;
const CHAT_LINES = 3;

/** @param {import("./spectator.js").Spectator} spectator */
function describeTrouble({ session, turnedAway }) {
  if (turnedAway === "door_closed")
    return `The door is closed: in the console, admit “${NAME}” or open the door.`;
  if (turnedAway === "banned") return `“${NAME}” is banned: undo that in the console.`;
  if (!session.lost && !session.interrupted) return "";
  const why = turnedAway === "server_full" ? "The server is full." : "Waiting for the server.";
  return `${why} This page will go on by itself.`;
}

/** @param {import("./spectator.js").Spectator} spectator */
export function notices(spectator) {
  const announcement = h("p.announcement", { role: "status", dir: "auto" });
  const trouble = h("p.trouble", { role: "status" });
  const chat = h("ol.chat", { "aria-label": "Chat" });
  const { session } = spectator;
  let [announcedAt, chatShown] = [0, ""];

  session.subscribe((news) => {
    if (news?.type === "chat_cleared") setText(announcement, "");
    if (news?.type !== "chat" || !news.announcement) return;
    setText(announcement, news.text);
    announcedAt = now();
  });

  return {
    above: [trouble, announcement],
    below: chat,
    /** @param {number} time */
    update(time) {
      if (time > announcedAt + ANNOUNCEMENT_SECONDS) setText(announcement, "");
      setText(trouble, describeTrouble(spectator));
      chat.hidden = !spectator.state?.chat;
      const said = chat.hidden ? [] : session.chat.filter((line) => !line.announcement);
      const lines = said.slice(-CHAT_LINES);
      if (chatShown === JSON.stringify(lines)) return;
      chatShown = JSON.stringify(lines);
      fill(
        chat,
        ...lines.map(({ name, text }) => h("li", null, h("b", null, bdi(name)), " ", bdi(text))),
      );
    },
  };
}
