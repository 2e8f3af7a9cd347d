/** The projector: it picks the screen that suits the moment, with no hand on it. */

import { now } from "../shared/net/link.js";
import { fill } from "../shared/old/dom.js";
import { wasStopped } from "../shared/words.js";
import { gatheringView } from "./gathering.js";
import { matchView } from "./match.js";
import { notices } from "./notices.js";
import { PAGE_SECONDS } from "./paged-grid.js";
import { namePrompt, passwordPrompt } from "./prompts.js";
import { matchResults, tournamentResults } from "./results.js";
import { Spectator } from "./spectator.js";
import { tournamentView } from "./tournament.js";

/**
 * @typedef {object} View
 * @property {HTMLElement} element
 * @property {(now: number) => void} update Called a few times a second, and after any news.
 * @property {(now: number) => void} [frame]
 * @property {() => void} [close]
 */

const UPDATE_SECONDS = 0.25;
/** How long a match's last boards stay before the podium. */
const ENDING_SECONDS = 2;
/** How long the podium stays at least, if no other match starts. */
const RESULTS_SECONDS = 20;
/** The same once the room has closed, when there is nothing better to show. */
const LAST_RESULTS_SECONDS = 300;

const main = /** @type {HTMLElement} */ (document.querySelector("main"));

function nameInAddress() {
  const encoded = location.pathname.split("/")[2] ?? "";
  try {
    return decodeURIComponent(encoded).trim();
  } catch {
    return encoded;
  }
}

/** @param {string} name */
function project(name) {
  let updateAt = 0;
  const spectator = new Spectator(name, () => {
    updateAt = 0;
  });
  const { session } = spectator;
  const around = notices(spectator);
  /** @type {{key: unknown, view: View} | null} */
  let current = null;
  /** @type {{match: NonNullable<typeof session.match>, at: number, view: ReturnType<typeof matchResults>} | null} */
  let ended = null;

  session.subscribe((news) => {
    const { match } = session;
    if (news?.type === "start") ended = null;
    if (news?.type === "end" && match?.end && spectator.state?.kind === "room") {
      // All who were still in share first place, which is no result to show.
      if (wasStopped(match.end.result)) return;
      ended = { match, at: now(), view: matchResults(spectator, match, match.end.result) };
    }
  });

  /** @type {(time: number) => [unknown, () => View]} A key, and how to make its view. */
  function choose(time) {
    const { scoreboard, results } = spectator.state ?? {};
    if (spectator.passwordFault) return ["password", () => passwordPrompt(spectator)];
    if (scoreboard && results) {
      const over = scoreboard.state === "finished" && !spectator.live.set;
      if (over) return ["standings", () => tournamentResults(spectator)];
      const hasBracket = results.bracket.length > 0;
      return [`running ${hasBracket}`, () => tournamentView(spectator, hasBracket)];
    }
    if (ended && !scoreboard) {
      const { match, at, view } = ended;
      if (time < at + ENDING_SECONDS) return [match, () => matchView(spectator, match)];
      const least = session.room ? RESULTS_SECONDS : LAST_RESULTS_SECONDS;
      const stay = Math.max(least, view.grid.pages * PAGE_SECONDS);
      if (time < at + ENDING_SECONDS + stay) return [view, () => view];
    }
    const { match } = session;
    if (match && !match.end && !scoreboard) return [match, () => matchView(spectator, match)];
    return ["gathering", () => gatheringView(spectator)];
  }

  /** @param {number} time */
  function update(time) {
    updateAt = time + UPDATE_SECONDS;
    const [key, make] = choose(time);
    if (!current || key !== current.key) {
      current?.view.close?.();
      current = { key, view: make() };
      fill(main, current.view.element);
      document.title = `${spectator.title} · Projector`;
    }
    around.update(time);
    current.view.update(time);
  }

  function frame() {
    requestAnimationFrame(frame);
    const time = now();
    if (time >= updateAt) update(time);
    current?.view.frame?.(time);
  }

  main.before(...around.above);
  main.after(around.below);
  frame();
}

/** A browser offers this only over https, and on the server's own machine. */
function keepScreenOn() {
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}

const name = nameInAddress();
if (name) project(name);
else fill(main, namePrompt());
document.addEventListener("visibilitychange", keepScreenOn);
keepScreenOn();
