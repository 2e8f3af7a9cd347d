// The dialog in which a room's host adds a bot.

import { button, h } from "../../shared/dom.js";
import { ADD_BOT } from "./generated/words.js";
import { nextLevel } from "./next-level.js";
import { opponentCard, opponentChoice } from "./opponents.js";

/**
 * @param {import("../app.js").App} app
 * @returns {import("../../shared/ui/dialogs.js").Dialog}
 */
export function addBotDialog(app) {
  const { room, progress } = app.session;
  const last = room?.members.filter((member) => member.level).at(-1);
  let level = last?.level ?? nextLevel(progress?.stars ?? []);
  const add = () => app.send({ type: "add_bot", level });
  const view = () =>
    h(
      "div.stack",
      null,
      opponentCard(app, level),
      opponentChoice(app, level, (to) => (level = to)),
      button(ADD_BOT, add, "primary closes"),
    );
  return { title: ADD_BOT, view, isOver: () => app.isPlaced && !app.isHost };
}
