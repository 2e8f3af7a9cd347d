/** A match's boards, with what stands over them: the countdown, a pause or the verdict. */

import { h, setText } from "../shared/old/dom.js";
import { countOf } from "../shared/ui/overlay.js";
import { describePause, hidesBoards } from "../shared/ui/pause.js";
import { counted, verdict } from "../shared/words.js";
import { Arena } from "./arena.js";

/**
 * @param {import("../shared/net/session.js").Session} session
 * @param {import("../shared/net/client-match.js").ClientMatch} match
 */
export function stage(session, match) {
  const arena = new Arena(match);
  const [title, detail] = [h("b"), h("p")];
  const sign = h("div.sign", { hidden: true }, title, detail);
  const { setup } = match;

  /** @param {number} seat */
  function noteFor(seat) {
    const { room } = session;
    if (setup.seats > 2) {
      const knockouts = match.confirmed(seat)?.counts.knockouts;
      return knockouts ? counted(knockouts, "KO") : "";
    }
    const member = room?.members.find(({ name }) => name === match.names[seat]);
    return room && member && room.first_to > 1 ? `${member.wins}` : "";
  }

  return {
    element: h(match.setup.seats === 2 ? "div.stage.duel" : "div.stage", null, arena.element, sign),
    close: () => arena.close(),
    update() {
      for (const [seat, name] of match.names.entries()) arena.label(seat, name, noteFor(seat));
    },
    /** @param {number} now */
    frame(now) {
      match.update(now);
      arena.draw(now, hidesBoards(match));
      const [paused, count] = [match.phase === "paused", countOf(match)];
      const said = match.end && verdict(setup.teams, match.end.result, match.names);
      const text = said || (paused ? "Paused" : count ? `${count}` : "");
      if (sign.hidden === Boolean(text)) sign.hidden = !text;
      sign.classList.toggle("count", count > 0);
      setText(title, text);
      setText(detail, paused ? describePause(session, match) : "");
    },
  };
}
