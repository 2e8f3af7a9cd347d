/** One player's board, large, with why it is there; and a short feed of other good moments. */

import { create, h, redraw } from "../../shared/dom.js";
import { Board } from "../../shared/draw/board.js";
import { rowsWaiting } from "../../shared/draw/effects.js";
import { wholePixels } from "../../shared/draw/tiles.js";
import { heightOf, zoneAt } from "../../shared/party/zones.js";
import { tr, trContext, trPlural } from "../../shared/translation.js";
import { hidesBoards } from "../../shared/ui/pause.js";
import { BOSS_NAMES, NEW_ZONE, ZONE_NAMES } from "../generated/words.js";
import { look, nameTag } from "../look.js";
import { MomentFinder } from "./moments.js";
import { shortName } from "./short-name.js";
import { sound } from "./sounds.js";
import { SpotlightChoice } from "./spotlight-choice.js";

/** @typedef {import("./moments.js").Moment} Moment */

/** A board with its meter, and the row where pieces appear, in cells. */
const [ACROSS, DOWN] = [11.6, 21.7];
const NAME_LETTERS = 14;
const FEED_LINES = 3;
/** The feed takes the best moment of each such time, so that it can be read. */
const FEED_SECONDS = 1.5;

/** @type {Map<string, number>} */
const shownAt = new Map();

/** @param {Moment} moment */
function describe({ kind, value }) {
  if (kind === "zone") return NEW_ZONE({ zone: ZONE_NAMES[value] });
  if (kind === "big_clear") return trPlural("{count} row at once!", "{count} rows at once!", value);
  if (kind === "first_row") return tr("First row!");
  return kind === "recovery" ? tr("What a save!") : trContext("a latecomer", "Jumped in");
}

export class Spotlight {
  #match;
  #board;
  #box = create("div.well-box");
  #choice = new SpotlightChoice(shownAt);
  /** @type {MomentFinder[]} */
  #finders;
  /** @type {{seat: number, moment: Moment, at: number}[]} */
  #feed = [];
  /** @type {{seat: number, moment: Moment} | null} */
  #waiting = null;
  #observer = new ResizeObserver(([{ contentRect }]) => {
    this.#board.resize(
      wholePixels(Math.min(contentRect.width / ACROSS, contentRect.height / DOWN)),
    );
  });

  /** @param {import("../../shared/net/client-match.js").ClientMatch} match */
  constructor(match) {
    this.#match = match;
    this.#finders = match.names.map(() => this.#newFinder());
    this.#board = new Board(match.ruleData.rules.scoring.back_to_back);
    this.#box.append(this.#board.element);
    this.#observer.observe(this.#box);
  }

  get seat() {
    return this.#choice.feature?.seat ?? null;
  }

  close() {
    this.#observer.disconnect();
  }

  view() {
    const { feature } = this.#choice;
    const reason =
      feature && (feature.moment ? describe(feature.moment) : this.#describeTurn(feature.seat));
    return h(
      "section.spotlight",
      { className: feature ? `team-${this.#match.setup.teams[feature.seat]}` : "nobody" },
      this.#box,
      h("h2", null, feature && this.#nameTag(feature.seat)),
      h(feature?.moment ? "p.moment" : "p", { key: `${feature?.seat} ${reason}` }, reason),
    );
  }

  feedView() {
    const rows = this.#feed.map(({ seat, moment, at }) =>
      h(
        `li.team-${this.#match.setup.teams[seat]}`,
        { key: at },
        this.#nameTag(seat),
        h("span", null, describe(moment)),
      ),
    );
    return h("ol.moments", { "aria-label": tr("Good moments") }, rows);
  }

  /** @param {number} now */
  frame(now) {
    const match = this.#match;
    const [before, views] = [this.#choice.feature, match.views()];
    const players = views.map((view, seat) => {
      this.#findMoment(seat, view, now);
      const stack = view ? view.well.length + rowsWaiting(view.status) : 0;
      return { name: match.names[seat], stack, isPlaying: Boolean(view?.status.piece) };
    });
    // Nobody's turn is used up while there is nothing to see.
    const isStill = match.end || (before && match.phase !== "running");
    const feature = isStill ? before : this.#choice.update(players, now);
    if (feature?.seat !== before?.seat) {
      match.follow(this.seat);
      this.#board.forgetEffects();
    }
    if (feature !== before) redraw();
    const view = feature && views[feature.seat];
    if (view)
      this.#board.update(view, match.tick, now, {
        ...look,
        ghost: true,
        hidden: hidesBoards(match),
      });
    if (this.#waiting && now >= (this.#feed[0]?.at ?? 0) + FEED_SECONDS) {
      this.#feed = [{ ...this.#waiting, at: now }, ...this.#feed].slice(0, FEED_LINES);
      this.#waiting = null;
      redraw();
    }
  }

  #newFinder() {
    return new MomentFinder(!this.#match.ruleData.mode.party?.boss);
  }

  /** @type {(seat: number, view: import("./moments.js").View | null, now: number) => void} */
  #findMoment(seat, view, now) {
    const isNew = seat >= this.#finders.length;
    if (isNew) this.#finders.push(this.#newFinder());
    /** @type {Moment | null | undefined} */
    const moment = isNew
      ? { kind: "joined", value: 0, worth: 2 }
      : view && this.#finders[seat].see(view);
    if (!moment) return;
    if (moment.kind === "zone") sound(moment.value < 5 ? "zone" : "high_zone");
    this.#choice.note(seat, moment, now);
    if (moment.worth > (this.#waiting?.moment.worth ?? 0)) this.#waiting = { seat, moment };
  }

  /** @param {number} seat */
  #nameTag(seat) {
    const { names, start } = this.#match;
    return nameTag(
      shortName(names, seat, (text) => text.length <= NAME_LETTERS),
      start.badges[seat],
    );
  }

  /** @param {number} seat */
  #describeTurn(seat) {
    const { ruleData, setup } = this.#match;
    if (ruleData.mode.party?.boss) return tr("Taking on {boss}", { boss: BOSS_NAMES[setup.boss] });
    const view = this.#match.confirmed(seat);
    const zone = ZONE_NAMES[zoneAt(view ? heightOf(view.status) : 0) + 1];
    return zone ? tr("Next stop: {zone}", { zone }) : tr("Over the moon!");
  }
}
