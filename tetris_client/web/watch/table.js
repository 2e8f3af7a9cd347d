/** The table of a round robin or a Swiss. */

import { bdi, h } from "../shared/old/dom.js";
import { nameTag } from "./look.js";
import { PagedGrid } from "./paged-grid.js";

/** @typedef {{name: string, place: number, record: string, rival: string, score: string, shown: boolean}} Line */

const ROW = { aspect: 9, least: 2.6, most: 5.2 };

/** @param {Line} line */
function tableRow({ name, place, record, rival, score, shown }) {
  const playing = h("small", null, rival && `${score} v `, rival && bdi(rival));
  const cells = [
    h("b.place", null, `${place}`),
    nameTag(name),
    playing,
    h("b.record", null, record),
  ];
  return h(shown ? "li.shown" : "li", null, ...cells);
}

export function standingsTable() {
  const grid = new PagedGrid("Table", ROW, tableRow);
  return {
    element: h("div.table", null, h("h3", null, "Sets won–lost"), grid.element),
    /** @type {import("./tournament.js").ShowProgress} */
    show({ entrants, live }, { standings }, shown, now) {
      const sets = new Map(live.flatMap((set) => set.players.map((entrant) => [entrant, set])));
      const lines = standings.map(({ entrant, place, sets_won, sets_lost }) => {
        const set = sets.get(entrant);
        const own = set?.players.indexOf(entrant) ?? 0;
        return {
          name: entrants[entrant],
          place,
          record: `${sets_won}–${sets_lost}`,
          rival: set ? entrants[set.players[1 - own]] : "",
          score: set ? `${set.wins[own]}:${set.wins[1 - own]}` : "",
          shown: set !== undefined && set.key === shown,
        };
      });
      grid.show(lines, now);
    },
  };
}
