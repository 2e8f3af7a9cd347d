/** For one who is in a room and not in its match: the ways in, and a game to play meanwhile. */

import { button, h } from "../../shared/dom.js";
import { tr } from "../../shared/translation.js";
import { usualStage } from "../game/stage.js";
import { resultsScreen as usualResults } from "../results/results.js";
import { corner } from "./corner.js";
import {
  CALLED_BACK,
  JUMP_IN,
  NO_FREE_SEAT,
  PLAY_WHILE_WAITING,
  TAKE_SEAT,
  YOU_PLAY_NEXT,
} from "./generated/words.js";

/** @typedef {import("../app.js").App} App */
/** @typedef {import("../../shared/net/client-match.js").ClientMatch} ClientMatch */

/**
 * What stands under the boards for one who only watches them.
 * @type {(app: App, match: ClientMatch) => import("../../shared/dom.js").Child}
 */
export function waitingBar(app, match) {
  const { room, member } = app.session;
  if (!room || !member || room.tournament || match.end) return null;
  const { party } = match.ruleData.mode;
  if (member.watching) {
    const isFull = room.members.filter((it) => !it.watching).length >= room.seats;
    if (isFull) return h("div.waiting-bar", null, h("p.muted", null, NO_FREE_SEAT));
    const sit = () => app.send({ type: "join", room: room.name, watch: false });
    return h("div.waiting-bar", null, button(party ? JUMP_IN : TAKE_SEAT, sit, "small"));
  }
  return h(
    "div.waiting-bar",
    null,
    !party && h("p", { role: "status" }, YOU_PLAY_NEXT),
    party
      ? button(JUMP_IN, () => app.send({ type: "ready" }), "primary")
      : button(PLAY_WHILE_WAITING, () => app.playBeside(), "primary"),
  );
}

/**
 * That the player will be called back. A change of the room's terms takes away their ready mark,
 * and then this offers it again.
 * @param {App} app
 */
function callLine(app) {
  const { member } = app.session;
  if (!member || member.watching) return h("span.muted", null, tr("You are watching."));
  if (member.ready) return h("span.good", { role: "status" }, CALLED_BACK);
  return h("span.gold", { role: "status" }, tr("Press Ready to play in the next match"));
}

/** @type {import("../game/stage.js").MakeStage} */
export function stage(app, match, openMenu) {
  const usual = usualStage(app, match, openMenu);
  const room = corner(app);
  const { controls } = usual.scene;
  return {
    ...usual,
    update() {
      usual.update();
      room.update();
    },
    bottom: (hints) => h("footer.beside", null, callLine(app), hints),
    frame(time, look) {
      const sounds = usual.frame(time, look);
      if (room.element.parentNode !== controls) controls.append(room.element);
      room.frame();
      return sounds;
    },
  };
}

/** @type {typeof usualResults} */
export function resultsScreen(app, match, result) {
  const room = corner(app);
  const usual = usualResults(app, match, result, () =>
    h("div.card.beside", null, room.element, callLine(app)),
  );
  return {
    ...usual,
    update: room.update,
    frame(time) {
      usual.frame?.(time);
      room.frame();
    },
  };
}
