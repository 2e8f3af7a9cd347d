// Choosing the keys and gamepad buttons for each action.

import { keyName } from "../../shared/key-names.js";
import { ACTION_LABELS, DEFAULT_KEYMAPS } from "../../shared/keymaps.js";
import { segments } from "../../shared/old/controls.js";
import { button, fill, h } from "../../shared/old/dom.js";
import { capitalised } from "../../shared/words.js";
import { pressedButtons } from "../input/gamepad.js";

/** @typedef {import("../app.js").App} App */
/** @typedef {import("../../shared/old/dialogs.js").DialogView} DialogView */

const POLL_MS = 30;

/**
 * @param {App} app
 * @returns {DialogView}
 */
export function keyBindingsDialog(app) {
  const { settings } = app;
  let { style } = app.ruleSet;
  const styles = segments(
    "For which rules",
    Object.keys(DEFAULT_KEYMAPS),
    capitalised,
    (chosen) => {
      style = chosen;
      app.changed();
    },
  );

  /**
   * A key does one thing, so it is taken from any other action.
   * @param {string} action
   * @param {string} key
   */
  function add(action, key) {
    const keymap = settings.keymap(style);
    const owners = Object.keys(keymap).filter(
      (other) => other !== action && keymap[other].includes(key),
    );
    const changes = Object.fromEntries(
      owners.map((other) => [other, keymap[other].filter((each) => each !== key)]),
    );
    settings.bind(style, { ...changes, [action]: [...new Set([...keymap[action], key])] });
    if (owners.length) app.toast(`${key} was taken from ${ACTION_LABELS[owners[0]]}.`);
    else app.announce(`${key} added.`);
  }

  const rows = Object.entries(ACTION_LABELS).map(([action, label]) => {
    const more = button(
      "+",
      () => app.dialogs.open(captureDialog(app, label, (key) => add(action, key))),
      "small accent",
    );
    more.setAttribute("aria-label", `Add a key for ${label}`);
    const bound = h("div.keys");
    const element = h(
      "div.setting.binding",
      { role: "group", "aria-label": label },
      h("div", null, label),
      bound,
      more,
    );
    let shown = "";
    function update() {
      const keys = settings.keymap(style)[action];
      element.hidden = !keys;
      if (!keys || shown === JSON.stringify(keys)) return;
      shown = JSON.stringify(keys);
      const chips = keys.map((key) => {
        const chip = button(
          `${key} ×`,
          () => {
            settings.bind(style, { [action]: keys.filter((each) => each !== key) });
            more.focus();
          },
          "small",
        );
        chip.setAttribute("aria-label", `Remove ${key}`);
        return chip;
      });
      fill(bound, ...chips);
    }
    return { element, update };
  });

  const reset = button(
    "Reset these keys",
    () => settings.reset((name) => name.startsWith(`keys.${style}.`)),
    "quiet small",
  );
  return {
    title: "Keys and buttons",
    element: h(
      "div.stack",
      null,
      styles.element,
      h("div", null, ...rows.map(({ element }) => element)),
      reset,
    ),
    update() {
      const users = app.catalog.rule_sets.filter((rules) => rules.style === style);
      styles.set(style, `Used by ${users.map(({ name }) => capitalised(name)).join(", ")}`);
      for (const row of rows) row.update();
    },
  };
}

/**
 * @param {App} app
 * @param {string} label
 * @param {(key: string) => void} onKey
 * @returns {DialogView}
 */
function captureDialog(app, label, onKey) {
  /** @param {string} key */
  function take(key) {
    app.dialogs.closeTop();
    onKey(key);
  }
  let held = pressedButtons();
  const poll = setInterval(() => {
    const before = held;
    held = pressedButtons();
    const pressed = held.find((each) => !before.includes(each));
    if (pressed) take(pressed);
  }, POLL_MS);

  const element = h(
    "p.situation.centred",
    { tabIndex: -1, autofocus: true },
    "Press a key or a gamepad button",
    h("small", null, "Esc cancels"),
  );
  /** @type {string | null} */
  let down = null;
  element.onkeydown = (event) => {
    if (event.code === "Escape" || event.code === "Tab") return;
    event.preventDefault();
    if (!event.repeat) down = keyName(event);
  };
  // Taken on release, or a held Enter or Space would press the button that gets the focus back.
  element.onkeyup = (event) => {
    if (down && down === keyName(event)) take(down);
  };
  return { title: label, element, close: () => clearInterval(poll) };
}
