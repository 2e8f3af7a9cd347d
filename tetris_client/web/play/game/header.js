/** The lines above and below the boards: the standing, the clock, the ranking and the connection. */

import { describeOptions } from "../../shared/catalog.js";
import { button, create, h, isolated, patchOnChange } from "../../shared/dom.js";
import { mainFigure } from "../../shared/draw/figures.js";
import { isTimed } from "../../shared/engine/rule-data.js";
import { TICKS_PER_SECOND } from "../../shared/generated/constants.js";
import { tr, trPlural } from "../../shared/translation.js";
import { icon } from "../../shared/ui/icons.js";
import { clockText, describeEligibility, dotted, rulesName } from "../../shared/words.js";
import { DAILY_TITLE, FIRST_TO_NOTE, WIN_BY_TWO_NOTE, YOUR_RIVAL } from "../generated/words.js";
import { searchLine } from "../search.js";
import { describeStanding, scoreOfSet, standingOf } from "./standing.js";

/** @typedef {import("../../shared/net/client-match.js").ClientMatch} ClientMatch */

/** With a longer round trip than this, garbage can rise before the client hears of it. */
const POOR_PING = 0.35;
const POOR_SILENCE = 2;
export const LAST_SECONDS = 10;
const LONG_HEADLINE = 16;
const NO_STANDING = { place: 0, left: 0 };

/**
 * @param {number} seconds
 * @param {boolean} countsDown
 */
function clockView(seconds, countsDown) {
  const time = clockText(seconds * TICKS_PER_SECOND);
  const className = countsDown && seconds <= LAST_SECONDS ? "warning" : "muted";
  return h("span.clock", { className }, countsDown ? tr("{time} left", { time }) : time);
}

/** @param {number} count */
function knockoutsView(count) {
  return count > 0 && trPlural("{count} KO", "{count} KOs", count);
}

/**
 * What is wrong with the connection or the server, or nothing.
 * @type {(app: import("../app.js").App, match: ClientMatch, now: number) => string}
 */
export function connectionWarning({ session }, match, now) {
  const isPoor = (session.clock.ping ?? 0) > POOR_PING || now - match.heardAt > POOR_SILENCE;
  if (isPoor) return tr("poor connection");
  return match.recorded ? "" : tr("not recorded");
}

/**
 * @param {number} milliseconds 0 if the ping is not shown.
 * @param {string} warning
 * @param {number} watching
 */
function connectionView(milliseconds, warning, watching) {
  const state = warning || (watching && tr("{count} watching", { count: watching }));
  const text = dotted(state, milliseconds && tr("{number} ms", { number: milliseconds }));
  return h(warning ? "span.warning" : "span.muted", null, text);
}

/** @type {(app: import("../app.js").App, match: ClientMatch) => string} */
export function describeTerms({ session: { room }, catalog }, { setup, isSolo }) {
  const rules = rulesName(setup.rules);
  if (!room || isSolo) return rules;
  return dotted(
    isolated(room.name),
    setup.mode === "race" ? tr("{rules} race", { rules }) : rules,
    room.first_to > 1 && FIRST_TO_NOTE({ wins: room.first_to }),
    room.win_by_two && WIN_BY_TWO_NOTE,
    ...describeOptions(catalog, setup.options),
  );
}

/**
 * @param {import("../app.js").App} app
 * @param {ClientMatch} match
 * @param {() => void} openMenu
 */
export function header(app, match, openMenu) {
  const { session, catalog, settings } = app;
  const { setup, ruleData } = match;
  const alone = setup.seats === 1;
  const limit = ruleData.rules.time_limit;
  const mode = catalog.modes.find(({ name }) => name === setup.mode)?.title ?? setup.mode;
  const title = match.start.daily ? DAILY_TITLE : mode;
  const ranking = () => (settings.statistics ? describeEligibility(match.eligibility) : "");
  let score = "";
  let watching = 0;

  /** @type {(headline: string, place: number, left: number, seconds: number | null) => import("../../shared/dom.js").Child} */
  const leadView = (headline, place, left, seconds) => [
    h(
      "h1",
      { className: headline.length > LONG_HEADLINE ? "long" : "" },
      headline || describeStanding(place, left),
    ),
    seconds !== null && clockView(seconds, limit > 0),
  ];
  const [lead, knockouts, connection] = [create("div"), create("b"), create("span")];
  const showLead = patchOnChange(lead, leadView);
  const showKnockouts = patchOnChange(knockouts, knockoutsView);
  const showConnection = patchOnChange(connection, connectionView);
  const menu = button(icon("menu"), openMenu, "", { "aria-label": tr("Menu") });

  /** @param {boolean} wide */
  function updateLead(wide) {
    const status = match.end ? match.confirmed(0)?.status : match.game?.status();
    const main = alone && status ? mainFigure(ruleData, status, match.tick) : null;
    const headline = alone ? (main && !wide ? main.value : title) : score;
    const { place, left } = headline ? NO_STANDING : standingOf(match);
    const seconds = limit
      ? Math.ceil(Math.max(0, limit - match.tick) / TICKS_PER_SECOND)
      : Math.floor(match.tick / TICKS_PER_SECOND);
    showLead(headline, place, left, main && isTimed(ruleData.mode) ? null : seconds);
  }

  return {
    update() {
      const { room } = session;
      if (room && (setup.teams.length || setup.seats === 2)) score = scoreOfSet(match, room);
      if (session.rival) score = YOUR_RIVAL({ name: isolated(session.rival) });
      if (room && !alone) watching = room.members.filter((member) => member.watching).length;
      // The heading takes the focus before the first frame.
      if (!lead.isConnected) updateLead(true);
    },
    top() {
      const terms = h("span.terms.muted", null, describeTerms(app, match));
      return h("header", null, lead, searchLine(app) ?? terms, h("div", null, knockouts, menu));
    },
    /** @param {import("../../shared/dom.js").Child} hints */
    bottom(hints) {
      const tone = match.eligibility?.ranked ? "span.good" : "span.warning";
      return h("footer", null, h(tone, null, ranking()), hints, connection);
    },
    /** What a small screen has no room for. */
    about: () => `${describeTerms(app, match)}\n${ranking()}`.trim(),
    /**
     * @param {number} now
     * @param {boolean} wide Whether a solo game's main figure has a place beside the well.
     */
    frame(now, wide) {
      updateLead(wide);
      const own = match.seat !== null && setup.seats > 2 ? match.confirmed(match.seat) : null;
      showKnockouts(own?.counts.knockouts ?? 0);
      const ping = Math.max(1, Math.round((session.clock.ping ?? 0) * 1000));
      showConnection(settings.statistics ? ping : 0, connectionWarning(app, match, now), watching);
    },
  };
}
