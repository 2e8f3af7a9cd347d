// Parts that several pages are made of.

import { button, h, redrawIn } from "../shared/dom.js";
import { replayLink } from "../shared/links.js";
import { now } from "../shared/net/link.js";
import { tr, trContext } from "../shared/translation.js";
import { segments } from "../shared/ui/controls.js";
import { describeCount, rulesName } from "../shared/words.js";

/** @typedef {import("../shared/dom.js").Child} Child */

/**
 * @param {import("./app.js").App} app
 * @param {string} title
 * @param {Child[]} actions
 */
export function titleBar(app, title, ...actions) {
  return h(
    "header.bar",
    null,
    button(tr("Back"), () => app.back(), "small"),
    h("h1", null, title),
    ...actions,
  );
}

/**
 * The middle of a row in a list: a name, over a line of details.
 * @param {Child} title
 * @param {string} details
 */
export function rowWords(title, details) {
  return h("div.words", null, h("b", null, title), h("small", null, details));
}

/**
 * The replay opens in another tab, so that this one keeps its seat.
 * @param {string} match
 */
export function replayButton(match) {
  return h(
    "a.button",
    { href: replayLink(match), target: "_blank" },
    trContext("a noun", "Replay"),
  );
}

/**
 * The server's time, for a view that counts down. The view is drawn again at the next second.
 * @param {import("./app.js").App["session"]} session
 * @param {number} deadline
 */
export function timeInCount({ clock }, deadline) {
  const time = clock.read(now());
  const left = deadline - time;
  // The clock is set by a pong, which causes no redraw.
  if (!clock.isMeasured) redrawIn(0.25);
  else redrawIn(left > 0 ? left % 1 || 1 : 1);
  return time;
}

/**
 * The count to a set's next round or to the automatic start. Empty if there is none.
 * @param {import("./app.js").App["session"]} session
 */
export function roomCount(session) {
  const { room } = session;
  const deadline = room?.next_round ?? room?.starts_at ?? null;
  return room && deadline !== null ? describeCount(room, timeInCount(session, deadline)) : "";
}

/**
 * What the button that leads into a room says.
 * @param {string} name
 * @param {import("../shared/generated/events.js").Listing} [listing]
 */
export function joinLabel(name, listing) {
  if (!listing?.tournament) return tr("Join {name}", { name });
  return listing.playing ? tr("Open {name}", { name }) : tr("Enter {name}", { name });
}

/**
 * The rule sets as a row of tabs. The choice is kept in the settings.
 * @param {import("./app.js").App} app
 */
export function rulesChoice({ catalog, settings, ruleSet }) {
  const names = catalog.rule_sets.map(({ name }) => name);
  const choose = (/** @type {string} */ rules) => settings.change({ rules });
  return segments(tr("Rules"), names, rulesName, ruleSet.name, choose, { help: ruleSet.summary });
}
