/** The fight with a boss: the boss, its bar, its warnings, and the hits that it takes. */

import { create, h, redraw } from "../../shared/dom.js";
import { TICKS_PER_SECOND } from "../../shared/generated/constants.js";
import { FULL_BAR } from "../../shared/generated/party.js";
import { bossColour, MOOD_SECONDS } from "../../shared/party/boss.js";
import { heightOf } from "../../shared/party/zones.js";
import { tr } from "../../shared/translation.js";
import { ATTACK_WARNINGS, BLOCKED, BOSS_NAMES, CLEAR_TO_BLOCK } from "../generated/words.js";
import { look, nameTag } from "../look.js";
import { bossFigure } from "./boss-figure.js";
import { Crowd } from "./crowd.js";
import { shortName } from "./short-name.js";
import { sound } from "./sounds.js";

/** Hits are shown in these places in turn, as a side and a share of the height, so none covers another. */
const HIT_PLACES = /** @type {const} */ ([
  ["left", 12],
  ["right", 44],
  ["left", 76],
  ["right", 12],
  ["left", 44],
  ["right", 76],
]);
const HIT_SECONDS = 1.8;
const HIT_LETTERS = 12;
/** A class lands several hits a second, and a boss that flinched at each would only tremble. */
const FLINCH_GAP_SECONDS = 2;
/** How long the shields stay after a strike. */
const AFTERMATH_TICKS = 2.5 * TICKS_PER_SECOND;
const BIG_HIT = 4;

export class Fight {
  #match;
  #figure;
  #crowd;
  #sparks = create("div.attack-layer");
  /** @type {number[]} By seat: the damage that has been seen, and when a hit was last shown. */
  #damage = [];
  /** @type {number[]} */
  #shownAt = [];
  /** @type {Map<number, {damage: number, at: number}>} Hits that wait for a place, by seat. */
  #waiting = new Map();
  /** @type {{seat: number, damage: number, at: number, number: number}[]} */
  #hits = [];
  /** @type {{mood: import("../../shared/party/boss.js").Mood, at: number, attack: string | null}} */
  #pose = { mood: "idle", at: 0, attack: null };
  #flinchedAt = -Infinity;

  /** @param {import("../../shared/net/client-match.js").ClientMatch} match */
  constructor(match) {
    this.#match = match;
    this.#figure = bossFigure(match.setup.boss);
    this.#crowd = new Crowd(match);
  }

  close() {
    this.#figure.close();
    this.#crowd.close();
  }

  barView() {
    const { setup, boss } = this.#match;
    const share = (boss?.bar ?? FULL_BAR) / FULL_BAR;
    const value = {
      "aria-label": BOSS_NAMES[setup.boss],
      "aria-valuenow": `${Math.ceil(100 * share)}`,
    };
    return h(
      "div.health",
      { role: "meter", ...value, style: { "--share": `${share}` } },
      h("i"),
      h("i"),
    );
  }

  view() {
    const { boss, tick, setup, names, start, end } = this.#match;
    const hasStruck = Boolean(
      boss?.strikes_at && !boss.attack && tick < boss.strikes_at + AFTERMATH_TICKS,
    );
    const attack = !end && (boss?.attack || hasStruck) ? boss : null;
    const hits = this.#hits.map(({ seat, damage, number }) => {
      const [side, top] = HIT_PLACES[number % HIT_PLACES.length];
      const properties = {
        key: number,
        className: damage >= BIG_HIT ? "big" : "",
        style: { [side]: "0", top: `${top}%` },
      };
      return h(
        "p.hit",
        properties,
        h("b", null, `−${damage}`),
        nameTag(
          shortName(names, seat, (text) => text.length <= HIT_LETTERS),
          start.badges[seat],
        ),
      );
    });
    const glow = { "--glow": `${bossColour(setup.boss, look.palette)}50` };
    return [
      h("div.lair", { style: glow }, this.#figure.element, hits),
      h("div.alarm", null, attack && this.#warningView(attack)),
      this.#crowd.view(attack?.blockers ?? []),
      this.#sparks,
    ];
  }

  /** @param {number} now */
  frame(now) {
    this.#findHits(now);
    this.#showHit(now);
    this.#followBoss(now);
    const { mood, at, attack } = this.#pose;
    const bar = this.#match.boss?.bar;
    const flinches = mood === "idle" && now < this.#flinchedAt + MOOD_SECONDS.hit;
    const since = now - (flinches ? this.#flinchedAt : at);
    this.#figure.draw({ mood: flinches ? "hit" : mood, since, time: now, bar, attack });
    this.#crowd.frame();
  }

  /** @param {import("../../shared/generated/events.js").BossView} boss */
  #warningView({ attack, strikes_at, blockers }) {
    const views = this.#match.views();
    const total = views.filter(
      (view, seat) => !view?.status.outcome || blockers.includes(seat),
    ).length;
    const blocked = h(
      "p.blockers",
      null,
      h("i.shield"),
      tr("{count} of {total} blocked", { count: blockers.length, total }),
    );
    if (!attack) return blockers.length > 0 && h("div.over", null, h("h2", null, BLOCKED), blocked);
    const seconds = Math.max(1, Math.ceil((strikes_at - this.#match.tick) / TICKS_PER_SECOND));
    return h(
      "div",
      null,
      h("h2", null, ATTACK_WARNINGS[attack]),
      h("b", { key: seconds }, `${seconds}`),
      h("p", null, CLEAR_TO_BLOCK),
      blocked,
    );
  }

  /** @param {number} now */
  #findHits(now) {
    this.#match.views().forEach((view, seat) => {
      if (!view) return;
      const damage = heightOf(view.status) - (this.#damage[seat] ?? Infinity);
      this.#damage[seat] = heightOf(view.status);
      if (damage > 0) this.#waiting.set(seat, { damage, at: now });
    });
  }

  /**
   * When there are more hits than places, whoever has been shown least lately goes first.
   * @param {number} now
   */
  #showHit(now) {
    for (const [seat, { at }] of this.#waiting)
      if (now > at + HIT_SECONDS) this.#waiting.delete(seat);
    const last = this.#hits.at(-1);
    if (!this.#waiting.size || (last && now < last.at + HIT_SECONDS / HIT_PLACES.length)) return;
    const [[seat, { damage }]] = [...this.#waiting].sort(
      ([one], [other]) => (this.#shownAt[one] ?? 0) - (this.#shownAt[other] ?? 0),
    );
    this.#waiting.delete(seat);
    this.#shownAt[seat] = now;
    const hit = { seat, damage, at: now, number: (last?.number ?? -1) + 1 };
    this.#hits = [...this.#hits, hit].slice(-HIT_PLACES.length);
    if (now > this.#flinchedAt + FLINCH_GAP_SECONDS) this.#flinchedAt = now;
    sound(damage >= BIG_HIT ? "big_hit" : "hit");
    if (!look.reducedMotion) this.#throwSpark(seat, damage);
    redraw();
  }

  /** @type {(seat: number, damage: number) => void} */
  #throwSpark(seat, damage) {
    const origin = this.#sparks.getBoundingClientRect();
    const path = [this.#crowd.wellOf(seat), this.#figure.element].map((element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return { translate: `${x + width / 2 - origin.x}px ${y + height / 2 - origin.y}px` };
    });
    const spark = this.#sparks.appendChild(create(damage >= BIG_HIT ? "i.spark.big" : "i.spark"));
    const flight = spark.animate(path, { duration: 300, easing: "ease-in" });
    flight.onfinish = flight.oncancel = () => spark.remove();
  }

  /** @param {number} now */
  #followBoss(now) {
    const { boss, end } = this.#match;
    const before = this.#pose;
    let mood = before.mood;
    if (boss?.bar === 0) mood = "beaten";
    else if (end) mood = "idle";
    else if (boss?.attack) mood = "winding";
    else if (mood === "winding") mood = "striking";
    else if (now > before.at + MOOD_SECONDS.striking) mood = "idle";
    if (mood === before.mood) return;
    this.#pose = { mood, at: now, attack: boss?.attack ?? before.attack };
    if (mood === "winding") sound("warning");
    if (mood === "striking") sound("strike");
  }
}
