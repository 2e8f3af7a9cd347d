// Which token this browser has, settled with the server before the page connects.

import { keepToken, storedToken } from "../shared/net/identity.js";
import { local } from "../shared/storage.js";
import { askServer, Move, unpack } from "./move.js";

/** @type {string | null} */
let sharedOrigin = null;

/** For a link that another device will open. That device may be unable to find a `.local` name. */
export function originToShare() {
  return sharedOrigin ?? location.origin;
}

/**
 * The server has the last word, for it also sees the cookie, and whatever a move has brought.
 * @param {string} server
 * @returns {Promise<void>}
 */
async function settleToken(server) {
  const held = storedToken(local, server);
  const { token, storage } = await askServer("/device", { token: held });
  unpack(storage);
  // Another tab may have stored a token meanwhile.
  if (storedToken(local, server) !== held) return settleToken(server);
  keepToken(local, server, token);
}

/**
 * If the page moves to the server's lasting name at once, the promise is never settled.
 * @returns {Promise<Move | null>} A move that may yet become possible.
 */
export async function settleDevice() {
  const { server, move_to, share_at } = await askServer("/device");
  sharedOrigin = share_at;
  const move = Move.towards(move_to);
  await settleToken(server);
  return (await move?.goIfQuick()) ? new Promise(() => {}) : move;
}
