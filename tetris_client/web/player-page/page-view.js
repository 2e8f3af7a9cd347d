// A player's page: first what a child is proud of, and then the figures. The console shows it too.

import { bdi, button, h } from "../shared/dom.js";
import { badge } from "../shared/draw/badge.js";
import { playerLink, replayLink } from "../shared/links.js";
import { describeEntry } from "../shared/rankings/rows.js";
import { grouped, tr, trContext } from "../shared/translation.js";
import { dotted } from "../shared/words.js";
import { chart } from "./chart.js";
import {
  CHART_COMES,
  DUELS_WON_AND_LOST,
  FIGURES_NOTE,
  FIND_MATCH,
  FROM_LATEST_GAMES,
  NOTHING_YET,
  ONLY_YOU_SEE,
  PAGE_TITLES,
  PAGE_TOTALS,
  RATE_NAMES,
  STATISTIC_MEANINGS,
} from "./generated/words.js";
import { learningView, starsView } from "./learning.js";
import { FORMATS, goodNews, headline, kindName, trendName, trendNote } from "./trends.js";

/** @typedef {import("../shared/dom.js").Child} Child */
/** @typedef {"bests" | "speeds" | "climbs" | "ratings"} Trends */

/** The colour of each part, as the piece that has it. */
const PIECES = { stars: "O", bests: "O", speeds: "I", climbs: "S", ratings: "T", rivals: "L" };

export class PageView {
  /** @type {Map<Trends, number>} Which trend of each part has the chart. */
  #charted = new Map();
  /** @type {Set<string>} The parts that show all their rows. */
  #opened = new Set();
  #catalog;
  #palette;
  #target;

  /**
   * @param {import("../shared/generated/player-page.js").PlayerPage} page
   * @param {import("../shared/catalog.js").Catalog} catalog
   * @param {import("../shared/generated/tables.js").Palette} palette
   * @param {"_blank"} [target] Where its links open.
   */
  constructor(page, catalog, palette, target) {
    this.page = page;
    this.#catalog = catalog;
    this.#palette = palette;
    this.#target = target;
  }

  /**
   * @param {"h1" | "b"} nameTag
   * @param {Child} [wayBack]
   */
  view(nameTag, wayBack) {
    const { page } = this;
    const { name, own, learning } = page;
    const totals = /** @type {const} */ (["games", "rows", "wins"]).map((it) =>
      h("li", null, h("b", null, grouped(page[it])), " ", h("small", null, PAGE_TOTALS[it])),
    );
    const play = h("a.button", { href: "/?solo=1" }, tr("Play"));
    return h(
      "div.player-page",
      null,
      wayBack && h("nav", null, wayBack),
      h(
        "div.whose",
        null,
        badge(name, this.#palette, 64, page.badge),
        h(nameTag, null, bdi(name)),
        page.games > 0 && h("ul.totals", null, totals),
      ),
      h("small", null, page.has_older && FROM_LATEST_GAMES({ count: page.games })),
      h(
        "div.parts",
        null,
        this.#part("stars", learning && starsView(learning, own)),
        this.#part("bests", this.#trends("bests") || this.#invitation("bests", play)),
        this.#part("learning", learning && learningView(learning, own)),
        this.#part("speeds", this.#trends("speeds")),
        this.#part("climbs", this.#trends("climbs")),
        this.#part(
          "ratings",
          this.#trends("ratings") ||
            this.#invitation("ratings", h("a.button", { href: "/" }, FIND_MATCH)),
        ),
        this.#part("rivals", this.#rivals()),
        this.#part("figures", this.#figures()),
        this.#part("history", this.#history()),
      ),
      h("small.centred", null, own && ONLY_YOU_SEE),
    );
  }

  /** @type {(part: string, content: Child) => Child} A part with nothing to show is left out. */
  #part = (part, content) => {
    const colour = Reflect.get(this.#palette.cells, Reflect.get(PIECES, part) ?? "I");
    const properties = { "aria-label": PAGE_TITLES[part], style: { "--part": colour } };
    return content && h("section.card", properties, h("h2", null, PAGE_TITLES[part]), content);
  };

  /** @type {(part: string, link: Child) => Child} */
  #invitation = (part, link) => this.page.own && [h("p", null, NOTHING_YET[part]), link];

  /**
   * @param {string} part
   * @param {Child[]} rows
   * @param {number} [first] How many are shown until all are asked for.
   */
  #list(part, rows, first = 5) {
    const isOpen = this.#opened.has(part);
    const toggle = () => this.#opened.delete(part) || this.#opened.add(part);
    const label = isOpen ? tr("Show fewer") : tr("Show all {count}", { count: rows.length });
    return [
      h("ul.list", null, isOpen ? rows : rows.slice(0, first)),
      rows.length > first && button(label, toggle, "small quiet"),
    ];
  }

  /** @type {(match: string, about: string) => Child} */
  #replay = (match, about) => {
    if (!match) return h("small", null, trContext("a replay", "Private"));
    const label = trContext("a noun", "Replay");
    const spoken = tr("{action}: {name}", { action: label, name: about });
    return h(
      "a.button.small",
      { href: replayLink(match), target: this.#target, "aria-label": spoken },
      label,
    );
  };

  /** @param {Trends} part */
  #trends(part) {
    const trends = this.page[part];
    const trend = trends[this.#charted.get(part) ?? 0];
    if (!trend) return null;
    const rows = trends.map((it, index) => {
      const words = [
        h("span.words", null, trendName(it)),
        h("b", null, FORMATS[it.measure](it.value)),
      ];
      const choose = () => this.#charted.set(part, index);
      return h("li.choice", null, button(words, choose, "", { "aria-pressed": `${it === trend}` }));
    });
    return [
      h(
        "div.lead",
        null,
        h(
          "div.words",
          null,
          h("small", null, dotted(trendName(trend), trendNote(trend))),
          h("b", null, headline(trend)),
          h("p.good", null, goodNews(trend)),
        ),
        trend.best && this.#replay(trend.best.match, trendName(trend)),
      ),
      trend.points.length > 1
        ? chart(trend, FORMATS[trend.measure])
        : h("small", null, this.page.own && trend.points.length === 1 && CHART_COMES),
      trends.length > 1 && this.#list(part, rows, 3),
    ];
  }

  #rivals() {
    const rows = this.page.rivals.map(({ name, won, lost, bot, badge: chosen }) => {
      const words = [
        h("b", null, bdi(name)),
        h("small", null, dotted(bot && tr("bot"), DUELS_WON_AND_LOST({ won, lost }))),
      ];
      const share = { "--share": `${(100 * won) / (won + lost)}%` };
      return h(
        "li",
        null,
        badge(name, this.#palette, 36, chosen),
        bot
          ? h("div.words", null, words)
          : h("a.words", { href: playerLink(name), target: this.#target }, words),
        h("span.share", { style: share }),
      );
    });
    return rows.length > 0 && this.#list("rivals", rows);
  }

  #figures() {
    const codes = ["pps", "apm", "kpp", "finesse"];
    const rows = this.page.figures.map((it) => {
      const { pps, apm, kpp, finesse } = it;
      const texts = [
        pps.toFixed(2),
        apm?.toFixed(1) ?? "–",
        kpp.toFixed(2),
        `${Math.round(100 * finesse)}%`,
      ];
      const cells = texts.map((text) => h("td", null, text));
      return h("tr", null, h("th", { scope: "row" }, kindName(it)), cells);
    });
    const headings = [tr("Game"), ...codes.map((code) => RATE_NAMES[code])];
    const meanings = codes.map((code) =>
      tr("{label}: {value}", { label: RATE_NAMES[code], value: STATISTIC_MEANINGS[code] }),
    );
    const head = h(
      "tr",
      null,
      headings.map((it) => h("th", { scope: "col" }, it)),
    );
    return (
      rows.length > 0 && [
        h("table", null, h("thead", null, head), h("tbody", null, rows)),
        h("small", null, FIGURES_NOTE),
        h("small", null, dotted(...meanings)),
      ]
    );
  }

  #history() {
    const rows = this.page.history.map((entry, index) => {
      const row = describeEntry(this.#catalog, "history", entry, index);
      return h(
        "li",
        null,
        h(
          "div.words",
          null,
          h("b", null, bdi(row.title)),
          h("small", null, dotted(row.mark, row.details)),
        ),
        h(
          "div.result",
          null,
          h(entry.won ? "b.gold" : "b", null, row.lead),
          h("small", null, row.figure),
        ),
        this.#replay(row.match, dotted(row.title, row.details)),
      );
    });
    return rows.length > 0 && this.#list("history", rows);
  }
}
