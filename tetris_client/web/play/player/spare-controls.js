/**
 * A copy on the device of each of its players' controls, for when the server has lost them.
 *
 * A new folder or an old backup gives a child a new id, so a copy is then found by her name.
 */

import { local } from "../../shared/storage.js";

/** @typedef {import("../../shared/generated/events.js").Welcome} Welcome */
/** @typedef {import("./kept-controls.js").Flat} Flat */
/** @typedef {{server: string, name: string, controls: Flat, follow: boolean}} Copy */

const VERSION = 1;
const KEY = "tetris.controls";
const MAX_COPIES = 100;

/** @returns {Map<string, Copy>} By the player's id, with the latest last. */
function read() {
  const entries = Object.entries(local.read(KEY) ?? {});
  return new Map(entries.filter(([, it]) => it?.controls && typeof it.controls === "object"));
}

/** @param {Map<string, Copy>} copies What a later release has stored is left alone. */
function write(copies) {
  if (Object(local.read(KEY)).version > VERSION) return;
  const latest = Object.fromEntries([...copies].slice(-MAX_COPIES));
  if (copies.size) local.write(KEY, { version: VERSION, ...latest });
  else local.remove(KEY);
}

/** @type {(welcome: Welcome, controls: Flat, follow: boolean) => void} */
export function keepCopy({ server, player, name }, controls, follow) {
  const copies = read();
  copies.delete(player);
  write(copies.set(player, { server, name, controls, follow }));
}

/**
 * Take out the copy of the player who is welcomed, and forget any who are off the device.
 * @param {Welcome} welcome
 * @returns {(Copy & {isLost: boolean}) | null} It is lost if the server does not know its owner.
 */
export function takeCopy({ server, player, name, players }) {
  const copies = read();
  const names = new Map(players.map((it) => [it.id, it.name]));
  const isNamesake = (/** @type {string} */ id) =>
    !names.has(id) && String(copies.get(id)?.name).toLowerCase() === name.toLowerCase();
  const owner = copies.has(player)
    ? player
    : player && [...copies.keys()].reverse().find(isNamesake);
  const found = copies.get(owner ?? "");
  for (const [id, copy] of copies) {
    if (id === owner || (copy.server === server && !names.has(id))) copies.delete(id);
    else copy.name = names.get(id) ?? copy.name;
  }
  write(copies);
  return found ? { ...found, isLost: owner !== player } : null;
}
