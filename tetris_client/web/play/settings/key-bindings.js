// Choosing the keys and gamepad buttons for each action.

import { button, h } from "../../shared/dom.js";
import { DEFAULT_KEYMAPS } from "../../shared/generated/tables.js";
import { keyLabel, keyName } from "../../shared/key-names.js";
import { tr } from "../../shared/translation.js";
import { segments } from "../../shared/ui/controls.js";
import { announce, toast } from "../../shared/ui/messages.js";
import { commaList, rulesName } from "../../shared/words.js";
import { pressedButtons } from "../input/gamepad.js";
import { ACTION_LABELS } from "./generated/words.js";

/** @typedef {import("../app.js").App} App */
/** @typedef {import("../../shared/ui/dialogs.js").Dialog} Dialog */

/**
 * @param {App} app
 * @returns {Dialog}
 */
export function keyBindingsDialog(app) {
  const { settings } = app;
  let { style } = app.ruleSet;
  /** @param {string} chosen */
  const choose = (chosen) => {
    style = chosen;
  };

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
    const values = { key: keyLabel(key), action: ACTION_LABELS[owners[0]] };
    if (owners.length) toast(tr("{key} was taken from {action}.", values));
    else announce(tr("{key} added.", values));
  }

  /**
   * @param {string} action
   * @param {readonly string[]} keys
   */
  function bindingRow(action, keys) {
    const label = ACTION_LABELS[action];
    const chips = keys.map((key, index) => {
      /** @param {Event} event The chip is about to go, so the row's last button takes the focus. */
      function onclick({ target }) {
        settings.bind(style, { [action]: keys.filter((each) => each !== key) });
        const more = target instanceof Element && target.closest(".binding")?.lastElementChild;
        if (more instanceof HTMLElement) more.focus();
      }
      const name = tr("Remove {key}", { key: keyLabel(key) });
      const properties = { key: `${index} ${key}`, onclick, "aria-label": name };
      return h("button.small", properties, `${keyLabel(key)} ×`);
    });
    const capture = () => app.dialogs.open(captureDialog(app, label, (key) => add(action, key)));
    return h(
      "div.setting.binding",
      { key: action, role: "group", "aria-label": label },
      h("div", null, label),
      h("div.keys", null, chips),
      button("+", capture, "small accent", {
        "aria-label": tr("Add a key for {action}", { action: label }),
      }),
    );
  }

  function view() {
    const keymap = settings.keymap(style);
    const users = app.catalog.rule_sets.filter((rules) => rules.style === style);
    const rules = commaList(users.map(({ name }) => rulesName(name)));
    const rows = Object.keys(ACTION_LABELS).map(
      (action) => keymap[action] && bindingRow(action, keymap[action]),
    );
    const reset = () => settings.reset((name) => name.startsWith(`keys.${style}.`));
    return h(
      "div.stack",
      null,
      segments(tr("For which rules"), Object.keys(DEFAULT_KEYMAPS), rulesName, style, choose, {
        help: tr("Used by {rules}", { rules }),
      }),
      h("div", null, rows),
      button(tr("Reset these keys"), reset, "quiet small"),
    );
  }
  return { title: tr("Keys and buttons"), view };
}

/**
 * @param {App} app
 * @param {string} label
 * @param {(key: string) => void} onKey
 * @returns {Dialog}
 */
function captureDialog(app, label, onKey) {
  /** @param {string} key */
  function take(key) {
    app.dialogs.closeTop();
    onKey(key);
  }

  let held = pressedButtons();
  let frame = requestAnimationFrame(readGamepads);
  /** A gamepad sends no events. */
  function readGamepads() {
    frame = requestAnimationFrame(readGamepads);
    const before = held;
    held = pressedButtons();
    const pressed = held.find((each) => !before.includes(each));
    if (pressed) take(pressed);
  }

  /** @type {string | null} */
  let down = null;
  const prompt = h(
    "p.situation.centred",
    {
      tabIndex: -1,
      autofocus: true,
      onkeydown(event) {
        if (event.code === "Escape") return;
        event.preventDefault();
        if (!event.repeat) down = keyName(event);
      },
      // Taken on release, or a held Enter or Space would press the button that gets the focus back.
      onkeyup(event) {
        if (down && down === keyName(event)) take(down);
      },
    },
    tr("Press a key or a gamepad button"),
    h("small", null, tr("Esc cancels")),
  );
  return { title: label, view: () => prompt, close: () => cancelAnimationFrame(frame) };
}
