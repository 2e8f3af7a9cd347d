// What the console shows the API: the admin key where that is safe, or a paired session's token.

import { isLoopback } from "../shared/links.js";
import { local, tab } from "../shared/storage.js";

const STORED_KEY = "admin-key";
const STORED_SESSION = "admin-session";

/** Whether nobody on the network can read what this page sends. */
export const IS_KEY_SAFE = location.protocol === "https:" || isLoopback(location.href);

/** Every request takes its credential from here, so this is what keeps the key off the network. */
export function credential() {
  const key = IS_KEY_SAFE && tab.read(STORED_KEY);
  const session = Object(local.read(STORED_SESSION));
  return String(key || (session.version === 1 && session.token) || "");
}

/** @param {string} key It is kept until this tab closes. */
export function keepKey(key) {
  tab.write(STORED_KEY, key);
}

export function forgetKey() {
  tab.remove(STORED_KEY);
}

/** @param {string} token Every tab shares it, since a phone opens a new one for each scan. */
export function keepSession(token) {
  forgetKey();
  local.write(STORED_SESSION, { version: 1, token });
}

export function forgetSession() {
  local.remove(STORED_SESSION);
}

export function hasSecretInLink() {
  return /^#(key|pair)=/.test(location.hash);
}

/** Move a key or a code out of the address, where a projector or a bookmark would show it. */
export function takeSecretFromLink() {
  if (!hasSecretInLink()) return "";
  const { hash, pathname, search } = location;
  history.replaceState(null, "", pathname + search);
  return hash;
}
