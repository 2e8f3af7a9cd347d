// The server's leaderboards, ratings and match histories. Every line leads to its replay.

import { now } from "../../shared/net/link.js";
import { choice, segments } from "../../shared/old/controls.js";
import { bdi, button, fill, h, isolated, keyedList, setText } from "../../shared/old/dom.js";
import { capitalised, clockText, dotted, gameName, grouped, ordinal } from "../../shared/words.js";
import { replayButton, titleBar } from "../page.js";

/** @typedef {import("../../shared/net/events.js").RankingEntry} RankingEntry */
/** @typedef {import("../../shared/net/requests.js").Board} Board */
/** @typedef {ReturnType<typeof describeEntry>} RankingRow */

const REFRESH_SECONDS = 5;
/** @type {Record<Board, [title: string, whenEmpty: string]>} */
const BOARDS = {
  scores: ["Scores", "Nobody is on this board yet."],
  ratings: ["Ratings", "No rated match yet. Bots, handicaps and options do not count."],
  history: ["History", "No games under that name."],
};
const PROVISIONAL =
  "A rating is provisional, and listed last, until five matches against three rivals.";

/** @param {Date} date Today's is given by its time, and any other by its day. */
function dateText(date) {
  const isToday = date.toDateString() === new Date().toDateString();
  return date.toLocaleString([], isToday ? { timeStyle: "short" } : { dateStyle: "medium" });
}

/**
 * @param {import("../../shared/catalog.js").Catalog} catalog
 * @param {Board} board
 * @param {RankingEntry} entry
 * @param {number} index
 */
function describeEntry(catalog, board, entry, index) {
  const mode = catalog.modes.find(({ name }) => name === entry.mode);
  const isTimed =
    mode?.ranked_by === "survival" || (mode?.ranked_by === "time" && entry.outcome === "finished");
  const row = {
    match: entry.match,
    lead: entry.provisional ? "–" : String(index + 1),
    title: entry.name,
    /** Whose history the row leads to. */
    player: /** @type {string | null} */ (entry.name),
    mark: entry.provisional ? "provisional" : entry.abandoned ? "abandoned" : "",
    details: dateText(new Date(entry.date)),
    figure: isTimed ? clockText(entry.ticks, true) : grouped(entry.score),
  };
  if (board === "scores") return row;
  if (board === "ratings") {
    return {
      ...row,
      details: `won ${entry.wins} of ${entry.games}`,
      figure: (entry.rating ?? 0).toFixed(1),
    };
  }
  const rules = capitalised(entry.rules);
  if (entry.seats === 1) {
    return {
      ...row,
      lead: "Solo",
      title: mode?.title ?? entry.mode,
      player: null,
      details: dotted(rules, row.details),
    };
  }
  const rival =
    (entry.rival ? isolated(entry.rival) : "a hidden player") + (entry.rival_bot ? " (bot)" : "");
  return {
    ...row,
    lead: entry.outcome === "stopped" ? "Stopped" : entry.won ? "Won" : ordinal(entry.place),
    title: `Against ${entry.seats === 2 ? rival : `${entry.seats - 1} others`}`,
    player: entry.seats === 2 ? entry.rival : null,
    details: dotted(`${rules} ${gameName(entry.mode).toLowerCase()}`, row.details),
    figure: clockText(entry.ticks),
  };
}

/**
 * @param {import("../app.js").App} app
 * @returns {import("../app.js").Screen}
 */
export function rankingsScreen(app) {
  const { catalog } = app;
  const ranked = new Map(
    catalog.modes.filter((it) => it.ranked_by).map((it) => [it.name, it.title]),
  );
  const chosen = app.settings.values.mode;
  const query = {
    board: /** @type {Board} */ ("scores"),
    rules: app.ruleSet.name,
    mode: ranked.has(chosen) ? chosen : "endless",
    name: app.session.name || app.name,
  };
  let askedAt = -Infinity;
  /** @param {Partial<typeof query>} change */
  function ask(change) {
    askedAt = now();
    app.send({ type: "fetch_rankings", ...Object.assign(query, change) });
  }

  const boards = segments(
    "Board",
    /** @type {Board[]} */ (Object.keys(BOARDS)),
    (board) => BOARDS[board][0],
    (board) => ask({ board }),
  );
  boards.element.children[0].className = "unseen";
  const rules = choice(
    "Rules",
    catalog.rule_sets.map(({ name }) => name),
    capitalised,
    (name) => ask({ rules: name }),
  );
  const modes = choice(
    "Mode",
    [...ranked.keys()],
    (name) => ranked.get(name) ?? name,
    (mode) => ask({ mode }),
  );
  const player = h("input", {
    type: "search",
    dir: "auto",
    value: query.name,
    maxLength: 2 * catalog.limits.name,
    placeholder: "A player's name",
    "aria-label": "Player",
  });
  player.oninput = () => ask({ name: player.value.trim() });
  const status = h("p.muted.centred", { role: "status" });
  const list = h("ol.list.ranking", { "aria-label": "Results" });

  /** @param {RankingRow} first */
  function makeRow(first) {
    const element = h("li");
    const replay = replayButton(first.match);
    replay.classList.add("small");
    /** @param {RankingRow} row */
    function show({ lead, title, player: name, mark, details, figure }) {
      const showHistory = () => {
        player.value = name ?? "";
        ask({ board: "history", name: player.value });
      };
      const words = [
        h("b", null, bdi(title)),
        h("small", null, mark && h("span.warning", null, `${mark} · `), details),
      ];
      const middle = name
        ? button(h("span", null, ...words), showHistory, "words")
        : h("div.words", null, ...words);
      if (name) middle.title = `The history of ${name}`;

      element.classList.toggle("own", query.board !== "history" && name === app.session.name);
      fill(element, h("span.place", null, lead), middle, h("span.figure", null, figure), replay);
    }
    return { element, show };
  }
  const showRows = keyedList(
    list,
    (/** @type {RankingRow} */ row) => `${row.match} ${row.title} ${row.lead}`,
    makeRow,
  );

  /** @type {unknown} */
  let shown;
  return {
    element: h(
      "div.page",
      null,
      titleBar(app, "Rankings"),
      boards.element,
      h("div.row.filters", null, rules.element, modes.element, player),
      status,
      list,
    ),
    update() {
      if (now() > askedAt + REFRESH_SECONDS && app.isPlaced) ask({});
      const { board } = query;
      boards.set(board, board === "ratings" ? PROVISIONAL : "");
      rules.set(query.rules);
      modes.set(query.mode);
      rules.element.hidden = board === "history";
      modes.element.hidden = board !== "scores";
      player.hidden = board !== "history";
      const { rankings } = app.session;
      const isAnswer =
        rankings &&
        Object.entries(query).every(([key, value]) => Reflect.get(rankings.query, key) === value);
      const entries = isAnswer ? rankings.entries : null;
      if (entries === shown) return;
      shown = entries;
      setText(status, entries?.length === 0 ? BOARDS[board][1] : "");
      showRows((entries ?? []).map((entry, index) => describeEntry(catalog, board, entry, index)));
    },
  };
}
