/** The lines above and below the boards: the standing, the clock, the ranking and the connection. */

import { button, h, isolated, setText } from "../dom.js";
import { placesSoFar } from "../draw/crowd.js";
import { mainFigure } from "../draw/figures.js";
import { TICKS_PER_SECOND } from "../engine/units.js";
import { icon } from "../input/icons.js";
import {
  capitalised,
  clockText,
  describeEligibility,
  dotted,
  ordinal,
  TEAM_NAMES,
} from "../words.js";

/** @typedef {import("../net/client-match.js").ClientMatch} ClientMatch */
/** @typedef {import("../net/events.js").RoomState} RoomState */

/** With a longer round trip than this, garbage can rise before the client hears of it. */
const POOR_PING = 0.35;
const POOR_SILENCE = 2;
const LAST_SECONDS = 10;

/**
 * Each seat's member. One who has left is still listed, so the score does not change behind them.
 * @param {ClientMatch} match
 * @param {RoomState | null} room
 */
function membersOf(match, room) {
  const everyone = room ? [...room.members, ...room.departed] : [];
  return match.names.map((name) => everyone.find((member) => member.name === name));
}

/**
 * A word after each name: that they are reconnecting, or their wins, or that they are a bot.
 * @param {ClientMatch} match
 * @param {RoomState | null} room
 */
export function seatNotes(match, room) {
  const showsWins = match.setup.seats > 2 && !match.setup.teams.length;
  return membersOf(match, room).map((member) => {
    if (member?.away) return "reconnecting";
    if (showsWins && member?.wins) return `${member.wins} won`;
    return member?.bot && !/\bbot\b/i.test(member.name) ? "bot" : "";
  });
}

/**
 * The set's score, with the player's own side first.
 * @param {ClientMatch} match
 * @param {RoomState | null} room
 */
function setScore(match, room) {
  const { teams } = match.setup;
  const wins = new Map([[teams[match.seat ?? 0] ?? match.seat ?? 0, 0]]);
  membersOf(match, room).forEach((member, seat) => {
    const side = teams[seat] ?? seat;
    wins.set(side, Math.max(wins.get(side) ?? 0, member?.wins ?? 0));
  });
  const scores = [...wins].map(([side, won]) =>
    teams.length ? `${TEAM_NAMES[side]} ${won}` : won,
  );
  return scores.join(teams.length ? " · " : " – ");
}

/**
 * How many of a crowd are left, or the player's place once they are out.
 * @param {ClientMatch} match
 */
export function standing(match) {
  const places = placesSoFar(match.names.map((_, seat) => match.confirmed(seat)));
  const place = places.get(match.seat ?? -1);
  return place ? `You came ${ordinal(place)}` : `${match.setup.seats - places.size} left`;
}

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
      if (room && (setup.teams.length || setup.seats === 2)) score = setScore(match, room);
      const game = setup.mode === "endless" ? rules : `${rules} ${setup.mode}`;
      const options = catalog.options.flatMap(({ name, label, values }) => {
        const value = setup.options[name];
        const text = values.find(([each]) => each === value)?.[1] ?? value;
        return value === undefined ? [] : [`${label} ${text}`.toLowerCase()];
      });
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
      if (main?.label === "Time") setText(clock, "");
      else showClock();
      const count = setup.seats > 2 ? own?.counts.knockouts : 0;
      setText(knockouts, count ? `${count} KO${count > 1 ? "s" : ""}` : "");
      showConnection(now);
    },
  };
}
