/** The screen after a climb or a fight with a boss. */

import { button, h, memo, withClass } from "../../shared/dom.js";
import { say, tr } from "../../shared/translation.js";
import { confetti } from "../../shared/ui/confetti.js";
import { roomCount } from "../../shared/ui/counts.js";
import { coachOffer } from "../coach/offer.js";
import { replayButton } from "../page.js";
import { SOMEONE_ELSES_TURN } from "./generated/words.js";
import { bossReport, climbReport } from "./reports.js";

/** @type {typeof import("../results/results.js").resultsScreen} */
export function resultsScreen(app, match, result) {
  const { settings } = app;
  const nextBoss = () => (app.room?.mode === "boss" ? app.room.boss : undefined);
  const reportNow = () =>
    match.ruleData.mode.party?.boss
      ? bossReport(match, result, settings.palette, nextBoss())
      : climbReport(match, result, settings.palette);
  const celebration =
    reportNow().celebrates && !settings.reducedMotion ? confetti(settings.palette) : null;

  function story() {
    const { own, room } = reportNow();
    return [h("div.stack", null, own), h("div.stack", null, room)];
  }

  function view() {
    const { saved } = match;
    const isSeated = !app.session.member?.watching;
    const again = match.seat === null ? tr("Play the next match") : tr("Again");
    const back = () => app.closeResults();
    const inputs = [match.names, match.climbs, match.boss, nextBoss(), settings.values.palette];
    return h(
      "div.page.results.party-results",
      null,
      celebration?.view(),
      memo("div.story", null, inputs, story),
      coachOffer(app, match),
      h(
        "div.row",
        null,
        isSeated && button(tr("Back to the room"), back, "quiet small"),
        saved?.path && withClass("quiet small", replayButton(match.id)),
        button(SOMEONE_ELSES_TURN, () => app.endTurn(), "quiet small"),
      ),
      h("small", null, saved?.phrase && say(saved.phrase)),
      h(
        "div.actions.stack",
        null,
        h("p", null, roomCount(app.session)),
        button(isSeated ? again : tr("Back to the room"), () => app.playAgain(), "primary"),
      ),
    );
  }
  return { view, frame: celebration?.frame, onEnter: () => app.playAgain() };
}
