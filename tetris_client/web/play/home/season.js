// The season's page of the rankings: the player's own points, the table and its rule.

import { bdi, h, isolated } from "../../shared/dom.js";
import { grouped, say, tr, trPlural } from "../../shared/translation.js";
import { DATE_LOCALE, dotted, listed, ordinal } from "../../shared/words.js";
import {
  ANOTHER_ROOM_COUNTS,
  NO_OWN_POINTS,
  NO_POINTS_YET,
  PLACE_AMONG,
  POINTS_TO_COME,
  SEASON_NUMBER,
  SEASON_SINCE,
  UNNAMED_ROOM,
  YOUR_POINTS,
} from "./generated/words.js";

/** @typedef {import("../../shared/generated/events.js").SeasonRow} SeasonRow */

/** @param {string} date */
const dayText = (date) => new Date(date).toLocaleDateString(DATE_LOCALE, { dateStyle: "medium" });

/**
 * @param {SeasonRow} row
 * @param {SeasonRow | null} own
 */
function rowView({ place, name, points, events }, own) {
  return h(
    name === own?.name ? "li.own" : "li",
    null,
    h("span.place", null, String(place)),
    h(
      "div.words",
      null,
      h("b", null, bdi(name)),
      h("small", null, trPlural("{count} event", "{count} events", events)),
    ),
    h("span.figure", null, grouped(points)),
  );
}

/** @param {import("../../shared/generated/events.js").SeasonEvent} event */
function eventView({ name, date, place, players, points }) {
  const note = points ? dayText(date) : ANOTHER_ROOM_COUNTS;
  return h(
    "li",
    null,
    h(
      "div.words",
      null,
      h("b", null, bdi(name || UNNAMED_ROOM)),
      h("small", null, dotted(PLACE_AMONG({ place: ordinal(place), players }), note)),
    ),
    h(points ? "span.figure" : "span.figure.muted", null, `+${points}`),
  );
}

/** @param {import("../../shared/generated/events.js").SeasonTable} table */
export function seasonView({ rule, season: number, began, rows, own, own_events, unfinished }) {
  const title = began ? SEASON_SINCE({ number, date: dayText(began) }) : SEASON_NUMBER({ number });
  const names = listed(unfinished.map(isolated));
  const ownPoints = own && [
    h("ol.list", { "aria-label": YOUR_POINTS }, rowView(own, own)),
    h(
      "details",
      null,
      h("summary.button.small", null, tr("Your latest events")),
      h("ol.list", { "aria-label": tr("Your latest events") }, own_events.map(eventView)),
    ),
  ];
  return h(
    "div.stack",
    { key: "season" },
    h("h2", null, YOUR_POINTS),
    h("div.stack", null, ownPoints ?? h("p.muted", null, NO_OWN_POINTS)),
    h("h2", null, title),
    h(
      "ol.list",
      { "aria-label": title },
      rows.map((row) => rowView(row, own)),
    ),
    rows.length === 0 && h("p.muted.centred", null, NO_POINTS_YET),
    unfinished.length > 0 && h("p.muted", null, POINTS_TO_COME({ names })),
    h("small.muted", null, say(rule)),
  );
}
