/**
 * What a live climb or boss shows: one board, with the mountain or the boss beside it. The board is
 * the player's own. One who watches has the leader's, until they pick another.
 */

import { button, create, h, isolated, patchOnChange } from "../../shared/dom.js";
import { Scene } from "../../shared/draw/scene.js";
import { lastTick } from "../../shared/engine/rule-data.js";
import { TICKS_PER_SECOND } from "../../shared/generated/constants.js";
import { heightOf } from "../../shared/party/zones.js";
import { tr } from "../../shared/translation.js";
import { icon } from "../../shared/ui/icons.js";
import { announce } from "../../shared/ui/messages.js";
import { clockText } from "../../shared/words.js";
import { connectionWarning, describeTerms, LAST_SECONDS } from "../game/header.js";
import { bossFight } from "./boss-fight.js";
import { climb } from "./climb.js";
import { FELL, JOINING } from "./generated/words.js";

/** @typedef {import("../../shared/dom.js").Child} Child */
/**
 * @typedef {object} Moment How things stand on one frame.
 * @property {number} time In seconds.
 * @property {number} seat Whose board is shown.
 * @property {boolean} isOwn Whether that is the player's.
 * @property {number[]} heights By seat.
 * @property {number[]} order The seats that are in the match, highest first.
 * @property {import("../../shared/draw/board.js").Look} look
 * @property {string[]} sounds Those to play, which can be added to.
 */
/** @typedef {{tone: string, title: string, count?: string, detail?: string}} Notice */
/**
 * @typedef {object} Scenery What one of the two modes puts around the board.
 * @property {HTMLElement} sky
 * @property {HTMLElement} lead In the header.
 * @property {HTMLElement} aside Beside the well.
 * @property {HTMLElement} note Under the well.
 * @property {(moment: Moment) => Notice | null} frame Returns what to write in the well.
 */

/** A spectator's board changes no more often than this when the lead does. */
const LEADER_SECONDS = 8;

/** @param {number} seconds */
function clockView(seconds) {
  const className = seconds <= LAST_SECONDS ? "warning" : "";
  return h("span", { className }, clockText(seconds * TICKS_PER_SECOND));
}

/** @type {(tone?: string, title?: string, count?: string, detail?: string) => Child} */
function noticeView(tone, title, count, detail) {
  if (!title) return null;
  const lines = [h("b", null, title), count && h("strong", null, count), h("p", null, detail)];
  return h("div.party-notice", { key: title, className: tone }, lines);
}

/** @type {import("../game/stage.js").MakeStage} */
export function stage(app, match, openMenu) {
  const { ruleData } = match;
  const scene = new Scene({ ...match.setup, seats: 1, teams: [] }, ruleData, [""], 0);
  let shown = match.seat ?? 0;
  /** When the shown board gives way to the leader's. Never, once the spectator has picked one. */
  let leaderDueAt = 0;
  /** @type {number[]} */
  let order = [];
  /** @type {number | null} The seat that the server was last asked to send at the full rate. */
  let followed = null;
  /** How often the shown board had fallen when it last had a piece, to tell a fall from joining. */
  let falls = Infinity;
  let said = "";

  const isPlaying = () =>
    match.seat !== null && match.confirmed(match.seat)?.status.outcome !== "left";
  /** @param {number} seat */
  function pick(seat) {
    leaderDueAt = Infinity;
    show(seat);
  }
  /** @param {number} seat */
  function show(seat) {
    if (seat === shown) return;
    [shown, falls] = [seat, Infinity];
    scene.forgetEffects();
  }
  /** @param {number} step */
  function pickNext(step) {
    if (order.length) pick(order[(order.indexOf(shown) + step + order.length) % order.length]);
  }

  const scenery = ruleData.mode.party?.boss ? bossFight(match) : climb(app, match, pick);
  const [clock, inWell] = [create("b.party-clock", { role: "timer" }), create("div")];
  const [warning, watched] = [create("span.warning"), create("div.watched")];
  const showClock = patchOnChange(clock, clockView);
  const showNotice = patchOnChange(inWell, noticeView);
  const showWarning = patchOnChange(warning, (/** @type {string} */ text) => text);
  const showWatched = patchOnChange(watched, (/** @type {string} */ name) => {
    const [label, next] = [tr("Watching {name}", { name: isolated(name) }), () => pickNext(1)];
    return (
      name && button(h("span", null, label), next, "small", { title: tr("Watch the next player") })
    );
  });
  const menu = button(icon("menu"), openMenu, "", { "aria-label": tr("Menu") });
  scene.element.classList.add("party");
  scene.controls.append(scenery.aside);
  // The notice lies under the canvas, so it can never hide a cell.
  scene.centre.prepend(inWell);

  /** @type {(time: number, heights: number[]) => void} */
  function chooseBoard(time, heights) {
    if (isPlaying()) {
      show(match.seat ?? 0);
      return;
    }
    const isDue = time >= leaderDueAt || !order.includes(shown);
    if (
      isDue &&
      order.length &&
      heights[order[0]] > (order.includes(shown) ? heights[shown] : -1)
    ) {
      leaderDueAt = time + LEADER_SECONDS;
      show(order[0]);
    }
    if (followed !== shown) match.follow(shown);
    followed = shown;
  }

  /**
   * @param {import("../../shared/draw/board.js").View["status"] | undefined} status
   * @returns {Notice | null}
   */
  function absence(status) {
    if (match.end) return null;
    if (!status?.back_at) {
      falls = status?.falls ?? falls;
      return null;
    }
    const seconds = Math.max(1, Math.ceil((status.back_at - match.tick) / TICKS_PER_SECOND));
    return { tone: "away", title: status.falls > falls ? FELL : JOINING, count: String(seconds) };
  }

  return {
    scene,
    aims: false,
    isPlaying,
    command(action) {
      if (isPlaying() || (action !== "left" && action !== "right")) return false;
      pickNext(action === "left" ? -1 : 1);
      return true;
    },
    update() {},
    top: () => [scenery.sky, h("header.party", null, scenery.lead, h("div", null, clock, menu))],
    bottom: (hints) => h("footer.party", null, scenery.note, hints, watched, warning),
    about: () => describeTerms(app, match),
    frame(time, look) {
      const views = match.views();
      const heights = views.map((view) => (view ? heightOf(view.status) : 0));
      order = [...views.keys()]
        .filter((seat) => views[seat] && views[seat]?.status.outcome !== "left")
        .sort((one, other) => heights[other] - heights[one]);
      chooseBoard(time, heights);
      const isOwn = isPlaying();
      const sounds = scene.update([views[shown]], match.tick, time, look, match.end !== null);
      const news = scenery.frame({ time, seat: shown, isOwn, heights, order, look, sounds });
      // The countdown and a pause have their own words in the well.
      const isHeld = match.phase === "countdown" || match.phase === "paused";
      const notice = isHeld ? null : (absence(views[shown]?.status) ?? news);
      showNotice(notice?.tone, notice?.title, notice?.count, notice?.detail);
      if (isOwn && notice && notice.title !== said)
        announce(`${notice.title} ${notice.detail ?? ""}`);
      if (notice?.title === FELL && said !== FELL) sounds.push("fall");
      said = notice?.title ?? "";
      showClock(Math.ceil(Math.max(0, lastTick(ruleData) - match.tick) / TICKS_PER_SECOND));
      showWarning(connectionWarning(app, match, time));
      showWatched(isOwn ? "" : match.names[shown]);
      return sounds;
    },
  };
}
