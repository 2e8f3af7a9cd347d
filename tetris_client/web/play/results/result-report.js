// What a game came to: its title, its story and its figures.

import { named } from "../../shared/catalog.js";
import { ratesOf } from "../../shared/engine/rates.js";
import { isTimed } from "../../shared/engine/rule-data.js";
import { h, isolated } from "../../shared/old/dom.js";
import {
  capitalised,
  clockText,
  dotted,
  grouped,
  ordinal,
  verdict,
  wasStopped,
} from "../../shared/words.js";
import { podium } from "./places.js";

/** @typedef {import("../app.js").App} App */
/** @typedef {import("../../shared/net/client-match.js").ClientMatch} ClientMatch */
/** @typedef {import("../../shared/net/events.js").Result} Result */
/**
 * @typedef {object} Report
 * @property {string} title
 * @property {import("../../shared/old/dom.js").Child[]} story
 * @property {[string | number, string][]} figures Each with its caption.
 * @property {boolean} celebrates
 */

/** For one who cleared no row, and so may not know the game. */
const WHY_IT_ENDED = "Your pieces reached the top. Full rows disappear, and make room.";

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
  const beats = (/** @type {Game | null} */ other) =>
    Boolean(match.end?.ranked) && (!other || own > merit(other));

  const view = match.confirmed(0);
  const rates = view && ratesOf(view.counts, pieces, ticks);
  let title = outcome === "finished" ? "Finished!" : "Game over";
  if (beats(best)) title = beats(record) ? "New record!" : "New best!";
  const gap = best && match.end?.ranked && !beats(best) && merit(best) - own;
  return {
    title,
    celebrates: beats(best),
    story: [
      h("p.muted", null, dotted(capitalised(match.setup.rules), mode.title)),
      outcome === "topped_out" && !lines && h("p", null, WHY_IT_ENDED),
      isUnfinished
        ? h("p.situation", null, "Not finished")
        : h(beats(best) ? "p.headline.gold" : "p.headline", null, text(own)),
      best &&
        h(
          "p",
          null,
          `Your best ${beats(best) ? "was" : "is"} ${text(merit(best))}${gap ? `: you were ${text(gap)} off` : ""}.`,
        ),
      record &&
        h(
          "p.muted",
          null,
          `The server's best ${beats(record) ? "was" : "is"} ${text(merit(record))}, by ${isolated(record.name)}.`,
        ),
    ],
    figures: [
      [grouped(lines), "rows"],
      timed && !isUnfinished ? [grouped(score), "points"] : [clockText(ticks), "time"],
      [grouped(pieces), "pieces"],
      [rates?.pps.toFixed(2) ?? "–", "pieces/s"],
      [rates?.kpp.toFixed(2) ?? "–", "keys/piece"],
      [rates ? `${Math.round(100 * rates.finesse)}%` : "–", "no key wasted"],
    ],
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
  let title = said;
  if (hasWon) title = setup.teams.length ? "Your team won!" : "You won!";
  else if (own && result.winners.length && !setup.teams.length && names.length > 2)
    title = `You came ${ordinal(own.place)}`;
  const remark = dotted(
    title !== said && !hasWon && said,
    names.length === 2 && left >= 0 && `${isolated(names[left])} left`,
    isBattle && limit && result.ticks >= limit && "Time is up: placed by rows sent",
  );
  /** @type {Report["figures"]} */
  let figures = [];
  if (own && view) {
    const pace = ratesOf(view.counts, own.pieces, own.ticks).pps.toFixed(2);
    figures = [
      isBattle && names.length > 2 ? [view.counts.knockouts, "knock-outs"] : [pace, "pieces/s"],
      [own.lines, "rows"],
      isBattle ? [view.status.rows_sent, "rows sent"] : [clockText(own.ticks), "time"],
    ];
  }
  const story = wasStopped(result)
    ? [h("p.muted", null, "The match did not finish, so nobody won.")]
    : [
        h("p.muted", null, remark),
        own?.outcome === "topped_out" && !own.lines && h("p", null, WHY_IT_ENDED),
        podium(match, result, app.settings.palette),
      ];
  return { title, story, figures, celebrates: hasWon || (!own && result.winners.length > 0) };
}
