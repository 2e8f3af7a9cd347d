// The screen after a game, and the ways to go on from it.

import { now } from "../../shared/net/link.js";
import { button, h, setText } from "../../shared/old/dom.js";
import { confetti } from "../../shared/ui/confetti.js";
import {
  clockText,
  describeCount,
  describeEligibility,
  describeSet,
  dotted,
  wasStopped,
} from "../../shared/words.js";
import { splitsOf } from "../game/splits.js";
import { replayButton } from "../page.js";
import { placeList } from "./places.js";
import { soloReport, versusReport } from "./result-report.js";

/** @typedef {import("../app.js").App} App */
/** @typedef {import("../../shared/net/client-match.js").ClientMatch} ClientMatch */
/** @typedef {import("../../shared/net/events.js").Result} Result */

/**
 * @param {App} app
 * @param {ClientMatch} match
 * @param {Result} result
 * @returns {import("../app.js").Screen}
 */
export function resultsScreen(app, match, result) {
  const { settings } = app;
  const { seats } = match.setup;
  const report = (seats > 1 ? versusReport : soloReport)(app, match, result);
  const celebration =
    report.celebrates && !settings.reducedMotion ? confetti(settings.palette) : null;
  const figures = report.figures.map(([value, caption]) =>
    h("li", null, h("b", null, String(value)), " ", h("small", null, caption)),
  );

  const splits = splitsOf(match).map(({ rows, ticks, behind }) => {
    const gap = behind ? ` ${behind < 0 ? "−" : "+"}${clockText(Math.abs(behind), true)}` : "";
    return h(
      "li",
      null,
      `${rows} rows ${clockText(ticks, true)}`,
      h(behind && behind < 0 ? "span.good" : "span.warning", null, gap),
    );
  });

  /** A set's next round needs no ready mark, and one who watches has none. */
  const canPlayAgain = () => {
    const { room, member } = app.session;
    return !room || (!member?.watching && room.next_round === null && !room.tournament);
  };
  const goOn = () => (canPlayAgain() ? app.playAgain() : app.closeResults());
  const main = button("", goOn, "primary");
  const [listLabel, listTitle] = wasStopped(result)
    ? ["Players", "How far each got"]
    : [seats > 2 ? `All ${seats} places` : "Both places", "Every place"];
  const showPlaces = () =>
    app.dialogs.open({ title: listTitle, element: placeList(match, result, settings.palette) });
  const back = button(
    seats > 1 ? "Back to the room" : "Back",
    () => app.back(),
    seats > 1 ? "quiet small" : "",
  );
  const replay = replayButton(match.id);
  const [set, count, note] = [h("p.gold"), h("p"), h("small")];

  const element = h(
    "div.page.narrow.results",
    null,
    celebration?.element,
    h(
      "div.stack",
      null,
      h(report.title.length > 11 ? "h1.long" : "h1", null, report.title),
      ...report.story,
    ),
    h(
      "div.stack",
      null,
      figures.length > 0 && h("ul.figures", null, ...figures),
      splits.length > 0 && h("ul.tags", { "aria-label": "Splits" }, ...splits),
      set,
      count,
      main,
      h("div.row", null, seats > 1 ? button(listLabel, showPlaces) : back, replay),
      note,
      seats > 1 && back,
    ),
  );
  return {
    element,
    frame: celebration?.frame,
    onEnter: goOn,
    update() {
      const { room, clock } = app.session;
      const { saved, eligibility } = match;
      const again = match.seat === null ? "Play the next match" : "Play again";
      setText(main, canPlayAgain() ? again : "Back to the room");
      back.hidden = !canPlayAgain();
      setText(set, room ? describeSet(room) : "");
      const ready = room?.members.filter((member) => member.ready && !member.bot).length;
      const waiting = ready ? `${ready} ready for the next match` : "";
      setText(count, (room && describeCount(room, clock.read(now()))) || waiting);
      replay.hidden = !saved?.path;
      const problem =
        saved?.problem &&
        `The replay was ${saved.path ? "saved, but" : "not saved:"} ${saved.problem}`;
      setText(note, dotted(describeEligibility(eligibility), problem));
    },
  };
}
