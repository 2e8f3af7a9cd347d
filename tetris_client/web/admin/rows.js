// The console's lists. A row and its buttons outlast updates, so they keep the focus.

import { badge } from "../shared/old/badge.js";
import { bdi, fill, h, keyedList, setText } from "../shared/old/dom.js";
import { PALETTES } from "../shared/palette.js";

/**
 * @typedef {object} Action A button, or with `href` a link.
 * @property {string} label
 * @property {() => void} [act]
 * @property {string} [href] Anything but one of the console's own views opens in a new tab.
 * @property {string} [look] Such as "primary" or "danger".
 */
/**
 * @typedef {object} Row
 * @property {string} title
 * @property {string} [key] The title, unless this is given.
 * @property {string} [note]
 * @property {string} [place]
 * @property {string} [figure]
 * @property {boolean} [isPerson] A person's row has their badge.
 * @property {boolean} [faded]
 * @property {Actions} [actions]
 */
/** @typedef {(Action | false | null)[]} Actions */

/**
 * Buttons that are known by their place in the list, so that "Mute" becomes "Unmute" under the
 * focus. Leave `false` in the place of one that does not apply.
 */
export function buttonBar() {
  const element = h("div.buttons");
  /** @type {Actions} */
  let latest = [];
  const showAll = keyedList(
    element,
    (/** @type {Action & {index: number, about: string}} */ it) => `${it.index} ${!it.href}`,
    ({ index, href }) => {
      const control = href ? h("a", { rel: "noopener" }) : h("button", { type: "button" });
      control.onclick = () => void (latest[index] || null)?.act?.();
      return {
        element: control,
        show({ label, href = "", look = "", about }) {
          setText(control, label);
          control.className = `button small ${look}`;
          control.setAttribute("aria-label", about ? `${label}: ${about}` : label);
          if (href) Object.assign(control, { href, target: href[0] === "#" ? "" : "_blank" });
        },
      };
    },
  );
  return {
    element,
    /**
     * @param {Actions} actions
     * @param {string} about What they act on, for a screen reader.
     */
    show(actions, about = "") {
      latest = actions;
      showAll(actions.flatMap((action, index) => (action ? [{ ...action, index, about }] : [])));
    },
  };
}

/**
 * @param {string} label
 * @param {string} empty What to say when there are no rows.
 */
export function rowList(label, empty = "", isCrowd = false) {
  const list = h("ul.list.rows", { "aria-label": label });
  list.classList.toggle("crowd", isCrowd);
  const nothing = h("p.muted", { hidden: true }, empty);
  /** @type {Map<string, Row>} A row that looks the same is not shown again, but acts anew. */
  let latest = new Map();
  const keyOf = (/** @type {Row} */ row) => row.key ?? row.title;
  const showAll = keyedList(list, keyOf, (first) => {
    const [title, note, bar] = [h("b"), h("small"), buttonBar()];
    const [place, figure] = [h("span.place"), h("span.figure")];
    const words = h("div.words", null, title, note);
    const picture = first.isPerson && badge(first.title, PALETTES.standard);
    return {
      element: h("li", null, place, picture, words, figure, bar.element),
      show(row) {
        fill(title, bdi(row.title));
        setText(note, row.note ?? "");
        setText(place, row.place ?? "");
        setText(figure, row.figure ?? "");
        [place.hidden, figure.hidden] = [!row.place, !row.figure];
        words.parentElement?.classList.toggle("faded", Boolean(row.faded));
        const actions = (row.actions ?? []).map((action, index) => {
          const act = () => (latest.get(keyOf(row))?.actions?.[index] || null)?.act?.();
          return action && { ...action, act };
        });
        bar.show(actions, row.title);
      },
    };
  });
  return {
    element: h("div", null, list, nothing),
    /** @param {Row[]} rows Of two with one key, only the last is shown. */
    show(rows) {
      latest = new Map(rows.map((row) => [keyOf(row), row]));
      showAll([...latest.values()]);
      nothing.hidden = rows.length > 0;
    },
  };
}

/**
 * The address of one room's or tournament's view.
 * @param {"rooms" | "tournaments"} tab
 * @param {string} name
 */
export function viewLink(tab, name) {
  return `#${tab}?${new URLSearchParams({ name })}`;
}
