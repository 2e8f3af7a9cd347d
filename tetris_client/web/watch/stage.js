/** A match's boards, with what stands over them: the countdown, a pause or the verdict. */

import { h, redraw } from "../shared/dom.js";
import { TICKS_PER_SECOND } from "../shared/generated/constants.js";
import { tr, trPlural } from "../shared/translation.js";
import { countOf } from "../shared/ui/overlay.js";
import { describePause, hidesBoards } from "../shared/ui/pause.js";
import { verdict } from "../shared/words.js";
import { Arena } from "./arena.js";

/** @typedef {import("../shared/net/session.js").Session} Session */
/** @typedef {import("../shared/net/client-match.js").ClientMatch} ClientMatch */

/** @type {(session: Session, match: ClientMatch) => string} */
const pauseText = (session, match) =>
  match.phase === "paused" ? describePause(session, match) : "";

/**
 * @param {Session} session
 * @param {ClientMatch} match
 * @param {string | null} ending What to say if the match is over.
 */
export function sign(session, match, ending) {
  const count = countOf(match);
  const text = ending || (match.phase === "paused" ? tr("Paused") : count ? `${count}` : "");
  const detail = h("p", null, pauseText(session, match));
  return text && h("div.sign", { className: count ? "count" : "" }, h("b", null, text), detail);
}

/**
 * @param {Session} session
 * @param {ClientMatch} match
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

  /** A text that changes whenever the clock or a snapshot has changed any word on the screen. */
  function momentNow() {
    let exits = 0;
    for (let seat = 0; seat < setup.seats; seat++) {
      const view = match.confirmed(seat);
      if (view) exits += view.counts.knockouts + (view.status.outcome ? 1 : 0);
    }
    const second = Math.floor(match.tick / TICKS_PER_SECOND);
    return `${match.phase} ${countOf(match)} ${second} ${exits} ${pauseText(session, match)}`;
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
        sign(session, match, match.end && verdict(setup.teams, match.end.result, match.names)),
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
