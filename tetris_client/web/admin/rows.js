// The console's lists, and its rows of buttons.

import { bdi, button, h, memo, withClass } from "../shared/dom.js";
import { badge } from "../shared/draw/badge.js";
import { PALETTES } from "../shared/generated/tables.js";
import { tr } from "../shared/translation.js";

/**
 * @typedef {object} Action A button, or with `href` a link.
 * @property {string} label
 * @property {() => void} [act]
 * @property {string} [href] Anything but one of the console's own views opens in a new tab.
 * @property {string} [look] Such as "primary" or "danger".
 * @property {boolean} [disabled]
 */
/**
 * @typedef {object} Row A row whose data is unchanged is not drawn again, and keeps its old actions.
 * @property {string} title
 * @property {string} [key] The title, unless this is given.
 * @property {string} [spoken] What a screen reader calls the row, if the title is not enough.
 * @property {string} [note]
 * @property {string} [status] A line under the note.
 * @property {boolean} [warns] Whether the status is a warning.
 * @property {string} [place]
 * @property {string} [figure]
 * @property {boolean} [isPerson] A person's row has their badge.
 * @property {string} [badge] The one that they chose.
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
    const { label, act = () => {}, href, look = "", disabled } = action;
    const spoken = about ? tr("{action}: {name}", { action: label, name: about }) : label;
    const common = { key, className: `button small ${look}`, "aria-label": spoken };
    // A button that was really disabled would lose the keyboard's focus as it was pressed.
    const state = { "aria-disabled": disabled ? "true" : undefined };
    if (!href) return button(label, () => disabled || act(), "", { ...common, ...state });
    return h(
      "a",
      { ...common, rel: "noopener", href, target: href[0] === "#" ? "" : "_blank" },
      label,
    );
  });
  return h("div.buttons", { className: actions.length > 1 ? "several" : "" }, controls);
}

/**
 * The same in two columns, where a button that changes its label moves no other.
 * @param {Actions} actions
 */
export function buttonGrid(actions) {
  return withClass("grid", buttonBar(actions));
}

/**
 * @param {string} name
 * @param {string} [chosen]
 */
export function playerBadge(name, chosen) {
  return badge(name, PALETTES.standard, undefined, chosen);
}

/**
 * Such as "Requests (3)". A count of 0 is left out.
 * @param {string} label
 * @param {number} count
 */
export function withCount(label, count) {
  return count ? tr("{label} ({count})", { label, count }) : label;
}

/** @param {Row} row */
function rowView(row) {
  const { title, key = title, note, place, figure, isPerson, faded, actions = [] } = row;
  const status =
    row.status && h("small.status", { className: row.warns ? "warning" : "" }, row.status);
  return memo("li", { key, className: faded ? "faded" : "" }, row, () => [
    place && h("span.place", null, place),
    isPerson && playerBadge(title, row.badge),
    h("div.words", null, h("b", null, bdi(title)), h("small", null, note), status),
    figure && h("span.figure", null, figure),
    buttonBar(actions, row.spoken ?? title),
  ]);
}

/**
 * @param {string} label
 * @param {Row[]} rows Of two with one key, only the last is shown.
 * @param {string} empty What to say when there are no rows.
 */
export function rowList(label, rows, empty = "", isCrowd = false) {
  return listView(label, rows, empty, isCrowd ? "crowd" : "");
}

/**
 * The rows of a `SteadyList`, which also keep their height.
 * @param {string} label
 * @param {Row[]} rows
 */
export function steadyRows(label, rows, empty = "") {
  return listView(label, rows, empty, "steady");
}

/** @type {(label: string, rows: Row[], empty: string, className: string) => import("../shared/dom.js").Child} */
function listView(label, rows, empty, className) {
  const list = h("ul.list.rows", { "aria-label": label, className }, rows.map(rowView));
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
