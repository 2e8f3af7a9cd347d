// A host's changes, shown before the server confirms them so that the next can build on them.

import { redrawIn } from "../shared/dom.js";
import { now } from "../shared/net/link.js";

/** @typedef {import("../shared/generated/events.js").RoomState} RoomState */
/** @typedef {import("../shared/ui/room-settings.js").RoomChange} RoomChange */

const CONFIRM_SECONDS = 1.5;

export class HostChanges {
  /** @type {RoomChange} */
  #settings = {};
  /** @type {Map<string, Partial<import("../shared/generated/events.js").MemberState>>} */
  #members = new Map();
  #confirmBy = 0;
  #send;

  /** @param {(request: import("../shared/generated/requests.js").Request) => void} send */
  constructor(send) {
    this.#send = send;
  }

  /** @param {RoomChange} change */
  configure(change) {
    this.#renew();
    Object.assign(this.#settings, change);
    this.#send({ type: "configure", ...change });
  }

  /**
   * @param {string} player
   * @param {{team?: number, handicap?: import("../shared/generated/events.js").Handicap}} change
   */
  assign(player, change) {
    this.#renew();
    this.#members.set(player, { ...this.#members.get(player), ...change });
    this.#send({ type: "assign", player, ...change });
  }

  /** Go back to the server's word. */
  forget() {
    this.#confirmBy = 0;
  }

  /**
   * @param {RoomState} room
   * @returns {RoomState}
   */
  appliedTo(room) {
    if (now() > this.#confirmBy) return room;
    redrawIn(this.#confirmBy - now());
    const members = room.members.map((member) => ({
      ...member,
      ...this.#members.get(member.name),
    }));
    return { ...room, ...this.#settings, members };
  }

  #renew() {
    if (now() > this.#confirmBy) {
      this.#settings = {};
      this.#members.clear();
    }
    this.#confirmBy = now() + CONFIRM_SECONDS;
  }
}
