/** The room's match in a corner of a game that is played beside it, with the way back. */

import { bdi, button, create, h, isolated, patch, patchOnChange } from "../../shared/dom.js";
import { VISIBLE_ROWS, WellCanvas } from "../../shared/draw/well.js";
import { tr } from "../../shared/translation.js";
import { roomCount } from "../../shared/ui/counts.js";
import { READY_COUNT, STILL_IN } from "./generated/words.js";

/** In CSS pixels. The style sheet then fits a well to the room that there is. */
const CELL = 12;

/** @typedef {import("../../shared/generated/events.js").Corner} Corner */

/** @param {import("../app.js").App} app */
export function corner(app) {
  const { session, settings } = app;
  const wells = [0, 1].map(() => {
    const well = new WellCanvas(VISIBLE_ROWS);
    well.resize(CELL);
    well.element.removeAttribute("style");
    return well;
  });
  const [boards, state] = [create("div.boards"), create("div.stack")];
  const element = create("aside.corner", { "aria-label": tr("The room") }, boards, state);

  /** @type {(match: Corner | null, palette: typeof settings.palette) => import("../../shared/dom.js").Child} */
  function boardsView(match, palette) {
    if (!match) return null;
    const [winner, ...more] = match.winners;
    const shown = match.boards.map(({ name, well }, index) => {
      wells[index].draw(well, null, { palette });
      return h("div", null, wells[index].element, bdi(name));
    });
    return [
      shown,
      match.playing > 0 && h("b", null, STILL_IN({ count: match.playing })),
      winner && !more.length && h("b.gold", null, tr("{name} wins", { name: isolated(winner) })),
    ];
  }
  const showBoards = patchOnChange(boards, boardsView);

  return {
    element,
    update() {
      const { room, member } = session;
      if (!room || !member) return;
      const seated = room.members.filter((it) => !it.watching);
      const counts = { ready: seated.filter((it) => it.ready).length, total: seated.length };
      const isAsked = !member.ready && !member.watching;
      patch(
        state,
        !room.playing && h("b", null, roomCount(session) || READY_COUNT(counts)),
        isAsked && button(tr("Ready"), () => app.send({ type: "ready" }), "primary"),
        button(room.playing ? tr("Watch") : tr("Room"), () => session.endSolo(), "back"),
      );
    },
    frame: () => showBoards(session.corner, settings.palette),
  };
}
