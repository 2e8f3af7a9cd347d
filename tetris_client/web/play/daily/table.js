// The day's table, and how the player stands in it.

import { bdi, h } from "../../shared/dom.js";
import { badge } from "../../shared/draw/badge.js";
import { grouped, trPlural } from "../../shared/translation.js";
import { ordinal } from "../../shared/words.js";
import { replayButton, rowWords } from "../page.js";
import {
  DAILY_NO_SCORE,
  DAILY_NOBODY,
  DAILY_PLACE,
  DAILY_REPLAYS_LATER,
  DAILY_TABLE,
  FIRST_TRY_COUNTS,
} from "./generated/words.js";

/** @typedef {import("../../shared/generated/events.js").Daily} Daily */

/** @param {Daily | null} daily */
export function describeOwnTry(daily) {
  if (daily?.first_try !== "over") return FIRST_TRY_COUNTS;
  const { own, players } = daily;
  return own
    ? DAILY_PLACE({ place: ordinal(own.place), players, score: own.score })
    : DAILY_NO_SCORE;
}

/**
 * @param {import("../app.js").App} app
 * @param {Daily} daily
 * @param {number} [most] The player's own row follows these, if it is not among them.
 */
export function tableView(app, { rows, own, first_try }, most = rows.length) {
  const best = rows.slice(0, most);
  const shown = own && !best.some(({ name }) => name === own.name) ? [...best, own] : best;
  const items = shown.map((row) =>
    h(
      row.name === own?.name ? "li.own" : "li",
      { key: row.name },
      h("span.place", { "data-place": `${row.place}` }, grouped(row.place)),
      badge(row.name, app.settings.palette, 36, row.badge),
      rowWords(bdi(row.name), trPlural("{count} point", "{count} points", row.score)),
      row.match && replayButton(row.match),
    ),
  );
  return h(
    "section.stack.daily-table",
    null,
    h("h2", null, DAILY_TABLE),
    items.length ? h("ol.list", null, items) : h("p.card.centred", null, DAILY_NOBODY),
    items.length > 0 && first_try !== "over" && h("small.centred", null, DAILY_REPLAYS_LATER),
  );
}
