// What a game came to: its title, its story and its figures.

import { named } from "../../shared/catalog.js";
import { h, isolated } from "../../shared/dom.js";
import { ratesOf } from "../../shared/engine/rates.js";
import { isTimed } from "../../shared/engine/rule-data.js";
import { grouped, tr, trContext } from "../../shared/translation.js";
import {
  clockText,
  dotted,
  fixed,
  ordinal,
  rulesName,
  verdict,
  wasStopped,
} from "../../shared/words.js";
import { NO_KEY_WASTED, SERVER_BEST_IS, SERVER_BEST_WAS, YOU_CAME } from "./generated/words.js";
import { podium } from "./places.js";

/** @typedef {import("../app.js").App} App */
/** @typedef {import("../../shared/net/client-match.js").ClientMatch} ClientMatch */
/** @typedef {import("../../shared/generated/events.js").Result} Result */
/**
 * @typedef {object} Report
 * @property {string} title
 * @property {import("../../shared/dom.js").Child[]} story
 * @property {[string | number, string][]} figures Each with its caption.
 * @property {boolean} celebrates
 */

/** For one who cleared no row, and so may not know the game. */
const WHY_IT_ENDED = tr("Your pieces reached the top. Full rows disappear, and make room.");

/** @type {(best: string, isBeaten: boolean, gap: string) => string} */
function describeBest(best, isBeaten, gap) {
  if (isBeaten) return tr("Your best was {best}.", { best });
  if (!gap) return tr("Your best is {best}.", { best });
  return tr("Your best is {best}: you were {gap} off.", { best, gap });
}

/** @type {(best: string, isBeaten: boolean, holder: string) => string} */
function describeRecord(best, isBeaten, holder) {
  const values = { best, name: isolated(holder) };
  if (isBeaten) return SERVER_BEST_WAS(values);
  return SERVER_BEST_IS(values);
}

/**
 * @param {App} app
 * @param {ClientMatch} match
 * @param {Result} result
 * @returns {Report}
 */
export function soloReport(app, match, { ticks, standings: [{ score, lines, pieces, outcome }] }) {
  const mode = named(app.catalog.modes, match.setup.mode);
  const { best, record } = match.start;
  const timed = isTimed(mode);
  const isUnfinished = mode.ranked_by === "time" && outcome !== "finished";
  /** @typedef {{score: number, ticks: number}} Game */
  const merit = (/** @type {Game} */ it) =>
    !timed ? it.score : mode.ranked_by === "time" ? -it.ticks : it.ticks;
  const text = (/** @type {number} */ amount) =>
    timed ? clockText(Math.abs(amount), true) : grouped(amount);
  const own = merit({ score, ticks });
  // Dropping pieces scores a little, but a game without one row is nothing to measure by.
  const beats = (/** @type {Game | null} */ other) =>
    Boolean(match.end?.ranked) && lines > 0 && (!other || own > merit(other));

  const view = match.confirmed(0);
  const rates = view && ratesOf(view.counts, pieces, ticks);
  let title = outcome === "finished" ? tr("Finished!") : tr("Game over");
  if (beats(best)) title = beats(record) ? tr("New record!") : tr("New best!");
  const gap = best && match.end?.ranked && !beats(best) && merit(best) - own;
  /** @type {Report["figures"]} The statistics are the second three. */
  const figures = [
    [grouped(lines), tr("rows")],
    timed && !isUnfinished ? [grouped(score), tr("points")] : [clockText(ticks), tr("time")],
    [grouped(pieces), tr("pieces")],
    [rates ? fixed(rates.pps, 2) : "–", tr("pieces/s")],
    [rates ? fixed(rates.kpp, 2) : "–", tr("keys/piece")],
    [rates ? `${fixed(100 * rates.finesse, 0)}%` : "–", NO_KEY_WASTED],
  ];
  return {
    title,
    celebrates: beats(best),
    story: [
      h("p.muted", null, dotted(rulesName(match.setup.rules), mode.title)),
      outcome === "topped_out" && !lines && h("p", null, WHY_IT_ENDED),
      isUnfinished
        ? h("p.situation", null, tr("Not finished"))
        : h(beats(best) ? "p.headline.gold" : "p.headline", null, text(own)),
      lines > 0 &&
        best &&
        h("p", null, describeBest(text(merit(best)), beats(best), gap ? text(gap) : "")),
      lines > 0 &&
        record &&
        h("p.muted", null, describeRecord(text(merit(record)), beats(record), record.name)),
    ],
    figures: app.settings.statistics ? figures : figures.slice(0, 3),
  };
}

/**
 * @param {App} app
 * @param {ClientMatch} match
 * @param {Result} result
 * @returns {Report}
 */
export function versusReport(app, match, result) {
  const { seat, setup, names } = match;
  const said = verdict(setup.teams, result, names);
  const hasWon = seat !== null && result.winners.includes(seat);
  const own = seat === null ? null : result.standings[seat];
  const view = seat === null ? null : match.confirmed(seat);
  const left = result.standings.findIndex(({ outcome }) => outcome === "left");
  const limit = match.ruleData.rules.time_limit;
  const isBattle = match.ruleData.mode.attacks;
  const isPlaced = own && result.winners.length && !setup.teams.length && names.length > 2;
  let title = said;
  if (hasWon) title = setup.teams.length ? tr("Your team won!") : tr("You won!");
  else if (isPlaced) title = YOU_CAME({ place: ordinal(own.place) });
  const remark = dotted(
    isPlaced && !hasWon && said,
    names.length === 2 &&
      left >= 0 &&
      trContext("has left the match", "{name} left", { name: isolated(names[left]) }),
    isBattle && limit && result.ticks >= limit && tr("Time is up: placed by rows sent"),
  );
  /** @type {Report["figures"]} */
  let figures = [];
  if (own && view) {
    const pace = fixed(ratesOf(view.counts, own.pieces, own.ticks).pps, 2);
    figures = [
      isBattle && names.length > 2
        ? [view.counts.knockouts, tr("knock-outs")]
        : app.settings.statistics
          ? [pace, tr("pieces/s")]
          : [own.pieces, tr("pieces")],
      [own.lines, tr("rows")],
      isBattle ? [view.status.rows_sent, tr("rows sent")] : [clockText(own.ticks), tr("time")],
    ];
  }
  const story = wasStopped(result)
    ? [h("p.muted", null, tr("The match did not finish, so nobody won."))]
    : [
        h("p.muted", null, remark),
        own?.outcome === "topped_out" && !own.lines && h("p", null, WHY_IT_ENDED),
        podium(match, result, app.settings.palette),
      ];
  return { title, story, figures, celebrates: hasWon || (!own && result.winners.length > 0) };
}
