// The server's leaderboards, ratings, match histories and season. A line leads to its replay.

import { bdi, h, memo, redrawIn, withClass } from "../../shared/dom.js";
import { playerLink } from "../../shared/links.js";
import { now } from "../../shared/net/link.js";
import { describeEntry } from "../../shared/rankings/rows.js";
import { tr, trContext } from "../../shared/translation.js";
import { choice, inputOf, segments } from "../../shared/ui/controls.js";
import { rulesName } from "../../shared/words.js";
import { replayButton, titleBar } from "../page.js";
import {
  EMPTY_LEADERBOARD,
  NO_SUCH_PAGE,
  PLAYER_NAME_HINT,
  PROVISIONAL_HELP,
} from "./generated/words.js";
import { seasonView } from "./season.js";

/** @typedef {import("../../shared/generated/requests.js").Board} Board */
/** @typedef {ReturnType<typeof describeEntry>} RankingRow */

const REFRESH_SECONDS = 5;
/** @type {Record<Board, [title: string, whenEmpty: string]>} */
const BOARDS = {
  scores: [tr("Scores"), EMPTY_LEADERBOARD],
  ratings: [tr("Ratings"), tr("No rated match yet. Bots, handicaps and options do not count.")],
  history: [tr("History"), NO_SUCH_PAGE],
};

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

  /**
   * An entrant's set may be called meanwhile, so their tab stays in the game.
   * @param {string} name
   */
  function linkTo(name) {
    return { href: playerLink(name), target: app.tournament ? "_blank" : undefined };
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
      h("b", null, player ? h("u", null, bdi(title)) : bdi(title)),
      h("small", null, mark && h("span.warning", null, `${mark} · `), details),
    ];
    const middle = player
      ? h("a.button.words", linkTo(player), h("span", null, words))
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
        board === "history" &&
          Boolean(entries?.length) &&
          h("a.button.small", linkTo(query.name), tr("See their page")),
        h("p.muted.centred", { role: "status" }, entries?.length === 0 && BOARDS[board][1]),
        memo("ol.list.ranking", { "aria-label": tr("Results") }, inputs, rows),
      );
    },
  };
}
