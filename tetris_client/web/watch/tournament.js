/** A tournament that is running: its bracket or its table, and one live match. */

import { h, isolated } from "../shared/dom.js";
import { STARTING_IN } from "../shared/generated/words.js";
import { say, tr } from "../shared/translation.js";
import { roomCount } from "../shared/ui/counts.js";
import { clockText, commaList, dotted } from "../shared/words.js";
import { bracketChart } from "./bracket.js";
import { FORMAT_NAMES, WAITING_FOR_NAMES } from "./generated/words.js";
import { nameTag } from "./look.js";
import { stage } from "./stage.js";
import { standingsTable } from "./table.js";
import { timePanel } from "./time-panel.js";
import { describeLength, shortList } from "./words.js";

/** @typedef {import("./state.js").Scoreboard} Scoreboard */
/**
 * @callback ProgressView
 * @param {Scoreboard} scoreboard
 * @param {import("./state.js").Results} results
 * @param {string | undefined} shown The key of the set whose boards are up.
 * @param {number} now
 * @returns {import("../shared/dom.js").Child}
 */

/**
 * What stands in for the boards.
 * @param {Scoreboard} scoreboard
 * @param {import("./state.js").SetInPlay | null} set
 * @param {string} count
 */
function upNext({ entrants, badges, held }, set, count) {
  const [first, second] =
    set?.players.map((entrant) => nameTag(entrants[entrant], badges[entrant], 128)) ?? [];
  const missing = set?.missing.map((entrant) => isolated(entrants[entrant])) ?? [];
  const idle = held
    ? tr("The organiser is holding the next sets")
    : tr("The next sets are on their way");
  const words = !set
    ? idle
    : missing.length
      ? WAITING_FOR_NAMES({ names: shortList(missing) })
      : count;
  // Translators: short for "versus", between two names.
  const versus = set && h("i", null, tr("v"));
  return h("div.up-next", null, first, versus, second, h("p", null, words));
}

/**
 * @param {import("./spectator.js").Spectator} spectator
 * @param {boolean} hasBracket
 * @returns {import("./main.js").Screen}
 */
export function tournamentScreen(spectator, hasBracket) {
  const { session } = spectator;
  const progress = hasBracket ? bracketChart() : standingsTable(spectator);
  const time = timePanel(spectator);
  /** @type {ReturnType<typeof stage> | null} */
  let boards = null;

  /** @param {Scoreboard} scoreboard */
  function liveView(scoreboard) {
    const { set } = spectator.live;
    const room = session.room?.name === set?.room ? session.room : null;
    const match = room && !set?.missing.length ? session.match : null;
    if (match !== boards?.match) {
      boards?.close();
      boards = match && stage(session, match);
    }
    // A set's next match is called a start, because "round" means a stage here.
    const count = room ? roomCount(session, STARTING_IN) : "";
    const caption = set && dotted(match && !match.end && tr("Live"), say(set.stage_phrase));
    const clock = match && ((match.end && count) || clockText(match.tick));
    const tieBreak = match?.end && room?.tie_break;
    return h(
      "section.live",
      null,
      h("h3", null, h("span", null, caption), h("time", null, clock)),
      h("div.screen", null, boards?.view() ?? upNext(scoreboard, set, count)),
      tieBreak && h("p.tie-break", null, say(tieBreak)),
    );
  }

  /** @param {number} now */
  function view(now) {
    const { scoreboard, results } = spectator.state ?? {};
    if (!scoreboard || !results) return null;
    const { format, seconds_left } = scoreboard;
    const isTimed = seconds_left !== null;
    const terms = dotted(
      isTimed ? FORMAT_NAMES[format] : commaList(results.stage_phrases.slice(0, 2).map(say)),
      describeLength(scoreboard),
      scoreboard.held && tr("on hold"),
    );
    return h(
      "div.tournament",
      { className: isTimed ? `timed-${format}` : "" },
      h("header", null, h("h1", { dir: "auto" }, spectator.title), h("p", null, terms)),
      isTimed && time(scoreboard, now),
      progress(scoreboard, results, spectator.live.set?.key, now),
      format !== "sprint" && liveView(scoreboard),
    );
  }

  return { view, frame: (now) => boards?.frame(now), close: () => boards?.close() };
}
