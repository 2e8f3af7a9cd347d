// The screen after a game, and the ways to go on from it.

import { button, h, memo } from "../../shared/dom.js";
import { say, tr, trPlural } from "../../shared/translation.js";
import { confetti } from "../../shared/ui/confetti.js";
import { roomCount } from "../../shared/ui/counts.js";
import {
  clockText,
  describeEligibility,
  describeSet,
  dotted,
  wasStopped,
} from "../../shared/words.js";
import { coachOffer } from "../coach/offer.js";
import { numbersSwitch } from "../game/menu.js";
import { splitsOf } from "../game/splits.js";
import { ENTRY } from "../on-demand.js";
import { replayButton } from "../page.js";
import { searchLine } from "../search.js";
import {
  FIND_ANOTHER,
  NEW_PROVISIONAL_RATING,
  NEW_RATING,
  SOMEONE_ELSES_TURN,
} from "./generated/words.js";
import { fitted, placeList } from "./places.js";
import { soloReport, versusReport } from "./result-report.js";

/** @typedef {import("../app.js").App} App */
/** @typedef {import("../../shared/net/client-match.js").ClientMatch} ClientMatch */
/** @typedef {import("../../shared/generated/events.js").Result} Result */
/** @typedef {import("./result-report.js").Report} Report */
/** @typedef {{label: string, act: () => void}} Step */
/**
 * @typedef {object} Variant What a kind of game has in place of the usual.
 * @property {(usual: Report) => Report} report
 * @property {Step[]} steps The main way on, and perhaps a second.
 */

/** @param {ClientMatch["rated"]} rated */
function ratingLine(rated) {
  if (!rated) return null;
  const change = rated.rating - rated.before;
  const text = (rated.provisional ? NEW_PROVISIONAL_RATING : NEW_RATING)({
    rating: rated.rating.toFixed(1),
    change: `${change < 0 ? "−" : "+"}${Math.abs(change).toFixed(1)}`,
  });
  return h(change > 0 ? "p.rating.good" : "p.rating", null, h("b", null, text));
}

/**
 * @param {App} app
 * @param {ClientMatch} match
 * @param {Result} result
 * @param {() => import("../../shared/dom.js").Child} [roomView] For a game beside the room.
 * @param {Variant} [variant]
 * @returns {import("../app.js").Screen}
 */
export function resultsScreen(app, match, result, roomView, variant) {
  const { settings } = app;
  const { seats } = match.setup;
  const [first, second] = variant?.steps ?? [];
  const usualReport = () => (seats > 1 ? versusReport : soloReport)(app, match, result);
  const reportNow = () => variant?.report(usualReport()) ?? usualReport();
  const report = reportNow();
  const celebration =
    report.celebrates && !settings.reducedMotion ? confetti(settings.palette) : null;
  const hasFigures = !roomView && report.figures.length > 0;
  const figures = () =>
    reportNow().figures.map(([value, caption]) =>
      h("li", null, h("b", null, String(value)), " ", h("small", null, caption)),
    );

  const splits = splitsOf(match).map(({ rows, ticks, behind }) => {
    const gap = behind ? ` ${behind < 0 ? "−" : "+"}${clockText(Math.abs(behind), true)}` : "";
    return h(
      "li",
      null,
      trPlural("{count} row {time}", "{count} rows {time}", rows, { time: clockText(ticks, true) }),
      h(behind && behind < 0 ? "span.good" : "span.warning", null, gap),
    );
  });

  /** A set's next round needs no ready mark, and one who watches has none. */
  const canPlayAgain = () => {
    const { room, member } = app.session;
    if (match.start.in_room) return true;
    return !room || (!member?.watching && room.next_round === null && !room.tournament);
  };
  /** The tournament that the match is part of, with what shows it. */
  function occasion() {
    const { room, tournament } = app.session;
    const isTry = tournament?.sprint?.match === match.id;
    const entry = tournament && (isTry || room?.tournament === tournament.name) && ENTRY.get();
    return entry ? { entry, tournament, isTry } : null;
  }
  function goOn() {
    const { entry, tournament, isTry } = occasion() ?? {};
    if (first) first.act();
    else if (tournament && isTry) entry?.takeOffer(app, tournament);
    else if (canPlayAgain()) app.playAgain();
    else app.closeResults();
  }
  let placesLabel = tr("Players");
  if (!wasStopped(result)) {
    placesLabel =
      seats > 2 ? trPlural("All {count} place", "All {count} places", seats) : tr("Both places");
  }
  function showPlaces() {
    const title = wasStopped(result) ? tr("How far each got") : tr("Every place");
    const list = () => placeList(match, result, settings);
    app.dialogs.open({ title, view: () => memo("div", null, match.names, list) });
  }
  /** It is told again if a player is renamed, and when the rating or the stars come. */
  function story() {
    const { title, story } = reportNow();
    return [
      h("h1", { className: title.length > 11 ? "long" : "", ...fitted(title) }, title),
      story,
      ratingLine(match.rated),
    ];
  }

  function view() {
    const { room, rival } = app.session;
    const { saved, eligibility } = match;
    let again = match.seat === null ? tr("Play the next match") : tr("Play again");
    if (rival) again = FIND_ANOTHER;
    if (first) again = first.label;
    const ready = room?.members.filter((member) => member.ready && !member.bot).length;
    const waiting = ready ? tr("{count} ready for the next match", { count: ready }) : "";
    const { statistics } = settings;
    const numbers = numbersSwitch(settings);
    const ranking = statistics && !variant && describeEligibility(eligibility);
    const back = () => app.back();
    const { entry, tournament, isTry } = occasion() ?? {};
    return h(
      "div.page.narrow.results",
      null,
      celebration?.view(),
      memo("div.stack", null, [match.names, match.rated, match.stars], story),
      h(
        "div.stack",
        null,
        tournament && entry?.afterGameView(app, tournament),
        roomView?.(),
        hasFigures && memo("ul.figures", null, statistics, figures),
        statistics && splits.length > 0 && h("ul.tags", { "aria-label": tr("Splits") }, splits),
        !roomView && h("p.gold", null, room && describeSet(room)),
        !roomView && h("p", null, roomCount(app.session) || waiting),
        searchLine(app),
        coachOffer(app, match),
        !isTry && button(canPlayAgain() ? again : tr("Back to the room"), goOn, "primary"),
        h(
          "div.row",
          null,
          second
            ? button(second.label, second.act)
            : seats > 1
              ? button(placesLabel, showPlaces)
              : button(room ? tr("Back to the room") : tr("Back"), back),
          saved?.path && replayButton(match.id),
        ),
        h("small", null, dotted(ranking, saved?.phrase && say(saved.phrase))),
        h(
          "div.asides",
          null,
          seats > 1 &&
            canPlayAgain() &&
            button(room ? tr("Back to the room") : tr("Back"), back, "quiet small"),
          hasFigures && button(numbers.label, numbers.act, "quiet small"),
          app.name && button(SOMEONE_ELSES_TURN, () => app.endTurn(), "quiet small"),
        ),
      ),
    );
  }
  return { view, frame: celebration?.frame, onEnter: goOn };
}
