/** A fight with a boss, around the board: the boss and its bar, the damage, and its warnings. */

import { create, h, patchOnChange } from "../../shared/dom.js";
import { TICKS_PER_SECOND } from "../../shared/generated/constants.js";
import { FULL_BAR } from "../../shared/generated/party.js";
import { bossColour, MOOD_SECONDS } from "../../shared/party/boss.js";
import { tr } from "../../shared/translation.js";
import { wasStopped } from "../../shared/words.js";
import { PICTURE_SIZE, paintBoss } from "./boss-picture.js";
import {
  ATTACK_WARNINGS,
  BLOCKED,
  BOSS_BEATEN,
  BOSS_GOT_AWAY,
  BOSS_NAMES,
  CLEAR_TO_BLOCK,
  DAMAGE,
} from "./generated/words.js";

/** @typedef {import("../../shared/net/client-match.js").ClientMatch} ClientMatch */

/** The boss is painted less often than the board, which spares a slow phone. */
const PAINT_SECONDS = 1 / 20;
/** The last seconds of a warning are counted aloud. */
const COUNTED_SECONDS = 3;
const BLOCKED_SECONDS = 2;

/** @type {(match: ClientMatch, result: import("../../shared/generated/events.js").Result) => string} */
export function bossVerdict({ setup }, result) {
  if (wasStopped(result)) return tr("Stopped");
  return (result.winners.length ? BOSS_BEATEN : BOSS_GOT_AWAY)({ boss: BOSS_NAMES[setup.boss] });
}

/** @param {number} bar */
export function bossBar(bar) {
  const percent = Math.ceil((100 * bar) / FULL_BAR);
  return h(
    "span.gauge.health",
    { role: "meter", "aria-label": tr("The boss's health"), "aria-valuenow": String(percent) },
    h("i", { style: { width: `${(100 * bar) / FULL_BAR}%` } }),
  );
}

/**
 * @param {ClientMatch} match
 * @returns {import("./stage.js").Scenery}
 */
export function bossFight(match) {
  const number = match.setup.boss;
  const canvas = create("canvas.boss-picture", { ...PICTURE_SIZE, "aria-hidden": "true" });
  const [sky, lead] = [create("div.sky-holder"), create("div")];
  const [aside, note] = [create("div.boss"), create("span")];
  /** @type {{mood: import("../../shared/party/boss.js").Mood, at: number}} */
  let feeling = { mood: "idle", at: 0 };
  /** @type {{seat: number, damage: number, attack: string | null, isBlocked: boolean, count: number}} */
  let before = { seat: -1, damage: 0, attack: null, isBlocked: false, count: 0 };
  /** @type {string | null} */
  let lastAttack = null;
  let blockedAt = -Infinity;
  let paintedAt = -Infinity;

  const showSky = patchOnChange(sky, (/** @type {string} */ colour) =>
    h("div.sky.lair", { style: { "background-color": colour } }),
  );
  const showLead = patchOnChange(lead, (/** @type {number} */ damage) => [
    h("h1", null, String(damage)),
    h("b.zone", null, DAMAGE),
  ]);
  /** @type {(bar: number, count: number, isBlocked: boolean) => import("../../shared/dom.js").Child} */
  const asideView = (bar, count, isBlocked) => [
    canvas,
    h("b", null, BOSS_NAMES[number]),
    bossBar(bar),
    // A high stack covers what is written in the well.
    count > 0 && (isBlocked ? h("p.blocked", null, BLOCKED) : h("p.threat", null, String(count))),
  ];
  const showAside = patchOnChange(aside, asideView);
  const showNote = patchOnChange(note, (/** @type {number} */ damage) =>
    tr("Damage by everyone: {damage}", { damage }),
  );
  // The heading takes the focus before the first frame.
  showLead(0);

  /** @type {(time: number, bar: number, attack: string | null, isHit: boolean) => void} */
  function feel(time, bar, attack, isHit) {
    const { mood, at } = feeling;
    const isBusy = (mood === "hit" || mood === "striking") && time - at < MOOD_SECONDS[mood];
    /** @type {typeof mood} */
    let next = isBusy ? mood : attack ? "winding" : "idle";
    if (!bar) next = "beaten";
    else if (before.attack && !attack) next = "striking";
    else if (isHit) next = "hit";
    if (next !== mood) feeling = { mood: next, at: time };
  }

  return {
    sky,
    lead,
    aside,
    note,
    frame({ time, seat, heights, look, sounds }) {
      const { bar = FULL_BAR, strikes_at = 0, blockers = [] } = match.boss ?? {};
      const attack = match.end ? null : (match.boss?.attack ?? null);
      const damage = heights[seat];
      // The blockers outlast the strike, so a block in its last moment is praised too.
      const isBlocked = blockers.some((blocker) => blocker === seat);
      const count = attack
        ? Math.max(1, Math.ceil((strikes_at - match.tick) / TICKS_PER_SECOND))
        : 0;
      const isSameSeat = seat === before.seat;
      if (isBlocked && !before.isBlocked && isSameSeat) {
        blockedAt = time;
        sounds.push("block");
      } else if (attack && !before.attack) sounds.push("warning");
      else if (before.attack && !isBlocked && !match.end) {
        if (!attack) sounds.push("strike");
        else if (count < before.count && count <= COUNTED_SECONDS) sounds.push("count");
      }
      feel(time, bar, attack, isSameSeat && damage > before.damage);
      // Nothing that happened before the boss was first heard of is news.
      before = { seat: match.boss ? seat : -1, damage, attack, isBlocked, count };
      lastAttack = attack ?? lastAttack;

      const { palette, reducedMotion } = look;
      if (time >= paintedAt + PAINT_SECONDS) {
        paintedAt = time;
        const pose = { mood: feeling.mood, since: time - feeling.at, attack: lastAttack };
        paintBoss(canvas, number, { ...pose, palette, time, bar, reducedMotion });
      }
      showSky(bossColour(number, palette));
      showLead(damage);
      showAside(bar, count, isBlocked);
      showNote(heights.reduce((sum, each) => sum + each, 0));
      if (match.end) return { tone: "cheer", title: bossVerdict(match, match.end.result) };
      if (time < blockedAt + BLOCKED_SECONDS) return { tone: "blocked", title: BLOCKED };
      if (!attack || isBlocked) return null;
      const title = ATTACK_WARNINGS[attack];
      return { tone: "threat", title, count: String(count), detail: CLEAR_TO_BLOCK };
    },
  };
}
