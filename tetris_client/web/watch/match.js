/** A room's match, filling the screen. */

import { endedEarly } from "../shared/engine/places.js";
import { h, setText } from "../shared/old/dom.js";
import { clockText, describeSet, TEAM_NAMES } from "../shared/words.js";
import { knockOutFeed } from "./feed.js";
import { stage } from "./stage.js";

const LAST_FEW = ["", "", "Last two", "Last three", "Last four"];

/**
 * @param {import("./spectator.js").Spectator} spectator
 * @param {import("../shared/net/client-match.js").ClientMatch} match
 * @returns {import("./main.js").View}
 */
export function matchView({ session, title }, match) {
  const { seats, teams } = match.setup;
  const boards = stage(session, match);
  const feed = seats > 2 ? knockOutFeed(match) : null;
  const sides = [...new Set(teams)].sort();
  const counts = (sides.length ? sides : [null]).map((team) => ({
    team,
    element: h(`b.team-${team}`),
  }));
  const [score, clock] = [h("p.score"), h("time")];
  const survivors = h("p.survivors", null, ...counts.map(({ element }) => element));
  const header = h("header", null, h("h1", { dir: "auto" }, title), survivors, score, clock);

  /** @param {number | null} team */
  function describeSurvivors(team) {
    const side = match.views().filter((_, seat) => team === null || teams[seat] === team);
    const left = side.filter((view) => !endedEarly(view?.status.outcome)).length;
    if (team !== null) return `${TEAM_NAMES[team]} ${left} of ${side.length}`;
    if (seats < 3 || left < 2) return "";
    return left === seats ? `${seats} players` : LAST_FEW[left] || `${left} of ${seats} left`;
  }

  return {
    element: h("div.match", null, header, h("div.play", null, boards.element, feed?.element)),
    close: boards.close,
    update() {
      boards.update();
      feed?.update();
      for (const { team, element } of counts) setText(element, describeSurvivors(team));
      const { room } = session;
      const length = room && room.first_to > 1 ? `First to ${room.first_to}` : "";
      if (room) setText(score, describeSet(room) || length);
    },
    frame(now) {
      boards.frame(now);
      setText(clock, clockText(match.tick));
    },
  };
}
