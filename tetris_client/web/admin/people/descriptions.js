// What the console says about a player, in a row and in their dialog.

import { isolated } from "../../shared/dom.js";
import { tr } from "../../shared/translation.js";
import { DATE_LOCALE, dotted } from "../../shared/words.js";

/** @type {Record<import("../answers.js").Activity, (room: string) => string>} */
const ACTIVITIES = {
  lobby: () => tr("in the lobby"),
  solo: () => tr("playing alone"),
  lounge: (room) => tr("waiting in {room}", { room }),
  watching: (room) => tr("watching {room}", { room }),
  waiting: (room) => tr("not ready in {room}", { room }),
  ready: (room) => tr("ready in {room}", { room }),
  playing: (room) => tr("playing in {room}", { room }),
  looking: () => tr("looking for a match"),
  learning: () => tr("taking the lesson"),
  practising: () => tr("practising"),
  duel: () => tr("in a duel from Find a match"),
};

const days = new Intl.DateTimeFormat(DATE_LOCALE, { dateStyle: "medium" });
const times = new Intl.DateTimeFormat(DATE_LOCALE, { timeStyle: "short" });

/** @param {string} date */
export function isToday(date) {
  return new Date(date).toDateString() === new Date().toDateString();
}

/**
 * The time of something today, and the day of anything earlier.
 * @param {string} date
 */
export function timeOrDay(date) {
  return (isToday(date) ? times : days).format(new Date(date));
}

/** @param {{name: string, own_name: string}} player */
export function describeOwnName({ name, own_name }) {
  return name !== own_name && tr("really {name}", { name: isolated(own_name) });
}

/** @param {import("../answers.js").FoundPlayer} player */
export function describeIdentity(player) {
  return dotted(describeOwnName(player), player.group && isolated(player.group));
}

/** @param {import("../answers.js").PlayerRow} player */
export function describePresence({ activity, room, bot, away, muted }) {
  const doing = ACTIVITIES[activity](isolated(room ?? ""));
  return dotted(muted && tr("muted"), away && tr("connection lost"), doing, bot && tr("bot"));
}

/** @param {import("../answers.js").FoundPlayer} player */
export function describeAbsence({ seen, banned, muted }) {
  const when = seen ? tr("last came {when}", { when: timeOrDay(seen) }) : tr("not here");
  return dotted(banned && tr("banned"), muted && tr("muted"), when);
}

/**
 * Enough to tell one of the server's players from another of a like name.
 * @param {import("../answers.js").FoundPlayer} player
 */
export function describeFound(player) {
  const where = player.here ? tr("here now") : describeAbsence(player);
  return dotted(describeIdentity(player), where);
}
