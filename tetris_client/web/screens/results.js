// What a game came to.

import { named } from "../catalog.js";
import { button, h, isolated, setText } from "../dom.js";
import { ratesOf } from "../engine/rates.js";
import { splitsOf } from "../game/splits.js";
import { now } from "../net/link.js";
import {
  capitalised,
  clockText,
  describeCount,
  describeEligibility,
  describeSet,
  dotted,
  grouped,
  ordinal,
  verdict,
  wasStopped,
} from "../words.js";
import { confetti } from "./confetti.js";
import { replayButton } from "./page.js";
import { placeList, podium } from "./places.js";

/** @typedef {import("../app.js").App} App */
/** @typedef {import("../net/client-match.js").ClientMatch} ClientMatch */
/** @typedef {import("../net/events.js").Result} Result */
/**
 * @typedef {object} Report
 * @property {string} title
 * @property {import("../dom.js").Child[]} story
 * @property {[string | number, string][]} figures Each with its caption.
 * @property {boolean} celebrates
 */

/** For one who cleared no row, and so may not know the game. */
const WHY_IT_ENDED = "Your pieces reached the top. Full rows disappear, and make room.";

/**
 * @param {App} app
 * @param {ClientMatch} match
 * @param {Result} result
 * @returns {Report}
 */
function soloReport(app, match, { ticks, standings: [{ score, lines, pieces, outcome }] }) {
  const mode = named(app.catalog.modes, match.setup.mode);
  const { best, record } = match.start;
  const isTimed = mode.ranked_by === "time" || mode.ranked_by === "survival";
  const isUnfinished = mode.ranked_by === "time" && outcome !== "finished";
  /** @typedef {{score: number, ticks: number}} Game */
  const merit = (/** @type {Game} */ it) =>
    !isTimed ? it.score : mode.ranked_by === "time" ? -it.ticks : it.ticks;
  const text = (/** @type {number} */ amount) =>
    isTimed ? clockText(Math.abs(amount), true) : grouped(amount);
  const own = merit({ score, ticks });
  const beats = (/** @type {Game | null} */ other) =>
    Boolean(match.end?.ranked) && (!other || own > merit(other));

  const view = match.confirmed(0);
  const rates = view && ratesOf(view.counts, pieces, ticks);
  let title = outcome === "finished" ? "Finished!" : "Game over";
  if (beats(best)) title = beats(record) ? "New record!" : "New best!";
  const gap = best && match.end?.ranked && !beats(best) && merit(best) - own;
  return {
    title,
    celebrates: beats(best),
    story: [
      h("p.muted", null, dotted(capitalised(match.setup.rules), mode.title)),
      outcome === "topped_out" && !lines && h("p", null, WHY_IT_ENDED),
      isUnfinished
        ? h("p.situation", null, "Not finished")
        : h(beats(best) ? "p.headline.gold" : "p.headline", null, text(own)),
      best &&
        h(
          "p",
          null,
          `Your best ${beats(best) ? "was" : "is"} ${text(merit(best))}${gap ? `: you were ${text(gap)} off` : ""}.`,
        ),
      record &&
        h(
          "p.muted",
          null,
          `The server's best ${beats(record) ? "was" : "is"} ${text(merit(record))}, by ${isolated(record.name)}.`,
        ),
    ],
    figures: [
      [grouped(lines), "rows"],
      isTimed && !isUnfinished ? [grouped(score), "points"] : [clockText(ticks), "time"],
      [grouped(pieces), "pieces"],
      [rates?.pps.toFixed(2) ?? "–", "pieces/s"],
      [rates?.kpp.toFixed(2) ?? "–", "keys/piece"],
      [rates ? `${Math.round(100 * rates.finesse)}%` : "–", "no key wasted"],
    ],
  };
}

/**
 * @param {App} app
 * @param {ClientMatch} match
 * @param {Result} result
 * @returns {Report}
 */
function versusReport(app, match, result) {
  const { seat, setup, names } = match;
  const said = verdict(setup.teams, result, names);
  const hasWon = seat !== null && result.winners.includes(seat);
  const own = seat === null ? null : result.standings[seat];
  const view = seat === null ? null : match.confirmed(seat);
  const left = result.standings.findIndex(({ outcome }) => outcome === "left");
  const limit = match.ruleData.rules.time_limit;
  const isBattle = match.ruleData.mode.attacks;
  let title = said;
  if (hasWon) title = setup.teams.length ? "Your team won!" : "You won!";
  else if (own && result.winners.length && !setup.teams.length && names.length > 2)
    title = `You came ${ordinal(own.place)}`;
  const remark = dotted(
    title !== said && !hasWon && said,
    names.length === 2 && left >= 0 && `${isolated(names[left])} left`,
    isBattle && limit && result.ticks >= limit && "Time is up: placed by rows sent",
  );
  /** @type {Report["figures"]} */
  let figures = [];
  if (own && view) {
    const pace = ratesOf(view.counts, own.pieces, own.ticks).pps.toFixed(2);
    figures = [
      isBattle && names.length > 2 ? [view.counts.knockouts, "knock-outs"] : [pace, "pieces/s"],
      [own.lines, "rows"],
      isBattle ? [view.status.rows_sent, "rows sent"] : [clockText(own.ticks), "time"],
    ];
  }
  const story = wasStopped(result)
    ? [h("p.muted", null, "The match did not finish, so nobody won.")]
    : [
        h("p.muted", null, remark),
        own?.outcome === "topped_out" && !own.lines && h("p", null, WHY_IT_ENDED),
        podium(match, result, app.settings.palette),
      ];
  return { title, story, figures, celebrates: hasWon || (!own && result.winners.length > 0) };
}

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
  const falling = report.celebrates && !settings.reducedMotion ? confetti(settings.palette) : null;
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
  const showPlaces = () =>
    app.dialogs.open({ title: "Every place", element: placeList(match, result, settings.palette) });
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
    falling?.element,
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
      h(
        "div.row",
        null,
        seats > 1 ? button(seats > 2 ? `All ${seats} places` : "Both places", showPlaces) : back,
        replay,
      ),
      note,
      seats > 1 && back,
    ),
  );
  return {
    element,
    frame: falling?.frame,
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
