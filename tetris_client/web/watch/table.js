/** The table of any format but an elimination, or one for each group of a round robin. */

import { h, isolated } from "../shared/dom.js";
import { tr, trContext } from "../shared/translation.js";
import { dotted } from "../shared/words.js";
import { GROUP_TITLE, PLACE_NOTES } from "./generated/words.js";
import { nameTag } from "./look.js";
import { PAGE_SECONDS, PagedGrid, Pager } from "./paged-grid.js";
import { upperPlaces } from "./upper-places.js";
import { describeResult } from "./words.js";

/** @typedef {import("./state.js").Scoreboard} Scoreboard */
/** @typedef {{name: string, badge: string, place: string, result: string, note: string, shown: boolean}} Line */

const ROW = { aspect: 9, least: 2.6, most: 5.2 };
const GROUPS_ON_A_PAGE = 4;
/** @type {Record<string, string>} */
const HEADINGS = { arena: tr("Points"), sprint: tr("Best time") };

/** @param {Line} line */
function tableRow({ name, badge, place, result, note, shown }) {
  return h(
    shown ? "li.shown" : "li",
    null,
    h("b.place", null, place),
    nameTag(name, badge),
    h("small", null, note),
    h("b.record", null, result),
  );
}

/**
 * What an entrant who is in no set is doing.
 * @type {(scoreboard: Scoreboard, rank: import("./state.js").Rank) => string}
 */
function describeIdle({ trying, resting }, { entrant, bye, out }) {
  if (trying.includes(entrant)) return tr("playing");
  if (out) return "";
  return resting.includes(entrant) ? tr("resting") : bye ? PLACE_NOTES.bye : "";
}

/** @type {(scoreboard: Scoreboard, set: Scoreboard["live"][number], entrant: number) => string} */
function describeSet({ entrants }, { players, wins }, entrant) {
  const own = players.indexOf(entrant);
  const name = isolated(entrants[players[1 - own]]);
  if (!wins.some(Boolean)) return tr("v {name}", { name });
  return tr("{score} v {name}", { score: `${wins[own]}:${wins[1 - own]}`, name });
}

/** @type {(scoreboard: Scoreboard, ranks: import("./state.js").Rank[], shown?: string) => Line[]} */
function linesOf(scoreboard, ranks, shown) {
  const { entrants, badges, live } = scoreboard;
  const sets = new Map(live.flatMap((set) => set.players.map((entrant) => [entrant, set])));
  return ranks.map((rank) => {
    const { entrant, streak } = rank;
    const set = sets.get(entrant);
    const doing = set ? describeSet(scoreboard, set, entrant) : describeIdle(scoreboard, rank);
    return {
      name: entrants[entrant],
      badge: badges[entrant],
      place: rank.came ? `${rank.group_place ?? rank.place}` : "–",
      result: describeResult(scoreboard, rank),
      note: dotted(streak > 1 && tr("{count} in a row", { count: streak }), doing),
      shown: set !== undefined && set.key === shown,
    };
  });
}

/**
 * Until a set has ended everyone shares first place, so even that is cut to half.
 * @param {import("./state.js").Rank[]} ranks
 */
function topHalf(ranks) {
  const places = ranks.map((rank) => ({ rank, place: rank.group_place ?? rank.place }));
  return upperPlaces(places)
    .slice(0, Math.max(1, ranks.length / 2))
    .map(({ rank }) => rank);
}

/**
 * @param {import("./spectator.js").Spectator} spectator
 * @returns {import("./tournament.js").ProgressView}
 */
export function standingsTable(spectator) {
  /** @type {PagedGrid<Line>[]} By group, where 0 is the whole of a tournament with none. */
  const grids = [];
  const pager = new Pager();
  return (scoreboard, { standings }, shown, now) => {
    const groups = [...new Set(standings.map(({ group }) => group ?? 0))].sort((a, b) => a - b);
    // Groups stay up until the longest has turned through its own pages.
    const turns = Math.max(1, ...groups.map((group) => grids[group]?.pages ?? 1));
    const pages = Math.ceil(groups.length / GROUPS_ON_A_PAGE) || 1;
    const { page, label } = pager.turn(pages, now, turns * PAGE_SECONDS);
    const tables = groups
      .slice(page * GROUPS_ON_A_PAGE, (page + 1) * GROUPS_ON_A_PAGE)
      .map((group) => {
        const title = group ? GROUP_TITLE({ number: group }) : "";
        grids[group] ??= new PagedGrid(title || trContext("the standings", "Table"), ROW, tableRow);
        const all = standings.filter((rank) => (rank.group ?? 0) === group);
        const ranks = spectator.showsLowerPlaces ? all : topHalf(all);
        const heading = HEADINGS[scoreboard.format] ?? tr("Sets won–lost");
        return h(
          "div.table",
          { key: group },
          h("h3", null, h("b", null, title), heading),
          grids[group].view(linesOf(scoreboard, ranks, shown), now),
        );
      });
    const nobody = !groups.length && h("p.up-next", null, tr("Nobody has entered yet"));
    return h(groups.length > 3 ? "div.tables.many" : "div.tables", null, tables, nobody, label);
  };
}
