// How an entrant stands in their tournament, for the pages that they wait on.

import { now } from "../../shared/net/link.js";
import { button, h, isolated, setText } from "../../shared/old/dom.js";
import { counted, ordinal } from "../../shared/words.js";

/** @typedef {import("../app.js").App} App */

/** @param {NonNullable<App["session"]["tournament"]>} tournament */
export function describeEntry({ state, place, out, opponent, stage }) {
  if (state === "open") return "You have entered";
  if (state === "finished" && place) return `You came ${ordinal(place)}`;
  if (out) return `You are out${place ? `, in ${ordinal(place)} place` : ""}`;
  if (opponent) return `You play ${isolated(opponent)}${stage && ` (${stage})`}`;
  return "Waiting for your next opponent";
}

/**
 * Who forfeits the player's set, and when. Empty while both are there.
 * @param {App["session"]} session
 */
export function describeForfeit({ tournament, room, clock }) {
  if (!tournament?.opponent || tournament.forfeit_at === null) return "";
  const wait = counted(Math.max(0, Math.ceil(tournament.forfeit_at - clock.read(now()))), "second");
  if (room?.name !== tournament.room) return `You forfeit in ${wait} unless you go back.`;
  return `${isolated(tournament.opponent)} forfeits in ${wait} unless they come.`;
}

/** @param {App} app */
export function tournamentLine(app) {
  const [name, text, forfeit] = [h("b", { dir: "auto" }), h("small"), h("small.warning")];
  const back = button(
    "Go back",
    () => app.enter({ type: "join", room: app.tournament?.name, create: false }),
    "small accent",
  );
  const element = h(
    "div.card.bar",
    { hidden: true },
    h("div.words", null, name, text, forfeit),
    back,
  );
  return {
    element,
    update() {
      const entry = app.tournament;
      element.hidden = !entry;
      if (!entry) return;
      const call = entry.out || entry.opponent ? "" : " You are called when your set is due.";
      setText(name, entry.name);
      setText(text, `${describeEntry(entry)}.${call}`);
      setText(forfeit, describeForfeit(app.session));
    },
  };
}
