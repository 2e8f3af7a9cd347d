/** Who has gone out, latest first, and at whose hands. */

import { placesSoFar } from "../shared/engine/places.js";
import { bdi, fill, h, keyedList } from "../shared/old/dom.js";
import { clockText, ordinal } from "../shared/words.js";
import { nameTag } from "./look.js";

/** @typedef {{seat: number, tick: number, rank: string, name: string, by: string, how: string}} Exit */

const LINES = 10;

/** @param {import("../shared/net/client-match.js").ClientMatch} match */
export function knockOutFeed(match) {
  const element = h("ol.feed", { "aria-label": "Knock-outs" });
  const { teams } = match.setup;

  /** @type {(entry: [seat: number, place: number]) => Exit} */
  function exitOf([seat, place]) {
    const view = match.confirmed(seat);
    const { outcome, tick = 0 } = view?.status ?? {};
    const finished = outcome === "finished";
    return {
      seat,
      tick,
      rank: teams.length ? (finished ? "Done" : "Out") : ordinal(place),
      name: match.names[seat],
      by: match.names[view?.knocked_out_by ?? -1] ?? "",
      how: outcome === "left" ? "left" : clockText(tick),
    };
  }

  /** @param {Exit} exit */
  function row({ seat }) {
    const line = h(`li.team-${teams[seat]}`);
    /** @param {Exit} exit */
    function show({ rank, name, by, how }) {
      const cause = by ? h("small", null, "by ", bdi(by)) : h("small", null, how);
      fill(line, h("b.place", null, rank), nameTag(name), cause);
    }
    return { element: line, show };
  }

  const show = keyedList(element, ({ seat }) => `${seat}`, row);
  return {
    element,
    update() {
      const exits = [...placesSoFar(match.views())].map(exitOf);
      show(exits.sort((one, other) => other.tick - one.tick).slice(0, LINES));
    },
  };
}
