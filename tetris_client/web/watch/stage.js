/** A match's boards, with what stands over them: the countdown, a pause or the verdict. */

import { h, redraw } from "../shared/dom.js";
import { TICKS_PER_SECOND } from "../shared/generated/constants.js";
import { tr, trPlural } from "../shared/translation.js";
import { countOf } from "../shared/ui/overlay.js";
import { describePause, hidesBoards } from "../shared/ui/pause.js";
import { verdict } from "../shared/words.js";
import { Arena } from "./arena.js";

/**
 * @param {import("../shared/net/session.js").Session} session
 * @param {import("../shared/net/client-match.js").ClientMatch} match
 */
export function stage(session, match) {
  const arena = new Arena(match);
  const { setup } = match;
  let moment = "";

  /** @param {number} seat */
  function noteFor(seat) {
    const { room } = session;
    if (setup.seats > 2) {
      const knockouts = match.confirmed(seat)?.counts.knockouts;
      return knockouts ? trPlural("{count} KO", "{count} KOs", knockouts) : "";
    }
    const member = room?.members.find(({ name }) => name === match.names[seat]);
    return room && member && room.first_to > 1 ? `${member.wins}` : "";
  }

  const pauseText = () => (match.phase === "paused" ? describePause(session, match) : "");

  function sign() {
    const count = countOf(match);
    const said = match.end && verdict(setup.teams, match.end.result, match.names);
    const text = said || (match.phase === "paused" ? tr("Paused") : count ? `${count}` : "");
    const className = count ? "count" : "";
    return text && h("div.sign", { className }, h("b", null, text), h("p", null, pauseText()));
  }

  /** A text that changes whenever the clock or a snapshot has changed any word on the screen. */
  function momentNow() {
    let exits = 0;
    for (let seat = 0; seat < setup.seats; seat++) {
      const view = match.confirmed(seat);
      if (view) exits += view.counts.knockouts + (view.status.outcome ? 1 : 0);
    }
    const second = Math.floor(match.tick / TICKS_PER_SECOND);
    return `${match.phase} ${countOf(match)} ${second} ${exits} ${pauseText()}`;
  }

  return {
    match,
    close: () => arena.close(),
    view() {
      const properties = { key: match.id, patched: () => arena.label(noteFor) };
      return h(
        setup.seats === 2 ? "div.stage.duel" : "div.stage",
        properties,
        arena.element,
        sign(),
      );
    },
    /** @param {number} now */
    frame(now) {
      match.update(now);
      arena.draw(now, hidesBoards(match));
      const before = moment;
      moment = momentNow();
      if (moment !== before) redraw();
    },
  };
}
