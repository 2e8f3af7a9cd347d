// The server's leaderboards, ratings, match histories and season. A line leads to its replay.

import { isParty } from "../../shared/catalog.js";
import { bdi, button, h, isolated, memo, redrawIn, withClass } from "../../shared/dom.js";
import { now } from "../../shared/net/link.js";
import { grouped, tr, trContext, trPlural } from "../../shared/translation.js";
import { choice, inputOf, segments } from "../../shared/ui/controls.js";
import {
  clockText,
  DATE_LOCALE,
  dotted,
  modeName,
  ordinal,
  rulesName,
} from "../../shared/words.js";
import { replayButton, titleBar } from "../page.js";
import {
  EMPTY_LEADERBOARD,
  GAMES_WON,
  METRES,
  PLAYER_NAME_HINT,
  PROVISIONAL_HELP,
} from "./generated/words.js";
import { seasonView } from "./season.js";

/** @typedef {import("../../shared/generated/events.js").RankingEntry} RankingEntry */
/** @typedef {import("../../shared/generated/requests.js").Board} Board */
/** @typedef {ReturnType<typeof describeEntry>} RankingRow */

const REFRESH_SECONDS = 5;
/** @type {Record<Board, [title: string, whenEmpty: string]>} */
const BOARDS = {
  scores: [tr("Scores"), EMPTY_LEADERBOARD],
  ratings: [tr("Ratings"), tr("No rated match yet. Bots, handicaps and options do not count.")],
  history: [tr("History"), tr("No games under that name.")],
};

/** @param {Date} date Today's is given by its time, and any other by its day. */
function dateText(date) {
  const isToday = date.toDateString() === new Date().toDateString();
  return date.toLocaleString(
    DATE_LOCALE,
    isToday ? { timeStyle: "short" } : { dateStyle: "medium" },
  );
}

/** @param {RankingEntry} entry */
function describeRivals({ seats, rival, rival_bot }) {
  if (seats > 2) return trPlural("Against {count} other", "Against {count} others", seats - 1);
  if (!rival)
    return rival_bot ? tr("Against a hidden player (bot)") : tr("Against a hidden player");
  const name = isolated(rival);
  return rival_bot ? tr("Against {name} (bot)", { name }) : tr("Against {name}", { name });
}

/** @param {RankingEntry} entry A climb, or a fight with a boss, in which nobody has a place. */
function describeParty({ mode, outcome, won, place, seats, height }) {
  const stopped = outcome === "stopped" ? tr("Stopped") : "";
  if (mode === "boss") {
    const title = won ? tr("Boss beaten") : tr("The boss got away");
    return {
      lead: stopped || (won ? tr("Won") : "–"),
      title: stopped ? modeName(mode) : title,
      figure: "",
    };
  }
  const lead = stopped || (seats > 1 ? ordinal(place) : "–");
  return { lead, title: modeName(mode), figure: METRES({ height }) };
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
    /** Empty if its room had a password, and the player was not there. */
    match: entry.match,
    key: entry.match || index,
    lead: entry.provisional ? "–" : String(index + 1),
    title: entry.name,
    /** Whose history the row leads to. */
    player: /** @type {string | null} */ (entry.name),
    mark: entry.provisional ? tr("provisional") : entry.abandoned ? tr("abandoned") : "",
    details: dateText(new Date(entry.date)),
    figure: isTimed ? clockText(entry.ticks, true) : grouped(entry.score),
  };
  if (board === "scores") return row;
  if (board === "ratings") {
    return {
      ...row,
      details: GAMES_WON({ wins: entry.wins, games: entry.games }),
      figure: (entry.rating ?? 0).toFixed(1),
    };
  }
  const rules = rulesName(entry.rules);
  if (isParty(catalog, entry.mode)) {
    return { ...row, ...describeParty(entry), player: null, details: dotted(rules, row.details) };
  }
  if (entry.seats === 1) {
    return {
      ...row,
      lead: tr("Solo"),
      title: mode?.title ?? entry.mode,
      player: null,
      details: dotted(rules, row.details),
    };
  }
  return {
    ...row,
    lead:
      entry.outcome === "stopped" ? tr("Stopped") : entry.won ? tr("Won") : ordinal(entry.place),
    title: describeRivals(entry),
    player: entry.seats === 2 ? entry.rival : null,
    details: dotted(
      entry.mode === "race" ? tr("{rules} race", { rules }) : tr("{rules} battle", { rules }),
      row.details,
    ),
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
    name: app.name,
  };
  let typed = query.name;
  let showsSeason = false;
  let askedAt = -Infinity;
  /** @param {Partial<typeof query>} change */
  function ask(change) {
    askedAt = now();
    if (showsSeason) app.send({ type: "fetch_season" });
    else app.send({ type: "fetch_rankings", ...Object.assign(query, change) });
  }

  function tabs() {
    return segments(
      trContext("a leaderboard", "Board"),
      /** @type {(Board | "season")[]} */ ([...Object.keys(BOARDS), "season"]),
      (each) => (each === "season" ? tr("Season") : BOARDS[each][0]),
      showsSeason ? "season" : query.board,
      (each) => {
        showsSeason = each === "season";
        ask(each === "season" ? {} : { board: each });
      },
      {
        help: query.board === "ratings" && !showsSeason ? PROVISIONAL_HELP : "",
        hidesLegend: true,
      },
    );
  }

  /** @param {string} text */
  function showHistory(text) {
    typed = text;
    ask({ board: "history", name: text.trim() });
  }

  /** @param {RankingRow} row */
  function rowView({ match, key, lead, title, player, mark, details, figure }) {
    const words = [
      h("b", null, bdi(title)),
      h("small", null, mark && h("span.warning", null, `${mark} · `), details),
    ];
    const middle = player
      ? button(h("span", null, words), () => showHistory(player), "words", {
          title: tr("The history of {name}", { name: player }),
        })
      : h("div.words", null, words);
    const isOwn = query.board !== "history" && player === app.session.name;
    return h(
      isOwn ? "li.own" : "li",
      { key: `${key} ${title} ${lead}` },
      h("span.place", null, lead),
      middle,
      h("span.figure", null, figure),
      match
        ? withClass("small", replayButton(match))
        : h("small.muted", null, trContext("a replay", "Private")),
    );
  }

  function filters() {
    if (query.board === "history") {
      return h("input", {
        type: "search",
        dir: "auto",
        value: typed,
        maxLength: 2 * catalog.limits.name,
        placeholder: PLAYER_NAME_HINT,
        "aria-label": tr("Player"),
        oninput: (event) => showHistory(inputOf(event).value),
      });
    }
    const ruleSets = catalog.rule_sets.map(({ name }) => name);
    const titleOf = (/** @type {string} */ mode) => ranked.get(mode) ?? mode;
    return [
      choice(tr("Rules"), ruleSets, rulesName, query.rules, (rules) => ask({ rules })),
      query.board === "scores" &&
        choice(tr("Mode"), [...ranked.keys()], titleOf, query.mode, (mode) => ask({ mode })),
    ];
  }

  return {
    update() {
      if (now() >= askedAt + REFRESH_SECONDS) ask({});
      redrawIn(askedAt + REFRESH_SECONDS - now());
    },
    view() {
      const { board } = query;
      const { rankings, season } = app.session;
      if (showsSeason)
        return h(
          "div.page",
          null,
          titleBar(app, tr("Rankings")),
          tabs(),
          season && seasonView(season),
        );
      const isAnswer =
        rankings &&
        Object.entries(query).every(([key, value]) => Reflect.get(rankings.query, key) === value);
      const entries = isAnswer ? rankings.entries : null;
      const rows = () =>
        entries?.map((entry, index) => rowView(describeEntry(catalog, board, entry, index)));
      // A row also shows whether it is the player's own, and whether it is from today.
      const inputs = [board, entries, app.session.name, new Date().toDateString()];
      return h(
        "div.page",
        null,
        titleBar(app, tr("Rankings")),
        tabs(),
        h("div.row.filters", null, filters()),
        h("p.muted.centred", { role: "status" }, entries?.length === 0 && BOARDS[board][1]),
        memo("ol.list.ranking", { "aria-label": tr("Results") }, inputs, rows),
      );
    },
  };
}
