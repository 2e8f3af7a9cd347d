// The player's own settings. Each takes effect, and is stored, as it is changed.

import { choice, section, slider } from "../../shared/old/controls.js";
import { button, h } from "../../shared/old/dom.js";
import { confirmDialog } from "../../shared/old/prompts.js";
import { INSTANT, RANGES } from "../../shared/settings.js";
import { keyBindingsDialog } from "./key-bindings.js";

/** @typedef {import("../../shared/settings.js").Values} Values */

const SOFT_DROPS = [1, 2, 3, 4, 5, 6, 8, 10, 15, 20, 30, 40, INSTANT];

/**
 * @param {import("../app.js").App} app
 * @returns {import("../../shared/old/dialogs.js").DialogView}
 */
export function settingsDialog(app) {
  const { settings } = app;
  /** @type {(() => void)[]} */
  const updates = [];

  /**
   * @template {keyof Values} K
   * @param {K} name
   * @param {(change: (value: Values[K]) => void) => {element: HTMLElement, set: (value: Values[K]) => void}} make
   */
  function setting(name, make) {
    const control = make((value) => settings.change({ [name]: value }));
    updates.push(() => control.set(settings.values[name]));
    return control.element;
  }

  /** @type {(name: "das" | "arr" | "das_cut" | "drop_guard" | "volume", label: string, help: string) => HTMLElement} */
  const number = (name, label, help) =>
    setting(name, (set) => slider(label, RANGES[name], set, help));
  /** @type {(name: "touch" | "palette" | "ghost" | "motion", label: string, texts: Record<string, string>, help?: string) => HTMLElement} */
  const word = (name, label, texts, help) =>
    setting(name, (set) => choice(label, Object.keys(texts), (value) => texts[value], set, help));

  const reset = () => settings.reset((name) => name !== "name" && name !== "version");
  const columns = h(
    "div.columns",
    null,
    section(
      "Controls",
      word(
        "touch",
        "Touch",
        { buttons: "Buttons", gestures: "Gestures", off: "Off" },
        "How a touch screen is played",
      ),
      button("Keys and gamepad buttons", () => app.dialogs.open(keyBindingsDialog(app)), "small"),
    ),
    section(
      "Look and sound",
      number("volume", "Volume", "0 is silent"),
      word(
        "palette",
        "Colours",
        { standard: "Standard", "colour-blind": "Colour-blind" },
        "Colour-blind also marks each piece",
      ),
      word(
        "ghost",
        "Ghost piece",
        { auto: "By the rules", on: "On", off: "Off" },
        "Shows where the piece will land",
      ),
      word(
        "motion",
        "Motion",
        { system: "System", reduced: "Reduced", full: "Full" },
        "Flashes, trails and confetti",
      ),
      setting("countdown", (set) =>
        choice(
          "Countdown",
          [0, 0.5, 1, 1.5],
          (n) => (n ? `${n} s` : "None"),
          set,
          "Before a game alone",
        ),
      ),
    ),
    section(
      "Handling",
      number("das", "Repeat delay (DAS)", "Milliseconds before a held direction repeats"),
      number("arr", "Repeat rate (ARR)", "Milliseconds between repeats; 0 goes to the wall"),
      setting("soft_drop", (set) =>
        choice("Soft drop", SOFT_DROPS, (n) => (n < INSTANT ? `${n}× gravity` : "Instant"), set),
      ),
      number("das_cut", "DAS cut", "Milliseconds that a repeat waits after a new piece"),
      number(
        "drop_guard",
        "Drop guard",
        "Milliseconds without hard drop after a piece locks by itself",
      ),
    ),
  );
  const confirmReset = () =>
    app.dialogs.open(
      confirmDialog(
        "Reset the settings?",
        "Your keys are reset too. Your name stays.",
        "Reset",
        reset,
      ),
    );
  const unsaved = h(
    "p.warning",
    null,
    "This browser is not storing settings, so they last only until the page is closed.",
  );
  return {
    title: "Settings",
    wide: true,
    element: h(
      "div.stack",
      null,
      unsaved,
      columns,
      button("Reset all settings", confirmReset, "quiet small"),
    ),
    update() {
      unsaved.hidden = settings.isSaved;
      for (const update of updates) update();
    },
  };
}
