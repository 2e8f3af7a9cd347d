// The controls of a tournament that is running: holding it, and its clock.

import { h } from "../../shared/dom.js";
import { TICKS_PER_SECOND } from "../../shared/generated/constants.js";
import { tr, trContext, trPlural } from "../../shared/translation.js";
import { section, toggle } from "../../shared/ui/controls.js";
import { clockText } from "../../shared/words.js";
import { buttonGrid } from "../rows.js";
import { MOST_MINUTES } from "./terms.js";

/** @typedef {import("./report.js").Report} Report */
/** @typedef {import("../organiser.js").Organiser} Organiser */
/** @typedef {(changed: Partial<Report>) => void} Change */

/** @type {Partial<Record<Report["format"], string>>} */
const TIMED_HOLDS = {
  arena: tr("No new set begins, and the clock stops"),
  sprint: tr("No new try begins, and the clock stops"),
};

/** @type {(organiser: Organiser, report: Report, change: Change) => import("../../shared/dom.js").Child} */
function clockView(organiser, { seconds_left, minutes }, change) {
  if (seconds_left === null) return null;
  if (!seconds_left) return h("p", null, tr("Time is up. The games in play still count."));
  const more = [1, 5].map((count) => ({
    label: trPlural("{count} more minute", "{count} more minutes", count),
    disabled: minutes + count > MOST_MINUTES,
    act: () => change({ minutes: minutes + count }),
  }));
  // It is ended by giving it only the whole minutes that it has had, and it must have one.
  const played = Math.floor(minutes - seconds_left / 60);
  const offerEnd = () =>
    organiser.confirm(
      tr("End it now?"),
      tr("The games in play still count. No more can be played after those."),
      tr("End it"),
      () => change({ minutes: played, held: false }),
    );
  const end = played > 0 && { label: tr("End it now"), look: "danger", act: offerEnd };
  const time = clockText(seconds_left * TICKS_PER_SECOND);
  const clock = h("p.time-left", { role: "timer" }, tr("{time} left", { time }));
  return h("div.stack", null, clock, buttonGrid([...more, end]));
}

/** @type {(organiser: Organiser, report: Report, change: Change) => import("../../shared/dom.js").Child} */
export function runningCard(organiser, report, change) {
  const help = TIMED_HOLDS[report.format] ?? tr("No new set begins, and nobody forfeits");
  const why = tr(
    "It held itself, because nobody had been here for half an hour. Turn Hold off when the players are back.",
  );
  return section(
    tr("Now"),
    clockView(organiser, report, change),
    report.held && report.held_by_itself && h("p.warning", null, why),
    toggle(trContext("holding a tournament", "Hold"), report.held, (held) => change({ held }), {
      help,
    }),
  );
}
