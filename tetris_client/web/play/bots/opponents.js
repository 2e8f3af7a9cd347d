// The ten opponents to choose from, on the ladder and for a room.

import { h } from "../../shared/dom.js";
import { tr } from "../../shared/translation.js";
import { face } from "./face.js";
import { BOT_LEVEL, BOT_TRAITS } from "./generated/words.js";
import { starRow } from "./stars.js";

/** @typedef {import("../app.js").App} App */
/** @typedef {import("../../shared/dom.js").Child} Child */

/** @type {(app: App, level: number, ...more: Child[]) => Child} */
export function opponentCard(app, level, ...more) {
  const words = [h("h2", null, BOT_LEVEL({ level })), h("p", null, BOT_TRAITS[level - 1])];
  return h("div.card.opponent", null, face(app, level), h("div", null, words), ...more);
}

/**
 * @param {App} app
 * @param {number} chosen
 * @param {(level: number) => void} choose
 * @param {readonly number[]} [stars] From level 1, if they are to be shown.
 */
export function opponentChoice(app, chosen, choose, stars) {
  const tiles = BOT_TRAITS.map((trait, index) => {
    const level = index + 1;
    const radio = h("input", {
      type: "radio",
      name: "level",
      checked: level === chosen,
      onchange: () => choose(level),
    });
    const inside = [
      face(app, level),
      h("b", { "aria-hidden": "true" }, String(level)),
      h("span.unseen", null, tr("{name}: {text}", { name: BOT_LEVEL({ level }), text: trait })),
      stars && starRow(stars[index] ?? 0),
    ];
    return h("label", null, radio, h("span", null, inside));
  });
  return h("div.opponents", { role: "radiogroup", "aria-label": tr("Bot level") }, tiles);
}
