// Who came where in a match: the podium, and the list of every place.

import { bdi, h } from "../../shared/dom.js";
import { badge } from "../../shared/draw/badge.js";
import { ratesOf } from "../../shared/engine/rates.js";
import { tr, trContext, trPlural } from "../../shared/translation.js";
import { clockText, dotted, fixed, ordinal, teamName, wasStopped } from "../../shared/words.js";
import { rowWords } from "../page.js";

/** @typedef {import("../../shared/net/client-match.js").ClientMatch} ClientMatch */
/** @typedef {import("../../shared/generated/events.js").Result} Result */
/** @typedef {import("../../shared/generated/tables.js").Palette} Palette */

/**
 * Tells a style sheet how long a text's longest word is, so that it can make a long name fit.
 * @param {string} text
 */
export function fitted(text) {
  const letters = Math.max(1, ...text.split(" ").map((word) => [...word].length));
  /** @param {HTMLElement} element */
  const patched = (element) => element.style.setProperty("--letters", String(letters));
  return { patched };
}

/**
 * Every seat's standing, best first.
 * @param {ClientMatch} match
 * @param {Result} result
 */
function placesOf({ names, setup, start }, { standings }) {
  const places = standings.map((standing, seat) => {
    const team = setup.teams.length ? teamName(setup.teams[seat]) : "";
    return { ...standing, seat, name: names[seat], chosen: start.badges[seat], team };
  });
  return places.sort((one, other) => one.place - other.place || other.score - one.score);
}

/**
 * The best three players, or teams.
 * @param {ClientMatch} match
 * @param {Result} result
 * @param {Palette} palette
 * @param {(seat: number) => string} [figure] What to write under the place of a seat's side.
 */
export function podium(match, result, palette, figure) {
  const places = placesOf(match, result);
  const sides = places.filter(
    (it) => !it.team || it === places.find(({ team }) => team === it.team),
  );
  const steps = sides
    .slice(0, 3)
    .map(({ seat, name, chosen, team, place }) =>
      h(
        `li.place${Math.min(place, 3)}`,
        null,
        badge(name, palette, 64, chosen),
        h("b", { dir: "auto", ...fitted(team || name) }, team || name),
        h("span", null, String(place), figure && h("small", null, figure(seat))),
      ),
    );
  return h("ol.podium", { "aria-label": tr("Podium") }, ...steps);
}

/**
 * @param {ClientMatch} match
 * @param {Result} result
 * @param {import("../../shared/settings.js").Settings} settings
 */
export function placeList(match, result, { palette, statistics }) {
  const rows = placesOf(match, result).map(
    ({ seat, name, chosen, team, place, outcome, score, lines, pieces, ticks }) => {
      const view = match.confirmed(seat);
      const rates = statistics && view && ratesOf(view.counts, pieces, ticks);
      const details = dotted(
        team,
        outcome === "left" && trContext("has left the room", "left"),
        trPlural("{count} row", "{count} rows", lines),
        view?.status.rows_sent && tr("{rows} sent", { rows: view.status.rows_sent }),
        view?.counts.knockouts && trPlural("{count} KO", "{count} KOs", view.counts.knockouts),
        rates && tr("{rate} pieces/s", { rate: fixed(rates.pps, 2) }),
        trPlural("{count} point", "{count} points", score),
      );
      return h(
        seat === match.seat ? "li.own" : "li",
        null,
        h("span.place", null, wasStopped(result) ? "–" : ordinal(place)),
        badge(name, palette, 36, chosen),
        rowWords(bdi(name), details.replace(/(\d) (?=\p{L})/gu, "$1\u00a0")),
        h("span.figure", null, clockText(ticks, outcome === "finished")),
      );
    },
  );
  return h("ol.list", { tabIndex: 0, "aria-label": tr("Places") }, ...rows);
}
