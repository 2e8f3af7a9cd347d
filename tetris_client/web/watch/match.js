/** A room's match, filling the screen. */

import { h } from "../shared/dom.js";
import { endedEarly } from "../shared/engine/places.js";
import { TEAM_NAMES } from "../shared/generated/words.js";
import { tr, trPlural } from "../shared/translation.js";
import { clockText } from "../shared/words.js";
import { knockOutFeed } from "./feed.js";
import { stage } from "./stage.js";
import { describeScore } from "./words.js";

/** @typedef {import("../shared/net/client-match.js").ClientMatch} ClientMatch */

const LAST_FEW = ["", "", tr("Last two"), tr("Last three"), tr("Last four")];

/**
 * @param {ClientMatch} match
 * @param {number | null} team
 */
function describeSurvivors(match, team) {
  const { seats, teams } = match.setup;
  const side = match.views().filter((_, seat) => team === null || teams[seat] === team);
  const left = side.filter((view) => !endedEarly(view?.status.outcome)).length;
  const values = { left, total: side.length };
  if (team !== null) return tr("{team} {left} of {total}", { team: TEAM_NAMES[team], ...values });
  if (seats < 3 || left < 2) return "";
  if (left === seats) return trPlural("{count} player", "{count} players", seats);
  return LAST_FEW[left] || tr("{left} of {total} left", values);
}

/**
 * @param {import("./spectator.js").Spectator} spectator
 * @param {ClientMatch} match
 * @returns {import("./main.js").Screen}
 */
export function matchScreen(spectator, match) {
  const { session, title } = spectator;
  const { seats, teams } = match.setup;
  const boards = stage(session, match);
  const sides = teams.length ? [...new Set(teams)].sort() : [null];
  /** The room may close while the last boards are still shown. */
  let room = session.room;

  function view() {
    room = session.room ?? room;
    const length = room && room.first_to > 1 && tr("First to {wins}", { wins: room.first_to });
    const counts = sides.map((team) => h(`b.team-${team}`, null, describeSurvivors(match, team)));
    const header = h(
      "header",
      null,
      h("h1", { dir: "auto" }, title),
      h("p.survivors", null, counts),
      h("p.score", null, describeScore(spectator, room) || length),
      h("time", null, clockText(match.tick)),
    );
    const feed = seats > 2 && knockOutFeed(match, spectator.showsLowerPlaces);
    const play = h("div.play", null, boards.view(), feed);
    return h("div.match", null, header, play);
  }

  return { view, frame: boards.frame, close: boards.close };
}
