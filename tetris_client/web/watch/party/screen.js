/** A climb or a fight with a boss, filling the screen. */

import { h, redraw } from "../../shared/dom.js";
import { qrCode } from "../../shared/draw/qr-code.js";
import { lastTick } from "../../shared/engine/rule-data.js";
import { TICKS_PER_SECOND } from "../../shared/generated/constants.js";
import { heightOf } from "../../shared/party/zones.js";
import { tr } from "../../shared/translation.js";
import { countOf } from "../../shared/ui/overlay.js";
import { clockText, verdict, wasStopped } from "../../shared/words.js";
import { BOSS_BEATEN, BOSS_GOT_AWAY, BOSS_NAMES, JUMP_IN, TOGETHER } from "../generated/words.js";
import { addressOf } from "../invitation.js";
import { sign } from "../stage.js";
import { Fight } from "./fight.js";
import { Mountain } from "./mountain.js";
import { teamMeans } from "./results.js";
import { sound } from "./sounds.js";
import { Spotlight } from "./spotlight.js";

/** @typedef {import("../../shared/net/client-match.js").ClientMatch} ClientMatch */

const LAST_SECONDS = 10;
/** Snapshots cause no redraw, so the figures are brought up to date this often. */
const REDRAWS_A_SECOND = 4;

/** @param {ClientMatch} match */
function secondsLeft({ ruleData, tick }) {
  return Math.max(0, Math.ceil((lastTick(ruleData) - tick) / TICKS_PER_SECOND));
}

/** @param {ClientMatch} match */
function describeEnd({ end, boss, setup, names }) {
  if (!end) return "";
  if (wasStopped(end.result)) return verdict(setup.teams, end.result, names);
  if (!boss) return tr("Time is up!");
  return (boss.bar ? BOSS_GOT_AWAY : BOSS_BEATEN)({ boss: BOSS_NAMES[setup.boss] });
}

/** @param {import("../state.js").Invitation} invitation */
function joinView({ link, code }) {
  const address = h("p", null, addressOf(link));
  return h("div.join", null, qrCode(link, code), h("b", null, JUMP_IN), address);
}

/**
 * @param {import("../spectator.js").Spectator} spectator
 * @param {ClientMatch} match
 * @returns {import("../main.js").Screen}
 */
export function partyScreen(spectator, match) {
  const scene = match.ruleData.mode.party?.boss ? new Fight(match) : new Mountain(match);
  const spotlight = new Spotlight(match);
  let [cue, beat] = ["", 0];

  function totals() {
    const heights = match.views().map((view) => (view ? heightOf(view.status) : 0));
    const height = heights.reduce((sum, each) => sum + each);
    return [h("h2", null, TOGETHER({ height })), teamMeans(match.setup.teams, heights)];
  }

  function view() {
    const isFight = scene instanceof Fight;
    const left = secondsLeft(match);
    const header = h(
      "header",
      null,
      h("h1", { dir: "auto" }, spectator.title),
      isFight ? [h("h2", null, BOSS_NAMES[match.setup.boss]), scene.barView()] : totals(),
      h(
        "time",
        { className: left <= LAST_SECONDS ? "last" : "" },
        clockText(left * TICKS_PER_SECOND),
      ),
    );
    return h(
      isFight ? "div.party.fight" : "div.party.climb",
      { className: match.end ? "ended" : "" },
      scene.view(),
      header,
      spotlight.view(),
      !isFight && spotlight.feedView(),
      spectator.invitation && joinView(spectator.invitation),
      sign(spectator.session, match, describeEnd(match)),
    );
  }

  /** The sound that the clock calls for, and what tells it from the last of its kind. */
  function cueNow() {
    if (match.end) return wasStopped(match.end.result) ? "" : match.boss?.bar ? "got_away" : "win";
    if (countOf(match)) return `count ${countOf(match)}`;
    if (match.phase !== "running") return "";
    const left = secondsLeft(match);
    return left <= LAST_SECONDS ? `tick ${left}` : match.tick < TICKS_PER_SECOND ? "go" : "";
  }

  /** @param {number} now */
  function frame(now) {
    match.update(now);
    spotlight.frame(now);
    scene.frame(now, spotlight.seat);
    const before = { cue, beat };
    // The beat follows the match's clock, so that each second is shown as it begins.
    const time = match.phase === "running" ? match.tick / TICKS_PER_SECOND : now;
    [cue, beat] = [cueNow(), Math.floor(time * REDRAWS_A_SECOND)];
    if (cue && cue !== before.cue) sound(cue.split(" ")[0]);
    if (cue !== before.cue || beat !== before.beat) redraw();
  }

  function close() {
    scene.close();
    spotlight.close();
  }

  return { view, frame, close };
}
