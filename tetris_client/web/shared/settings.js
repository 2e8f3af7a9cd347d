// A player's settings: what there is to set, what each allows, and how they are kept.

import {
  DEFAULT_KEYMAPS,
  DEFAULT_NUMBERS,
  PALETTES,
  RANGES,
  SKINS,
  USUAL_SKIN,
} from "./generated/tables.js";

const VERSION = 2;
const STORED_AS = "tetris.settings";
/** The `soft_drop` that stands for no delay at all, because JSON has no infinity. */
export const INSTANT = RANGES.soft_drop[1];

export const HANDLING = ["das", "arr", "soft_drop", "das_cut", "drop_guard"];

const DEFAULTS = {
  /** Only the last release stored one. `play/player/memory.js` takes it over. */
  name: "",
  rules: "modern",
  mode: "endless",
  touch: "buttons",
  palette: "standard",
  skin: USUAL_SKIN,
  scenery: "on",
  vibration: "auto",
  /** Whether rates, the ping and a game's ranking are shown. A newcomer has no use for them. */
  statistics: "off",
  ghost: "auto",
  motion: "system",
  ...DEFAULT_NUMBERS,
};

/** @typedef {typeof DEFAULTS} Values */

/** @type {Record<string, string[]>} */
const CHOICES = {
  touch: ["buttons", "gestures", "off"],
  palette: Object.keys(PALETTES),
  skin: Object.keys(SKINS),
  scenery: ["on", "off"],
  vibration: ["auto", "on", "off"],
  statistics: ["off", "on"],
  ghost: ["auto", "on", "off"],
  motion: ["system", "reduced", "full"],
};

/**
 * @param {string} name
 * @param {unknown} value
 */
export function allows(name, value) {
  const [range, choices] = [RANGES[name], CHOICES[name]];
  if (range) return typeof value === "number" && value >= range[0] && value <= range[1];
  return typeof value === "string" && (!choices || choices.includes(value));
}

/** @type {(stored: Record<string, unknown>, controls: boolean) => Record<string, unknown>} */
function partOf(stored, controls) {
  const isControl = (/** @type {string} */ it) => it.startsWith("keys.") || HANDLING.includes(it);
  return Object.fromEntries(Object.entries(stored).filter(([it]) => isControl(it) === controls));
}

/**
 * Only what the player has changed is stored, under flat names such as `das` and `keys.modern.hold`.
 * A damaged value falls back to its default alone, and what a later release stored is kept.
 */
export class Settings {
  /** @type {Record<string, unknown>} */
  #stored = {};
  /** @type {Set<() => void>} */
  #listeners = new Set();
  /** @type {Record<string, unknown> | null} They stand in for the device's handling and keys. */
  playersControls = null;
  /** @type {(() => void) | null} */
  #onControls = null;
  #storage;
  #systemMotion = globalThis.matchMedia?.("(prefers-reduced-motion: reduce)");
  /** @type {Readonly<Values>} */
  values = DEFAULTS;
  /** The colours, with the skin. Boards are drawn afresh when it is another object. */
  palette = PALETTES[DEFAULTS.palette];
  /** False if the browser refused to keep the latest change. */
  isSaved = true;

  /** @param {{read: (key: string) => unknown, write: (key: string, value: unknown) => boolean}} storage */
  constructor(storage) {
    this.#storage = storage;
    this.#systemMotion?.addEventListener("change", () => this.#apply());
    this.reload();
  }

  /** Take in what another tab has stored. */
  reload() {
    const stored = this.#storage.read(STORED_AS);
    if (stored && typeof stored === "object" && !Array.isArray(stored))
      this.#stored = { ...stored };
    // Version 1 showed the statistics to everyone, so whoever is used to them keeps them.
    if (this.#stored.version === 1) this.#stored.statistics ??= "on";
    this.#apply();
  }

  /** @param {() => void} listener Called after every change, until the result is called. */
  subscribe(listener) {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  /**
   * @param {Record<string, unknown> | null} controls With none, a player starts from the device's.
   * @param {(() => void) | null} onChange With this, a change to a control is the player's alone.
   */
  usePlayers(controls, onChange) {
    [this.playersControls, this.#onControls] = [controls, onChange];
    this.#apply();
  }

  /** The handling and keys in use, by their stored names. */
  get controls() {
    return this.playersControls ?? partOf(this.#stored, true);
  }

  get #inUse() {
    const own = this.playersControls;
    return own ? { ...partOf(this.#stored, false), ...own } : this.#stored;
  }

  /** @param {Partial<Values>} changes */
  change(changes) {
    this.#store({ ...this.#inUse, ...changes });
  }

  /**
   * @param {string} style
   * @param {import("./keymaps.js").Keymap} changes
   */
  bind(style, changes) {
    const named = Object.entries(changes).map(([action, keys]) => [
      `keys.${style}.${action}`,
      keys,
    ]);
    this.#store({ ...this.#inUse, ...Object.fromEntries(named) });
  }

  /** @param {(name: string) => boolean} chosen Which stored names go back to their defaults. */
  reset(chosen) {
    this.#store(Object.fromEntries(Object.entries(this.#inUse).filter(([name]) => !chosen(name))));
  }

  /**
   * @param {string} style
   * @returns {import("./keymaps.js").Keymap}
   */
  keymap(style) {
    const keymap = { ...(DEFAULT_KEYMAPS[style] ?? DEFAULT_KEYMAPS.modern) };
    for (const action of Object.keys(keymap)) {
      const keys = (this.playersControls ?? this.#stored)[`keys.${style}.${action}`];
      if (Array.isArray(keys) && keys.every((key) => typeof key === "string"))
        keymap[action] = keys;
    }
    return keymap;
  }

  /** @param {string} style */
  ghost(style) {
    return this.values.ghost === "on" || (this.values.ghost === "auto" && style === "modern");
  }

  /** Times are in milliseconds, and `soft_drop` multiplies gravity. */
  get handling() {
    const { das, arr, soft_drop, das_cut, drop_guard } = this.values;
    return { das, arr, soft_drop: soft_drop < INSTANT ? soft_drop : Infinity, das_cut, drop_guard };
  }

  /** Whoever has asked for silence or for less motion gets no vibration until they ask for it. */
  get vibrates() {
    const { vibration, volume } = this.values;
    return vibration === "auto" ? volume > 0 && !this.reducedMotion : vibration === "on";
  }

  get statistics() {
    return this.values.statistics === "on";
  }

  get reducedMotion() {
    const { motion } = this.values;
    return motion === "reduced" || (motion === "system" && Boolean(this.#systemMotion?.matches));
  }

  /** From 0 to 1. */
  get volume() {
    return this.values.volume / 100;
  }

  /** @param {Record<string, unknown>} all */
  #store(all) {
    const controls = partOf(all, true);
    const stored = this.#onControls
      ? { ...partOf(all, false), ...partOf(this.#stored, true) }
      : all;
    if (this.#onControls && JSON.stringify(controls) !== JSON.stringify(this.controls)) {
      this.playersControls = controls;
      this.#onControls();
    }
    this.#stored = { ...stored, version: Math.max(VERSION, Number(stored.version) || 0) };
    this.isSaved = this.#storage.write(STORED_AS, this.#stored);
    this.#apply();
  }

  #apply() {
    const inUse = this.#inUse;
    const valid = Object.keys(DEFAULTS).filter((name) => allows(name, inUse[name]));
    this.values = {
      ...DEFAULTS,
      ...Object.fromEntries(valid.map((name) => [name, inUse[name]])),
    };
    this.palette = { ...PALETTES[this.values.palette], skin: this.values.skin };
    for (const listener of [...this.#listeners]) listener();
  }
}
