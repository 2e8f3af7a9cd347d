// What a line of the rankings or of a history says, apart from how it is laid out.

import { isParty } from "../catalog.js";
import { isolated } from "../dom.js";
import { grouped, tr, trPlural } from "../translation.js";
import { clockText, DATE_LOCALE, dotted, modeName, ordinal, rulesName } from "../words.js";
import { GAMES_WON, METRES } from "./generated/words.js";

/** @typedef {import("../generated/events.js").RankingEntry} RankingEntry */
/** @typedef {import("../generated/requests.js").Board} Board */

/** @param {Date} date Today's is given by its time, and any other by its day. */
function dateText(date) {
  const isToday = date.toDateString() === new Date().toDateString();
  return date.toLocaleString(
    DATE_LOCALE,
    isToday ? { timeStyle: "short" } : { dateStyle: "medium" },
  );
}

/** @param {RankingEntry} entry */
function describeRivals({ seats, teammates, rival, rival_bot }) {
  const rivals = seats - 1 - teammates;
  if (rivals > 1) return trPlural("Against {count} other", "Against {count} others", rivals);
  if (!rival)
    return rival_bot ? tr("Against a hidden player (bot)") : tr("Against a hidden player");
  const name = isolated(rival);
  return rival_bot ? tr("Against {name} (bot)", { name }) : tr("Against {name}", { name });
}

/** @param {RankingEntry} entry A climb, or a fight with a boss, in which nobody has a place. */
function describeParty({ mode, outcome, won, place, seats, height }) {
  const stopped = outcome === "stopped" ? tr("Stopped") : "";
  if (mode === "boss") {
    const title = won ? tr("Boss beaten") : tr("The boss got away");
    return {
      lead: stopped || (won ? tr("Won") : "–"),
      title: stopped ? modeName(mode) : title,
      figure: "",
    };
  }
  const lead = stopped || (seats > 1 ? ordinal(place) : "–");
  return { lead, title: modeName(mode), figure: METRES({ height }) };
}

/**
 * @param {import("../catalog.js").Catalog} catalog
 * @param {Board} board
 * @param {RankingEntry} entry
 * @param {number} index
 */
export function describeEntry(catalog, board, entry, index) {
  const mode = catalog.modes.find(({ name }) => name === entry.mode);
  const isTimed =
    mode?.ranked_by === "survival" || (mode?.ranked_by === "time" && entry.outcome === "finished");
  const row = {
    /** Empty if its room had a password, and the player was not there. */
    match: entry.match,
    key: entry.match || index,
    lead: entry.provisional ? "–" : String(index + 1),
    title: entry.name,
    /** Whose page the row leads to. */
    player: /** @type {string | null} */ (entry.name),
    mark: entry.provisional ? tr("provisional") : entry.abandoned ? tr("abandoned") : "",
    details: dateText(new Date(entry.date)),
    figure: isTimed ? clockText(entry.ticks, true) : grouped(entry.score),
  };
  if (board === "scores") return row;
  if (board === "ratings") {
    return {
      ...row,
      details: GAMES_WON({ wins: entry.wins, games: entry.games }),
      figure: (entry.rating ?? 0).toFixed(1),
    };
  }
  const rules = rulesName(entry.rules);
  if (isParty(catalog, entry.mode)) {
    return { ...row, ...describeParty(entry), player: null, details: dotted(rules, row.details) };
  }
  if (entry.seats === 1) {
    return {
      ...row,
      lead: tr("Solo"),
      title: mode?.title ?? entry.mode,
      player: null,
      details: dotted(rules, row.details),
    };
  }
  return {
    ...row,
    lead:
      entry.outcome === "stopped" ? tr("Stopped") : entry.won ? tr("Won") : ordinal(entry.place),
    title: describeRivals(entry),
    player: entry.seats === 2 ? entry.rival : null,
    details: dotted(
      entry.mode === "race" ? tr("{rules} race", { rules }) : tr("{rules} battle", { rules }),
      row.details,
    ),
    figure: clockText(entry.ticks),
  };
}
