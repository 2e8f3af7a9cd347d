/** The projector: it picks the screen that suits the moment, with no hand on it. */

import { h, mount, redrawIn } from "../shared/dom.js";
import { now } from "../shared/net/link.js";
import { tr } from "../shared/translation.js";
import { wasStopped } from "../shared/words.js";
import { gatheringScreen, isParty } from "./gathering.js";
import { matchScreen } from "./match.js";
import { banners, chat } from "./notices.js";
import { PAGE_SECONDS } from "./paged-grid.js";
import { partyResults } from "./party/results.js";
import { partyScreen } from "./party/screen.js";
import { soundButton } from "./party/sounds.js";
import { namePrompt, passwordPrompt } from "./prompts.js";
import { matchResults, tournamentResults } from "./results.js";
import { Spectator } from "./spectator.js";
import { tournamentScreen } from "./tournament.js";

/**
 * @typedef {object} Screen
 * @property {(now: number) => import("../shared/dom.js").Child} view
 * @property {(now: number) => void} [frame] Draws on the screen's canvases.
 * @property {() => void} [close]
 */

/** How long a match's last boards stay before the podium. */
const ENDING_SECONDS = 2;
/** How long the podium stays at least, if no other match starts. */
const RESULTS_SECONDS = 20;
/** A boss takes longer to fall apart, and a class to find its awards. */
const [PARTY_ENDING_SECONDS, PARTY_RESULTS_SECONDS] = [3.5, 40];
/** How long results stay once the room has closed, when there is nothing better to show. */
const LAST_RESULTS_SECONDS = 300;
const POINTER_SECONDS = 3;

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
  const spectator = new Spectator(name);
  const { session } = spectator;
  /** @type {{key: unknown, screen: Screen} | null} */
  let current = null;
  let screensShown = 0;
  /** @type {{match: NonNullable<typeof session.match>, at: number, podium: Screen & {grid: {pages: number}}} | null} */
  let ended = null;

  session.subscribe((news) => {
    const { match } = session;
    if (news?.type === "start") ended = null;
    if (news?.type === "end" && match?.end && spectator.state?.kind === "room") {
      // All who were still in share first place, which is no result to show.
      if (wasStopped(match.end.result)) return;
      const podium = match.ruleData.mode.party
        ? partyResults(spectator, match, match.end)
        : matchResults(spectator, match, match.end.result);
      ended = { match, at: now(), podium };
    }
  });

  /** @type {(match: NonNullable<typeof session.match>) => [unknown, () => Screen]} */
  function playing(match) {
    return [match, () => (match.ruleData.mode.party ? partyScreen : matchScreen)(spectator, match)];
  }

  /** @type {(time: number) => [unknown, () => Screen]} A key, and how to make its screen. */
  function choose(time) {
    const { scoreboard, results } = spectator.state ?? {};
    if (spectator.passwordFault)
      return ["password", () => ({ view: () => passwordPrompt(spectator) })];
    if (scoreboard && results) {
      const over = scoreboard.state === "finished" && !spectator.live.set;
      if (over) return ["standings", () => tournamentResults(spectator)];
      const hasBracket = results.bracket.length > 0;
      return [`running ${hasBracket}`, () => tournamentScreen(spectator, hasBracket)];
    }
    if (ended && !scoreboard) {
      const { match, at, podium } = ended;
      const { party } = match.ruleData.mode;
      const usual = party ? PARTY_RESULTS_SECONDS : RESULTS_SECONDS;
      const least = session.room ? usual : LAST_RESULTS_SECONDS;
      const untilPodium = at + (party ? PARTY_ENDING_SECONDS : ENDING_SECONDS) - time;
      const left = untilPodium + Math.max(least, podium.grid.pages * PAGE_SECONDS);
      if (left > 0) redrawIn(untilPodium > 0 ? untilPodium : left);
      if (untilPodium > 0) return playing(match);
      if (left > 0) return [podium, () => podium];
    }
    const { match } = session;
    if (match && !match.end && !scoreboard) return playing(match);
    return ["gathering", () => gatheringScreen(spectator)];
  }

  function view() {
    const time = now();
    const [key, make] = choose(time);
    if (!current || key !== current.key) {
      current?.screen.close?.();
      current = { key, screen: make() };
      screensShown += 1;
    }
    const title = `${spectator.title} · ${tr("Projector")}`;
    if (document.title !== title) document.title = title;
    const sound = isParty(session.room) && soundButton();
    const main = h("main", { key: screensShown }, current.screen.view(time), sound);
    return [banners(spectator, time), main, chat(spectator)];
  }

  function frame() {
    requestAnimationFrame(frame);
    current?.screen.frame?.(now());
  }

  mount(document.body, view);
  frame();
}

/** A browser offers this only over https, and on the server's own machine. */
function keepScreenOn() {
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}

let pointerTimer = 0;

/** The pointer is hidden unless someone is moving it, to reach the sound's button. */
function showPointer() {
  document.body.classList.add("pointing");
  clearTimeout(pointerTimer);
  pointerTimer = setTimeout(
    () => document.body.classList.remove("pointing"),
    POINTER_SECONDS * 1000,
  );
}

const name = nameInAddress();
if (name) project(name);
else mount(document.body, () => h("main", null, namePrompt()));
document.addEventListener("visibilitychange", keepScreenOn);
document.addEventListener("pointermove", showPointer);
keepScreenOn();
