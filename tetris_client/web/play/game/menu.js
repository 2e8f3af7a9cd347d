/** The menu over a game. */

import { h } from "../../shared/dom.js";
import { tr } from "../../shared/translation.js";

/**
 * @typedef {object} Menu
 * @property {string} title
 * @property {string} about
 * @property {({label: string, act?: () => void, stays?: boolean} | false)[]} choices The first is
 *   the way back. A choice closes the menu unless it `stays`.
 */

/**
 * The choice that shows or hides the statistics. The results have it too.
 * @param {import("../../shared/settings.js").Settings} settings
 */
export function numbersSwitch(settings) {
  const isOn = settings.statistics;
  return {
    label: isOn ? tr("Hide the numbers") : tr("Show the numbers"),
    act: () => settings.change({ statistics: isOn ? "off" : "on" }),
  };
}

/** The menu, if it has the focus. */
function focusedMenu() {
  const dialog = document.activeElement?.closest("dialog");
  return dialog?.matches(".game-menu") ? dialog : null;
}

/** @param {number} step */
function moveFocus(step) {
  const buttons = [...(focusedMenu()?.querySelectorAll("button") ?? [])];
  const index = buttons.findIndex((each) => each.matches(":focus"));
  buttons.at((index + step) % buttons.length)?.focus();
}

/** @param {KeyboardEvent} event */
function onkeydown(event) {
  // The Esc that opened the menu may still be down.
  if (event.repeat) event.preventDefault();
  if (event.code === "ArrowUp") moveFocus(-1);
  if (event.code === "ArrowDown") moveFocus(1);
}

/**
 * @param {Menu} menu
 * @param {(event: Event) => void} onclose
 */
export function gameMenu({ title, about, choices }, onclose) {
  const buttons = choices.map((choice, index) => {
    if (!choice) return null;
    /** @param {Event} event */
    const onclick = ({ target }) => {
      if (!choice.stays && target instanceof Element) target.closest("dialog")?.close();
      choice.act?.();
    };
    return h(index ? "button" : "button.primary", { type: "button", onclick }, choice.label);
  });
  return h(
    "dialog.game-menu",
    { "aria-label": tr("Menu"), onclose, onkeydown, created: (dialog) => dialog.showModal() },
    h("h2", null, title),
    h("p.muted", null, about),
    buttons,
  );
}

/** @param {string} key The name of a gamepad's button. */
export function pressInMenu(key) {
  const [menu, focused] = [focusedMenu(), document.activeElement];
  if (!menu || !(focused instanceof HTMLElement)) return;
  if (key === "Pad Up") moveFocus(-1);
  if (key === "Pad Down") moveFocus(1);
  if (key === "Pad A") focused.click();
  if (key === "Pad B" || key === "Pad Start") menu.close();
}
