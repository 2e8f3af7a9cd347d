/** A tournament that is running: its bracket or its table, and one live match. */

import { fill, h, isolated, setText } from "../shared/old/dom.js";
import { clockText, describeCount, dotted } from "../shared/words.js";
import { bracketChart } from "./bracket.js";
import { nameTag } from "./look.js";
import { stage } from "./stage.js";
import { standingsTable } from "./table.js";
import { listed } from "./words.js";

/**
 * @callback ShowProgress
 * @param {import("./state.js").Scoreboard} scoreboard
 * @param {import("./state.js").Results} results
 * @param {string | undefined} shown The key of the set whose boards are up.
 * @param {number} now
 * @returns {void}
 */

/**
 * @param {import("./spectator.js").Spectator} spectator
 * @param {boolean} hasBracket
 * @returns {import("./main.js").View}
 */
export function tournamentView(spectator, hasBracket) {
  const { session } = spectator;
  const progress = hasBracket ? bracketChart() : standingsTable();
  const [terms, caption, clock, screen] = [h("p"), h("span"), h("time"), h("div.screen")];
  const header = h("header", null, h("h1", { dir: "auto" }, spectator.title), terms);
  const live = h("section.live", null, h("h3", null, caption, clock), screen);
  /** @type {ReturnType<typeof stage> | null} */
  let boards = null;
  /** @type {unknown} The match, or the words that stand in for one. */
  let onScreen;

  /** @type {(scoreboard: import("./state.js").Scoreboard, now: number) => void} */
  function showLive({ entrants, held }, now) {
    const { set } = spectator.live;
    const room = session.room?.name === set?.room ? session.room : null;
    const match = room && !set?.missing.length ? session.match : null;
    const names = set?.players.map((entrant) => entrants[entrant]) ?? [];
    const missing = set?.missing.map((entrant) => isolated(entrants[entrant])) ?? [];
    const count = room
      ? describeCount(room, session.clock.read(now)).replace("Next round", "Starting")
      : "";
    const idle = held ? "The organiser is holding the next sets" : "The next sets are on their way";
    const words = !set ? idle : missing.length ? `Waiting for ${listed(missing)}` : count;
    setText(caption, set ? dotted(match && !match.end ? "Live" : "", set.stage) : "");
    setText(clock, match ? (match.end && count) || clockText(match.tick) : "");
    const wanted = match ?? JSON.stringify([names, words]);
    if (wanted !== onScreen) {
      onScreen = wanted;
      boards?.close();
      boards = match && stage(session, match);
      const [first, second] = names.map((name) => nameTag(name, 128));
      const card = h(
        "div.up-next",
        null,
        first,
        set && h("i", null, "v"),
        second,
        h("p", null, words),
      );
      fill(screen, boards?.element ?? card);
    }
    boards?.update();
  }

  return {
    element: h("div.tournament", null, header, progress.element, live),
    close: () => boards?.close(),
    frame: (now) => boards?.frame(now),
    update(now) {
      const { scoreboard, results } = spectator.state ?? {};
      if (!scoreboard || !results) return;
      const stages = results.stages.slice(0, 2).join(", ");
      setText(
        terms,
        dotted(stages, `first to ${scoreboard.first_to}`, scoreboard.held && "on hold"),
      );
      progress.show(scoreboard, results, spectator.live.set?.key, now);
      showLive(scoreboard, now);
    },
  };
}
