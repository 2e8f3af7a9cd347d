// That the player is looking for a match, over the game that they play meanwhile.

import { button, h } from "../shared/dom.js";
import { LOOKING, MORE_LOOKING, NOBODY_ELSE_LOOKING, STOP_LOOKING } from "./generated/words.js";

/** @param {import("./app.js").App} app */
export function searchLine(app) {
  const { search } = app.session;
  if (!search) return null;
  const others = search.others ? MORE_LOOKING({ count: search.others }) : NOBODY_ELSE_LOOKING;
  return h(
    "div.search",
    null,
    h("p", null, h("b.accent", { role: "status" }, LOOKING), h("small", null, others)),
    button(STOP_LOOKING, () => app.findMatch(false), "small"),
  );
}
