/** The bracket of a knockout or a double elimination. */

import { fill, h } from "../shared/old/dom.js";
import { bracketPages } from "./bracket-pages.js";
import { nameTag } from "./look.js";
import { Pager } from "./paged-grid.js";

/** @typedef {import("./state.js").Scoreboard} Scoreboard */

/**
 * @param {import("./state.js").BracketSet} set
 * @param {Scoreboard} scoreboard
 * @param {string | undefined} shown The key of the set whose boards are up.
 */
function setBox({ key, players, wins, winner, bye, forfeit }, { entrants, live }, shown) {
  const playing = wins ? undefined : live.find((set) => set.key === key);
  const lines = players.map((entrant, side) => {
    if (entrant === null) {
      const nobody = bye && (side === 1 || players[1] !== null);
      return h("div.line.lost", null, nobody ? "bye" : "–");
    }
    const lost = wins !== null && entrant !== winner;
    const score = forfeit && lost ? "FF" : `${(wins ?? playing?.wins)?.[side] ?? ""}`;
    return h(
      lost ? "div.line.lost" : "div.line",
      null,
      nameTag(entrants[entrant]),
      h("b", null, score),
    );
  });
  const box = h("div.set", null, ...lines);
  box.classList.toggle("in-play", Boolean(playing));
  box.classList.toggle("shown", key === shown);
  return box;
}

export function bracketChart() {
  const pager = new Pager();
  const chart = h("div.parts");
  let drawn = "";
  return {
    element: h("div.bracket", { role: "group", "aria-label": "Bracket" }, chart, pager.element),
    /** @type {import("./tournament.js").ShowProgress} */
    show(scoreboard, { bracket }, shown, now) {
      const pages = bracketPages(bracket);
      const page = pages[pager.turn(pages.length, now)];
      const wanted = JSON.stringify([page, scoreboard, shown]);
      if (wanted === drawn) return;
      drawn = wanted;
      const parts = page.map((rounds) => {
        const columns = rounds.map(({ stage, sets }, index) => {
          const next = rounds[index + 1]?.sets.length;
          const slots = sets.map((set) => h("li", null, setBox(set, scoreboard, shown)));
          const joins = next ? (next < sets.length ? "pairs" : "straight") : "last";
          return h("div.round", null, h("h3", null, stage), h(`ol.${joins}`, null, ...slots));
        });
        const part = h("div.part", null, ...columns);
        part.style.flexGrow = `${rounds[0].sets.length + 0.4}`;
        return part;
      });
      const rows = page.reduce((sum, [{ sets }]) => sum + sets.length + 0.4, 0);
      chart.style.setProperty("--rows", `${rows}`);
      chart.style.setProperty("--columns", `${Math.max(...page.map((part) => part.length))}`);
      fill(chart, ...parts);
    },
  };
}
