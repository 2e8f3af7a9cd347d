/** The lines above and below the boards: the standing, the clock, the ranking and the connection. */

import { describeOptions } from "../../shared/catalog.js";
import { mainFigure } from "../../shared/draw/figures.js";
import { isTimed } from "../../shared/engine/rule-data.js";
import { TICKS_PER_SECOND } from "../../shared/engine/units.js";
import { button, h, isolated, setText } from "../../shared/old/dom.js";
import { icon } from "../../shared/ui/icons.js";
import {
  capitalised,
  clockText,
  counted,
  describeEligibility,
  dotted,
} from "../../shared/words.js";
import { scoreOfSet, standing } from "./standing.js";

/** @typedef {import("../../shared/net/client-match.js").ClientMatch} ClientMatch */

/** With a longer round trip than this, garbage can rise before the client hears of it. */
const POOR_PING = 0.35;
const POOR_SILENCE = 2;
const LAST_SECONDS = 10;

/**
 * @param {import("../app.js").App} app
 * @param {ClientMatch} match
 * @param {() => void} openMenu
 */
export function header({ session, catalog }, match, openMenu) {
  const { setup, ruleData } = match;
  const alone = setup.seats === 1;
  const [headline, clock, terms] = [h("h1"), h("span.clock"), h("span.terms.muted")];
  const [knockouts, ranked, connection] = [h("b"), h("span"), h("span")];
  const menu = button(icon("menu"), openMenu);
  menu.setAttribute("aria-label", "Menu");
  const rules = capitalised(setup.rules);
  const title = catalog.modes.find(({ name }) => name === setup.mode)?.title ?? setup.mode;
  let score = "";

  /** @type {(element: HTMLElement, text: string, className: string) => void} */
  function show(element, text, className) {
    setText(element, text);
    if (element.className !== className) element.className = className;
  }

  function showClock() {
    const limit = ruleData.rules.time_limit;
    const left = Math.max(0, limit - match.tick);
    const text = limit ? `${clockText(left + TICKS_PER_SECOND - 1)} left` : clockText(match.tick);
    const urgent = limit && left <= LAST_SECONDS * TICKS_PER_SECOND;
    show(clock, text, `clock ${urgent ? "warning" : "muted"}`);
  }

  /** @param {number} now */
  function showConnection(now) {
    const ping = session.clock.ping ?? 0;
    const poor = ping > POOR_PING || now - match.heardAt > POOR_SILENCE;
    const warning = poor ? "poor connection" : match.recorded ? "" : "not recorded";
    const watching = session.room?.members.filter((member) => member.watching).length;
    const state = warning || (watching && `${watching} watching`);
    const text = `${state ? `${state} · ` : ""}${Math.max(1, Math.round(ping * 1000))} ms`;
    show(connection, text, warning ? "warning" : "muted");
  }

  return {
    top: h("header", null, h("div", null, headline, clock), terms, h("div", null, knockouts, menu)),
    ranked,
    connection,
    /** What a small screen has no room for. */
    about: () => `${terms.textContent}\n${ranked.textContent}`,
    update() {
      const { room } = session;
      const { eligibility } = match;
      show(ranked, describeEligibility(eligibility), eligibility?.ranked ? "good" : "warning");
      if (room && (setup.teams.length || setup.seats === 2)) score = scoreOfSet(match, room);
      const game = setup.mode === "endless" ? rules : `${rules} ${setup.mode}`;
      const options = describeOptions(catalog, setup.options).map((text) => text.toLowerCase());
      const set =
        room &&
        dotted(room.first_to > 1 && `first to ${room.first_to}`, room.win_by_two && "win by two");
      setText(terms, room ? dotted(isolated(room.name), game, set, ...options) : rules);
    },
    /**
     * @param {number} now
     * @param {boolean} wide Whether a solo game's main figure has a place beside the well.
     */
    frame(now, wide) {
      const own = match.seat === null ? null : match.confirmed(match.seat);
      const status = match.end ? own?.status : match.game?.status();
      const main = alone && status ? mainFigure(ruleData, status, match.tick) : null;
      setText(headline, alone ? (main && !wide ? main.value : title) : score || standing(match));
      if (main && isTimed(ruleData.mode)) setText(clock, "");
      else showClock();
      const count = setup.seats > 2 ? own?.counts.knockouts : 0;
      setText(knockouts, count ? counted(count, "KO") : "");
      showConnection(now);
    },
  };
}
