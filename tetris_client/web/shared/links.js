// The game's links, which take the flags of `tetris-client`.

/** @typedef {import("./generated/requests.js").Solo | import("./generated/requests.js").Join | Practise | PlayBot} Entry */
/** @typedef {import("./generated/requests.js").PlayBot} PlayBot */
/** @typedef {import("./generated/requests.js").Practise} Practise */

/**
 * @param {URL | Location} url
 * @returns {{name: string, code: string, page: string, entry: Entry | null}}
 */
export function readLink(url) {
  const query = new URLSearchParams(url.search);
  const text = (/** @type {string} */ key) => query.get(key)?.trim().slice(0, 100) ?? "";
  const isOn = (/** @type {string} */ key) => query.has(key) && !/^(0|false)$/.test(text(key));
  const rules = text("rules").toLowerCase() || undefined;
  /** @type {Entry | null} */
  let entry = null;
  if (text("room")) {
    const [watch, create] = [isOn("watch"), !isOn("locked")];
    entry = { type: "join", room: text("room"), rules, watch, create };
  } else if (isOn("daily")) {
    entry = { type: "solo", daily: true };
  } else if (isOn("solo")) {
    entry = { type: "solo", rules, mode: text("mode").toLowerCase() || undefined };
  } else if (query.has("bot")) {
    // Whatever is not a whole number becomes 0, which the page explains as it does any bad level.
    entry = { type: "play_bot", level: Number(text("bot").match(/^\d+$/)), rules };
  } else if (isOn("learn") || isOn("practice") || text("take_over")) {
    const count = (/** @type {string} */ key) => Number(text(key).match(/^\d{1,9}$/) ?? 0);
    const named = /^(1|true|)$/.test(text("practice")) ? "free_play" : text("practice");
    const exercise = isOn("learn") ? "lesson" : text("take_over") ? "take_over" : named;
    const match = text("take_over") || text("match");
    entry = { type: "practise", exercise, rules, match, seat: count("seat"), tick: count("tick") };
  }
  const fragment = url.hash.slice(1);
  const code = new URLSearchParams(fragment).get("code")?.trim().slice(0, 100) ?? "";
  return { name: text("name"), code, page: code ? "" : fragment, entry };
}

/**
 * The link holds the rules, so that it can make the room again after the room has closed.
 * @param {{room?: string | null, rules?: string, watch?: boolean, create?: boolean}} join
 *   `create` is false for a room with a password, which the link would make again without one.
 */
export function roomLink({ room, rules, watch, create = true }) {
  const query = new URLSearchParams({ room: room ?? "" });
  if (rules) query.set("rules", rules);
  if (watch) query.set("watch", "1");
  if (!create) query.set("locked", "1");
  return `/?${query}`;
}

/**
 * A set's room soon closes, so its link is the tournament's.
 * @param {import("./generated/events.js").RoomState} room
 * @param {boolean} [watch]
 */
export function linkTo({ name, tournament, rules, locked }, watch) {
  return roomLink({ room: tournament ?? name, rules, watch, create: !locked });
}

/** @param {{rules: string, mode: string}} game */
export function soloLink({ rules, mode }) {
  return `/?${new URLSearchParams({ solo: "1", rules, mode })}`;
}

/** @type {(level: number, rules: string) => string} */
export function botLink(level, rules) {
  return `/?bot=${level}${rules === "modern" ? "" : `&${new URLSearchParams({ rules })}`}`;
}

/**
 * A name as one part of a path. A browser would take "." and ".." for folders, so those are sent
 * in full-width dots, which the server counts as the same name.
 * @param {string} name
 */
export function segment(name) {
  return encodeURIComponent(/^\.\.?$/.test(name) ? name.replaceAll(".", "\uff0e") : name);
}

/** @param {string} name */
export function playerLink(name) {
  return `/player/${segment(name)}`;
}

/** @param {Omit<Practise, "type">} asked */
export function practiceLink({ exercise = "1", rules = "modern", match = "", seat, tick }) {
  const query = new URLSearchParams();
  if (exercise === "lesson") query.set("learn", "1");
  else if (exercise === "take_over") query.set(exercise, match);
  else query.set("practice", exercise);
  const rest = {
    rules: rules !== "modern" && rules,
    match: query.has("practice") && match,
    seat,
    tick,
  };
  for (const [key, value] of Object.entries(rest)) if (value) query.set(key, `${value}`);
  return `/?${query}`;
}

/** @param {string} match */
export function replayLink(match) {
  return `/replay/${encodeURIComponent(match)}`;
}

/**
 * Whether a link works only on the machine that it is opened on.
 * @param {string} link
 */
export function isLoopback(link) {
  return /^(localhost|127(\.\d+){3}|\[::1\])$/.test(new URL(link).hostname);
}
