/** The bracket of a knockout or a double elimination. */

import { h, memo } from "../shared/dom.js";
import { say, tr } from "../shared/translation.js";
import { bracketPages } from "./bracket-pages.js";
import { PLACE_NOTES } from "./generated/words.js";
import { nameTag } from "./look.js";
import { Pager } from "./paged-grid.js";

/** @typedef {import("./state.js").Scoreboard} Scoreboard */

/**
 * @param {import("./state.js").BracketSet} set
 * @param {Scoreboard} scoreboard
 * @param {string | undefined} shown The key of the set whose boards are up.
 */
function setBox({ key, players, wins, winner, bye, forfeit }, { entrants, badges, live }, shown) {
  const playing = wins ? undefined : live.find((set) => set.key === key);
  const lines = players.map((entrant, side) => {
    if (entrant === null) {
      const nobody = bye && (side === 1 || players[1] !== null);
      return h("div.line.lost", null, nobody ? PLACE_NOTES.bye : "–");
    }
    const lost = wins !== null && entrant !== winner;
    // Translators: short for "forfeit", in the place of a score.
    const score = forfeit && lost ? tr("FF") : `${(wins ?? playing?.wins)?.[side] ?? ""}`;
    return h(
      lost ? "div.line.lost" : "div.line",
      null,
      nameTag(entrants[entrant], badges[entrant]),
      h("b", null, score),
    );
  });
  const className = `${playing ? "in-play" : ""} ${key === shown ? "shown" : ""}`;
  return h("div.set", { className }, lines);
}

/**
 * @param {import("./bracket-pages.js").Part} rounds
 * @param {Scoreboard} scoreboard
 * @param {string | undefined} shown
 */
function partView(rounds, scoreboard, shown) {
  const columns = rounds.map(({ stage_phrase, sets }, index) => {
    const next = rounds[index + 1]?.sets.length;
    const slots = sets.map((set) => h("li", null, setBox(set, scoreboard, shown)));
    const joins = next ? (next < sets.length ? "pairs" : "straight") : "last";
    return h("div.round", null, h("h3", null, say(stage_phrase)), h(`ol.${joins}`, null, slots));
  });
  return h("div.part", { style: { "flex-grow": `${rounds[0].sets.length + 0.4}` } }, columns);
}

/** @returns {import("./tournament.js").ProgressView} */
export function bracketChart() {
  const pager = new Pager();
  return (scoreboard, { bracket }, shown, now) => {
    const pages = bracketPages(bracket);
    const { page, label } = pager.turn(pages.length, now);
    const parts = pages[page];
    const style = {
      "--rows": `${parts.reduce((sum, [{ sets }]) => sum + sets.length + 0.4, 0)}`,
      "--columns": `${Math.max(...parts.map((part) => part.length))}`,
    };
    const chart = memo("div.parts", { style }, [parts, scoreboard, shown], () =>
      parts.map((rounds) => partView(rounds, scoreboard, shown)),
    );
    return h("div.bracket", { role: "group", "aria-label": tr("Bracket") }, chart, label);
  };
}
