/** Keys, gamepads and fingers, joined into one stream of actions for a match. */

import { hasHalfTurn } from "../../shared/engine/rule-data.js";
import { actionOf } from "../../shared/keymaps.js";
import { AutoRepeat, PLAY_ACTIONS } from "../input/auto-repeat.js";
import { Gamepads } from "../input/gamepad.js";
import { listenToKeyboard } from "../input/keyboard.js";

/**
 * @typedef {import("../input/auto-repeat.js").Playable
 *   & {phase: string, ruleData: import("../../shared/generated/events.js").RuleData}} Played
 */

/** How long a closed game's held keys wait for a next game. No release is heard in that time. */
const CARRY_OVER_MS = 50;

/** @type {Controls | null} */
let latest = null;

export class Controls {
  /** @type {Played} */
  #match;
  #settings;
  #command;
  #afterKeys;
  #keys;
  #gamepads = new Gamepads(this);
  #listening = new AbortController();
  #closedAt = Infinity;

  /**
   * @param {Played} match
   * @param {import("../../shared/settings.js").Settings} settings
   * @param {(action: string, id: string) => boolean} command Sees each action first, and says
   *   whether it has dealt with it.
   * @param {() => void} [afterKeys] Called after every keystroke and every frame.
   */
  constructor(match, settings, command, afterKeys) {
    this.#afterKeys = afterKeys;
    this.#match = match;
    this.#settings = settings;
    this.#command = command;
    const countingDown = () => match.phase === "countdown" || !match.game;
    this.#keys = new AutoRepeat(match, settings.handling, countingDown);
    listenToKeyboard(this, this.#listening.signal);
    // A direction, turn or hold that is held across a restart counts in the new game.
    if (latest && performance.now() - latest.#closedAt < CARRY_OVER_MS) {
      for (const [id, action] of latest.#keys.keysToCarryOver()) {
        if (id.startsWith("touch") || !this.allows(action)) continue;
        this.#keys.keyDown(id, action, performance.now() / 1000);
      }
    }
    latest = this;
  }

  close() {
    this.#listening.abort();
    this.#closedAt = performance.now();
  }

  get keymap() {
    return this.#settings.keymap(this.#match.ruleData.rules.style);
  }

  /**
   * False for what the rules or the room's options have turned off.
   * @param {string} action
   */
  allows(action) {
    const data = this.#match.ruleData;
    return action === "hold" ? data.rules.hold : action !== "half_turn" || hasHalfTurn(data);
  }

  /** @param {string} key */
  actionOf(key) {
    return actionOf(this.keymap, key);
  }

  /** @type {(id: string, action: string, now: number) => void} */
  down(id, action, now) {
    if (this.#command(action, id) || !PLAY_ACTIONS.has(action) || !this.allows(action)) return;
    this.#keys.keyDown(id, action, now);
    this.#afterKeys?.();
  }

  /** @type {(id: string, now: number) => void} */
  up(id, now) {
    this.#keys.keyUp(id, now);
  }

  /** @type {(action: string, now: number) => void} */
  tap(action, now) {
    this.down("touch", action, now);
    this.up("touch", now);
  }

  releaseAll() {
    this.#keys.releaseAll();
  }

  /** @param {number} now */
  poll(now) {
    this.#keys.handling = this.#settings.handling;
    this.#gamepads.poll(now);
    this.#keys.poll(now);
    this.#afterKeys?.();
  }
}
