// The player's own settings. Each takes effect, and is stored, as it is changed.

import { button, h } from "../../shared/dom.js";
import { RANGES } from "../../shared/generated/tables.js";
import { INSTANT } from "../../shared/settings.js";
import { tr, trContext } from "../../shared/translation.js";
import { choice, section, slider } from "../../shared/ui/controls.js";
import { confirmDialog } from "../../shared/ui/prompts.js";
import { lookSettings, soundSettings } from "./ambience.js";
import { LOOK_AND_SOUND, PALETTE_NAMES } from "./generated/words.js";
import { softDropText, timeText } from "./handling-text.js";
import { keyBindingsDialog } from "./key-bindings.js";
import { ttcButton } from "./ttc.js";

/** @typedef {import("../../shared/dom.js").Child} Child */

const SOFT_DROPS = [1, 2, 3, 4, 5, 6, 8, 10, 15, 20, 30, 40, INSTANT];
const COUNTDOWNS = [0, 0.5, 1, 1.5];
const CHOICES = {
  touch: { buttons: tr("Buttons"), gestures: tr("Gestures"), off: tr("Off") },
  palette: PALETTE_NAMES,
  statistics: { off: tr("Off"), on: tr("On") },
  ghost: { auto: tr("By the rules"), on: tr("On"), off: tr("Off") },
  motion: {
    system: tr("System"),
    reduced: tr("Reduced"),
    full: trContext("how much motion", "Full"),
  },
};
const UNSAVED = tr(
  "This browser is not storing settings, so they last only until the page is closed.",
);

/** @param {number} seconds */
function countdownText(seconds) {
  return seconds ? tr("{seconds} s", { seconds }) : tr("None");
}

/**
 * @param {import("../app.js").App} app
 * @returns {import("../../shared/ui/dialogs.js").Dialog}
 */
export function settingsDialog(app) {
  const { settings, dialogs } = app;
  /** @type {(name: string) => (value: unknown) => void} */
  const set = (name) => (value) => settings.change({ [name]: value });

  /** @type {(name: "das" | "arr" | "das_cut" | "drop_guard" | "volume", label: string, help: string) => Child} */
  const number = (name, label, help) =>
    slider(label, RANGES[name], settings.values[name], set(name), { help });

  /** @type {(name: keyof typeof CHOICES, label: string, help: string) => Child} */
  function word(name, label, help) {
    /** @type {Record<string, string>} */
    const texts = CHOICES[name];
    const value = settings.values[name];
    return choice(label, Object.keys(texts), (each) => texts[each], value, set(name), { help });
  }

  /** @type {typeof number} */
  const time = (name, label, help) =>
    number(name, label, `${help}\n${timeText(settings.values[name])}`);
  const importing = ttcButton(app);

  function confirmReset() {
    const reset = () => settings.reset((name) => name !== "name" && name !== "version");
    const warning = tr("Your keys are reset too. Your name stays.");
    dialogs.open(confirmDialog(tr("Reset the settings?"), warning, tr("Reset"), reset));
  }

  function view() {
    const { countdown, soft_drop } = settings.values;
    const controls = section(
      tr("Controls"),
      word("touch", tr("Touch"), tr("How a touch screen is played")),
      button(tr("Keys and gamepad buttons"), () => dialogs.open(keyBindingsDialog(app)), "small"),
      importing,
    );
    const look = section(
      LOOK_AND_SOUND,
      number("volume", tr("Volume"), tr("Of the sound effects; 0 is silent")),
      soundSettings(settings),
      lookSettings(settings),
      word("palette", tr("Colours"), tr("Colour-blind also marks each piece")),
      word("statistics", tr("Numbers"), tr("Your speed, your ping, and whether a game is ranked")),
      word("ghost", tr("Ghost piece"), tr("Shows where the piece will land")),
      word("motion", tr("Motion"), tr("Flashes, trails and confetti")),
      choice(tr("Countdown"), COUNTDOWNS, countdownText, countdown, set("countdown"), {
        help: tr("Before a game alone"),
      }),
    );
    const handling = section(
      tr("Handling"),
      time("das", tr("Repeat delay (DAS)"), tr("Milliseconds before a held direction repeats")),
      time("arr", tr("Repeat rate (ARR)"), tr("Milliseconds between repeats; 0 goes to the wall")),
      choice(tr("Soft drop"), SOFT_DROPS, softDropText, soft_drop, set("soft_drop")),
      time("das_cut", tr("DAS cut"), tr("Milliseconds that a repeat waits after a new piece")),
      time(
        "drop_guard",
        tr("Drop guard"),
        tr("Milliseconds without hard drop after a piece locks by itself"),
      ),
    );
    return h(
      "div.stack",
      null,
      !settings.isSaved && h("p.warning", null, UNSAVED),
      h("div.columns", null, controls, look, handling),
      button(tr("Reset all settings"), confirmReset, "quiet small"),
    );
  }
  return { title: tr("Settings"), wide: true, view };
}
