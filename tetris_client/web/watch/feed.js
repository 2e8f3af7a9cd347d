/** Who has gone out, latest first, and at whose hands. */

import { h, isolated } from "../shared/dom.js";
import { placesSoFar } from "../shared/engine/places.js";
import { tr, trContext } from "../shared/translation.js";
import { clockText, ordinal } from "../shared/words.js";
import { nameTag } from "./look.js";

/** @typedef {import("../shared/net/client-match.js").ClientMatch} ClientMatch */

const LINES = 10;

/**
 * @param {ClientMatch} match
 * @param {number} seat
 * @param {number} place
 */
function exitRow(match, seat, place) {
  const { teams } = match.setup;
  const view = match.confirmed(seat);
  const { outcome, tick = 0 } = view?.status ?? {};
  const inTeam =
    outcome === "finished" ? trContext("has finished", "Done") : trContext("knocked out", "Out");
  const by = match.names[view?.knocked_out_by ?? -1];
  const how = outcome === "left" ? trContext("has left the room", "left") : clockText(tick);
  return h(
    `li.team-${teams[seat]}`,
    { key: seat },
    h("b.place", null, teams.length ? inTeam : ordinal(place)),
    nameTag(match.names[seat], match.start.badges[seat]),
    h("small", null, by ? tr("by {name}", { name: isolated(by) }) : how),
  );
}

/**
 * @param {ClientMatch} match
 * @param {boolean} lowerPlaces Whether to name those who go out in the lower half.
 */
export function knockOutFeed(match, lowerPlaces) {
  const tickOf = (/** @type {number} */ seat) => match.confirmed(seat)?.status.tick ?? 0;
  const exits = [...placesSoFar(match.views())]
    .filter(([, place]) => lowerPlaces || 2 * place <= match.setup.seats)
    .sort(([one], [other]) => tickOf(other) - tickOf(one));
  const rows = exits.slice(0, LINES).map(([seat, place]) => exitRow(match, seat, place));
  return h("ol.feed", { "aria-label": tr("Knock-outs") }, rows);
}
