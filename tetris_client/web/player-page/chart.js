// A trend's chart. It has one series, so nothing in it is told apart by colour alone.

import { h } from "../shared/dom.js";
import { tr } from "../shared/translation.js";
import { DATE_LOCALE, dateAndTime } from "../shared/words.js";
import { CHART_NOTES } from "./generated/words.js";

/** @typedef {import("../shared/generated/player-page.js").Trend} Trend */
/** @typedef {(value: number) => string} Format */

/** @type {(tag: string, properties: Record<string, string>, ...children: import("../shared/dom.js").Child[]) => import("../shared/dom.js").Description} */
const svg = (tag, properties, ...children) => ({ tag, properties, children });

/** @param {number[]} heights From 0 to 100. */
function line(heights) {
  const places = heights.map((it, index) => `${(100 * index) / (heights.length - 1)} ${100 - it}`);
  const dot = (/** @type {string} */ place) => `M${place}h0`;
  const d = `M${places.join("L")}`;
  return svg(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": "true" },
    svg("path", { className: "under", d: `${d}V100H0Z` }),
    svg("path", { className: "line", d }),
    svg("path", { className: "dots", d: places.map(dot).join("") }),
    svg("path", { className: "dots latest", d: places.slice(-1).map(dot).join("") }),
  );
}

/** @param {number[]} heights From 0 to 100. */
function bars(heights) {
  const best = heights.lastIndexOf(Math.max(...heights));
  return heights.map((it, index) =>
    h(index === best ? "i.best" : "i", { style: { height: `${it}%` } }),
  );
}

/**
 * Better is always higher up, so a chart of times is upside down.
 * @param {Trend} trend It has at least two points.
 * @param {Format} format
 */
export function chart({ measure, points }, format) {
  const values = points.map((it) => it.value);
  const hasBars = measure === "height";
  const ends = [hasBars ? 0 : Math.min(...values), Math.max(...values)];
  const [worst, best] = measure === "time" ? ends.reverse() : ends;
  const level = hasBars ? 0 : 50;
  const heights = values.map((it) =>
    best === worst ? level : (100 * (it - worst)) / (best - worst),
  );
  const dates = points.map((it) => new Date(it.date));
  const [first, last] = [dates[0], dates[dates.length - 1]];
  /** @type {Intl.DateTimeFormatOptions} */
  const style =
    first.toDateString() === last.toDateString() ? { timeStyle: "short" } : { dateStyle: "medium" };
  const [from, to] = [first, last].map((it) => it.toLocaleString(DATE_LOCALE, style));
  const summary = tr(
    "A chart that goes from {first} ({from}) to {last} ({to}). Its best is {best}.",
    {
      first: format(values[0]),
      last: format(values[values.length - 1]),
      best: format(best),
      from,
      to,
    },
  );
  const pair = (/** @type {string[]} */ texts) => texts.map((it) => h("span", null, it));
  const rows = values.map((it, index) =>
    h("tr", null, h("th", { scope: "row" }, dateAndTime(dates[index])), h("td", null, format(it))),
  );
  return [
    h(
      "div.chart",
      { role: "img", "aria-label": summary, dir: "ltr" },
      h("div.scale", null, pair([...new Set([best, worst])].map(format))),
      hasBars ? h("div.plot.bars", null, bars(heights)) : h("div.plot", null, line(heights)),
      h("div.dates", null, pair([from, to])),
    ),
    h(
      "details",
      null,
      h("summary", null, h("span", null, CHART_NOTES[measure]), h("u", null, tr("The numbers"))),
      h("table", null, h("tbody", null, rows)),
    ),
  ];
}
