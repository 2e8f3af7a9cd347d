/** The table of a round robin or a Swiss. */

import { h, isolated } from "../shared/dom.js";
import { tr, trContext } from "../shared/translation.js";
import { nameTag } from "./look.js";
import { PagedGrid } from "./paged-grid.js";

/** @typedef {{name: string, badge: string, place: number, record: string, rival: string, score: string, shown: boolean}} Line */

const ROW = { aspect: 9, least: 2.6, most: 5.2 };

/** @param {Line} line */
function tableRow({ name, badge, place, record, rival, score, shown }) {
  return h(
    shown ? "li.shown" : "li",
    null,
    h("b.place", null, `${place}`),
    nameTag(name, badge),
    h("small", null, rival && tr("{score} v {name}", { score, name: isolated(rival) })),
    h("b.record", null, record),
  );
}

/** @returns {import("./tournament.js").ProgressView} */
export function standingsTable() {
  const grid = new PagedGrid(trContext("the standings", "Table"), ROW, tableRow);
  return ({ entrants, badges, live }, { standings }, shown, now) => {
    const sets = new Map(live.flatMap((set) => set.players.map((entrant) => [entrant, set])));
    const lines = standings.map(({ entrant, place, sets_won, sets_lost }) => {
      const set = sets.get(entrant);
      const own = set?.players.indexOf(entrant) ?? 0;
      return {
        name: entrants[entrant],
        badge: badges[entrant],
        place,
        record: `${sets_won}–${sets_lost}`,
        rival: set ? entrants[set.players[1 - own]] : "",
        score: set ? `${set.wins[own]}:${set.wins[1 - own]}` : "",
        shown: set !== undefined && set.key === shown,
      };
    });
    return h("div.table", null, h("h3", null, tr("Sets won–lost")), grid.view(lines, now));
  };
}
