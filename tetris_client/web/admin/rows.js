// The console's lists, and its rows of buttons.

import { bdi, button, h, memo } from "../shared/dom.js";
import { badge } from "../shared/draw/badge.js";
import { PALETTES } from "../shared/generated/tables.js";
import { tr } from "../shared/translation.js";

/**
 * @typedef {object} Action A button, or with `href` a link.
 * @property {string} label
 * @property {() => void} [act]
 * @property {string} [href] Anything but one of the console's own views opens in a new tab.
 * @property {string} [look] Such as "primary" or "danger".
 */
/**
 * @typedef {object} Row A row whose data is unchanged is not drawn again, and keeps its old actions.
 * @property {string} title
 * @property {string} [key] The title, unless this is given.
 * @property {string} [note]
 * @property {string} [place]
 * @property {string} [figure]
 * @property {boolean} [isPerson] A person's row has their badge.
 * @property {boolean} [faded]
 * @property {Actions} [actions]
 * @property {unknown} [unshown] Any data that the actions use and the row does not show.
 */
/** @typedef {(Action | false | null)[]} Actions */

/**
 * Buttons that are known by their place in the list, so that "Mute" becomes "Unmute" under the
 * focus. Leave `false` in the place of one that does not apply.
 * @param {Actions} actions
 * @param {string} about What the buttons act on, for a screen reader.
 */
export function buttonBar(actions, about = "") {
  const controls = actions.map((action, key) => {
    if (!action) return null;
    const { label, act = () => {}, href, look = "" } = action;
    const spoken = about ? tr("{action}: {name}", { action: label, name: about }) : label;
    const common = { key, className: `button small ${look}`, "aria-label": spoken };
    if (!href) return button(label, act, "", common);
    return h(
      "a",
      { ...common, rel: "noopener", href, target: href[0] === "#" ? "" : "_blank" },
      label,
    );
  });
  return h("div.buttons", null, controls);
}

/** @param {Row} row */
function rowView(row) {
  const { title, key = title, note, place, figure, isPerson, faded, actions = [] } = row;
  return memo("li", { key, className: faded ? "faded" : "" }, row, () => [
    place && h("span.place", null, place),
    isPerson && badge(title, PALETTES.standard),
    h("div.words", null, h("b", null, bdi(title)), h("small", null, note)),
    figure && h("span.figure", null, figure),
    buttonBar(actions, title),
  ]);
}

/**
 * @param {string} label
 * @param {Row[]} rows Of two with one key, only the last is shown.
 * @param {string} empty What to say when there are no rows.
 */
export function rowList(label, rows, empty = "", isCrowd = false) {
  const properties = { "aria-label": label, className: isCrowd ? "crowd" : "" };
  const list = h("ul.list.rows", properties, rows.map(rowView));
  return h("div", null, list, !rows.length && h("p.muted", null, empty));
}

/**
 * The address of one room's or tournament's page.
 * @param {"rooms" | "tournaments"} tab
 * @param {string} name
 */
export function pageLink(tab, name) {
  return `#${tab}?${new URLSearchParams({ name })}`;
}
