/**
 * What the server keeps for a player, and does not answer a change to: their badge and controls.
 *
 * A player's controls never become the device's, which others may share. Until they change one,
 * they play with the device's own. Nothing is sent but a change, so a new device wipes nothing.
 */

import { MAX_CLIENT_FRAME } from "../../shared/generated/constants.js";
import { tr } from "../../shared/translation.js";
import { toast } from "../../shared/ui/messages.js";
import { Outbox } from "../outbox.js";
import { CONTROLS_VERSION, flattened, toKeep } from "./kept-controls.js";
import { keepCopy, takeCopy } from "./spare-controls.js";

/** @typedef {import("../../shared/generated/events.js").Controls} Controls */
/** @typedef {import("../../shared/generated/requests.js").Request} Request */

/** The server takes ten changes in ten seconds, and a slider makes far more. */
const INTERVAL_MS = 1400;
const TOO_MANY_KEYS = tr("That is too many keys to keep, so they last only while you play here.");

export class Profile {
  badge = "";
  #player = "";
  /** @type {import("../../shared/generated/events.js").Welcome | null} */
  #welcome = null;
  /** @type {Controls | null} The latest, even if they have since been turned off. */
  #controls = null;
  /** @type {Map<string, Request>} By type. */
  #unsent = new Map();
  /** @type {Request | null} */
  #lastSent = null;
  #outbox = new Outbox((request) => this.#transmit(request), INTERVAL_MS);
  #settings;
  #link;

  /**
   * @param {import("../../shared/settings.js").Settings} settings
   * @param {() => import("../../shared/net/link.js").Link} link The one in use.
   */
  constructor(settings, link) {
    this.#settings = settings;
    this.#link = link;
    addEventListener("pagehide", () => this.flush());
    document.addEventListener("visibilitychange", () => document.hidden && this.flush());
  }

  get controlsFollow() {
    return this.#settings.playersControls !== null;
  }

  /** @param {import("../../shared/generated/events.js").Welcome | null} welcome Null for nobody. */
  onWelcome(welcome) {
    const { player = "", badge = "", controls = null } = welcome ?? {};
    this.#outbox.clear();
    if (player !== this.#player) this.#unsent.clear();
    [this.#player, this.#welcome, this.#lastSent] = [player, welcome, null];
    const copy = welcome && takeCopy(welcome);
    if (!this.#unsent.has("set_badge")) this.badge = badge;
    if (!this.#unsent.has("keep_controls")) {
      this.#controls = controls ?? (copy && toKeep(copy.controls, null));
      const restored = !controls && copy?.isLost && copy.follow ? this.#controls : null;
      if (restored)
        this.#unsent.set("keep_controls", { type: "keep_controls", controls: restored });
      const inUse = controls ?? restored;
      const flat = inUse?.version === CONTROLS_VERSION ? flattened(inUse) : null;
      this.#settings.usePlayers(flat, player ? () => this.#keepControls() : null);
    }
    this.#keepCopy();
    for (const request of [...this.#unsent.values()]) this.#outbox.send(request);
  }

  /** @param {string} badge */
  setBadge(badge) {
    this.badge = badge;
    this.#send({ type: "set_badge", badge });
  }

  /** @param {boolean} follow Turning it on again brings back those that were turned off. */
  setControlsFollow(follow) {
    const settings = this.#settings;
    const kept = this.#controls ? flattened(this.#controls) : settings.controls;
    settings.usePlayers(follow ? kept : null, () => this.#keepControls());
    this.#keepControls();
  }

  /** The server has refused a change as one too many. Returns whether it may be one of these. */
  sendAgain() {
    const request = this.#lastSent;
    this.#lastSent = null;
    if (request && !this.#unsent.has(request.type)) this.#send(request);
    return request !== null;
  }

  /** Send what is waiting, because the connection is about to end. */
  flush() {
    this.#outbox.clear();
    for (const request of [...this.#unsent.values()]) this.#transmit(request);
  }

  #keepCopy() {
    if (this.#welcome?.player && this.#controls?.version === CONTROLS_VERSION) {
      keepCopy(this.#welcome, flattened(this.#controls), this.controlsFollow);
    }
  }

  #keepControls() {
    // What a later release has kept is left alone.
    if ((this.#controls?.version ?? 0) > CONTROLS_VERSION) return;
    const flat = this.#settings.playersControls;
    const controls = flat && toKeep(flat, this.#controls);
    /** @type {Request} */
    const request = { type: "keep_controls", controls };
    this.#controls = controls ?? this.#controls;
    this.#keepCopy();
    if (new Blob([JSON.stringify(request)]).size > MAX_CLIENT_FRAME) toast(TOO_MANY_KEYS);
    else this.#send(request);
  }

  /** @param {Request} request */
  #send(request) {
    this.#unsent.set(request.type, request);
    this.#outbox.send(request);
  }

  /** @param {Request} request With no connection, it waits for the next welcome. */
  #transmit(request) {
    const { session } = this.#link();
    if (session.lost || session.interrupted || session.welcome?.player !== this.#player) return;
    this.#unsent.delete(request.type);
    this.#lastSent = request;
    session.send(request);
  }
}
