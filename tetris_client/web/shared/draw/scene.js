/**
 * Every board of a match, laid out to fill an element. It takes plain views and knows no session,
 * so a live match and a replay show the same scene. Its style sheet is `scene.css`.
 */

import { create, patch } from "../dom.js";
import { placesSoFar } from "../engine/places.js";
import { describeHandicap, dotted } from "../words.js";
import { launchAttack } from "./attacks.js";
import { Board } from "./board.js";
import { arrange } from "./crowd.js";
import { layOut } from "./layout.js";
import { Panel } from "./panel.js";
import { pixelRatio, wholePixels } from "./tiles.js";

/** @typedef {import("./board.js").View} View */

/** In a larger crowd, only the attacks that concern the followed board are shown. */
const MOST_WITH_ALL_ATTACKS = 9;
/**
 * Painting costs much the same for one small board as for all, so in a larger crowd they change
 * together this often. The server sends each of them less often than that, but for the player's
 * target and attackers, which are drawn as they come.
 */
const CROWD_SECONDS = 0.125;
const MOST_AT_FULL_RATE = 11;

export class Scene {
  element = create("div.scene");
  /** The screen's own controls, which go beside the followed board. */
  controls = create("div.controls");
  /** @type {import("./figures.js").BestGame | null} */
  record = null;
  /** @type {import("./figures.js").Split | null} The latest of a sprint. */
  split = null;
  /** @type {number | null} Where the followed board's next attack goes. Else its last is marked. */
  target = null;
  /** @type {readonly string[]} A word to put after each seat's name. */
  notes = [];
  /** @type {number | null} The seat whose board is first, largest and heard. With null, all are equal. */
  follow;
  /** @type {number | null} The seat of whoever is looking, which needs no name under it. */
  own = null;
  /** The side of a cell of the followed board, in CSS pixels. */
  cell = 0;
  /** Whether the followed board has figures on both sides. */
  wide = true;
  /** Whether the scene is updated on every frame from a server's snapshots, and not from a replay. */
  live = false;

  #setup;
  /** Whether players get their places one by one, as they go out or finish. */
  #placesEarly;
  /** Whether two players attack each other, which two against a boss do not. */
  #isDuel;
  #handicaps;
  #boards;
  #panels;
  #crowd = create("div.crowd");
  #attackLayer = create("div.attack-layer");
  /** @type {number[]} The seats of the panels that are shown. */
  #large = [];
  /** The cell of the one rival in a side column, or 0 if there is none. */
  #inset = 0;
  #size = { width: 0, height: 0 };
  #arrangedFor = "";
  #crowdDrawnAt = 0;
  /** @type {Map<number, number> | null} */
  #places = null;
  #observer = new ResizeObserver(([{ contentRect }]) => {
    this.#size = contentRect;
  });

  /**
   * @param {import("../generated/events.js").Setup} setup
   * @param {import("./figures.js").RuleData} data
   * @param {readonly string[]} names
   * @param {number | null} follow
   */
  constructor(setup, data, names, follow) {
    this.follow = follow;
    this.names = names;
    this.#setup = setup;
    this.#placesEarly = setup.seats > 2 && !setup.teams.length && !data.mode.party;
    this.#isDuel = setup.seats === 2 && !data.mode.party?.boss;
    this.#handicaps = setup.handicaps.map(describeHandicap);
    this.#boards = names.map((_, seat) => {
      const board = new Board(data.rules.scoring.back_to_back);
      if (setup.teams.length) board.element.classList.add("in-team", `team-${setup.teams[seat]}`);
      return board;
    });
    this.#panels = [0, 1].map(() => new Panel(data, setup.seats === 1 && !data.mode.party));
    this.element.classList.toggle("no-garbage", !data.versus && !data.mode.feed);
    this.#observer.observe(this.element);
  }

  close() {
    this.#observer.disconnect();
  }

  /** For when the next views do not follow from the last, as after a seek. */
  forgetEffects() {
    for (const board of this.#boards) board.forgetEffects();
  }

  /**
   * The seat whose board an event came from, or -1.
   * @param {Event} event
   */
  seatAt(event) {
    return this.#boards.findIndex(({ element }) => event.composedPath().includes(element));
  }

  /** The element that words about the whole match should be centred on. */
  get centre() {
    return this.follow === null ? this.element : this.#boards[this.follow].frame;
  }

  /**
   * Show the latest views. Call this once a frame. Returns the sounds to play.
   * @param {readonly (View | null)[]} views
   * @param {number} tick
   * @param {number} now In seconds.
   * @param {import("./board.js").Look} look
   * @param {boolean} final Whether `tick` is the match's length.
   */
  update(views, tick, now, look, final = false) {
    this.#arrange();
    const { follow } = this;
    const { seats } = this.#setup;
    const target = follow === null ? null : (this.target ?? views[follow]?.target);
    if (this.#inset) this.#showRival(views, target);
    const living = views.reduce((count, view) => count + Number(!view?.status.outcome), 0);
    const paced = this.live && living > MOST_AT_FULL_RATE;
    const crowdDue = !paced || now >= this.#crowdDrawnAt + CROWD_SECONDS;
    if (crowdDue) this.#crowdDrawnAt = now;
    if (crowdDue && this.#placesEarly) this.#places = placesSoFar(views);
    const plain = { ...look, ghost: false };
    /** @type {string[]} */
    let sounds = [];
    views.forEach((view, seat) => {
      if (!view) return;
      const marked = follow !== null && seats > 2 && !view.status.outcome;
      const [isTarget, isAttacker] = [marked && seat === target, marked && view.target === follow];
      if (!(crowdDue || seat === follow || isTarget || isAttacker)) return;
      const board = this.#boards[seat];
      const news = board.update(view, tick, now, seat === follow ? look : plain);
      if (news && seat === follow) sounds = news.sounds;
      if (!board.element.isConnected) return;
      const note = dotted(this.notes[seat], this.#handicaps[seat]);
      board.label(this.names[seat], note, this.#places?.get(seat));
      board.element.classList.toggle("target", isTarget);
      board.element.classList.toggle("attacker", isAttacker);
      if (news?.lock?.sent && !look.reducedMotion) {
        this.#attack(seat, this.#isDuel ? 1 - seat : view.target, news.lock.sent);
      }
    });
    this.#large.forEach((seat, index) => {
      const view = views[seat];
      const own = index ? {} : { record: this.record, split: this.split };
      if (view) this.#panels[index].update(view, tick, look, { final, ...own });
    });
    return sounds;
  }

  /** @type {(from: number, to: number | null | undefined, rows: number) => void} */
  #attack(from, to, rows) {
    const end = this.#boards[to ?? -1]?.frame;
    const concerns = from === this.follow || to === this.follow;
    if (end?.isConnected && (concerns || this.#setup.seats <= MOST_WITH_ALL_ATTACKS)) {
      launchAttack(this.#attackLayer, this.#boards[from].frame, end, rows);
    }
  }

  /**
   * Where there is room for only one rival, that is the target, or else any who is still in.
   * @param {readonly (View | null)[]} views
   * @param {number | null | undefined} target
   */
  #showRival(views, target) {
    const { teams } = this.#setup;
    const follow = this.follow ?? 0;
    const rivals = [...views.keys()].filter(
      (seat) => (teams[seat] ?? seat) !== (teams[follow] ?? follow),
    );
    const playing = rivals.filter((seat) => !views[seat]?.status.outcome);
    const { rival } = this.#panels[0];
    const seat = playing.find((each) => each === target) ?? playing[0];
    if (seat === undefined && rival.firstChild) return;
    const board = this.#boards[seat ?? rivals[0]];
    if (!board || board.element.parentNode === rival) return;
    board.resize(this.#inset);
    patch(rival, board.element);
  }

  #arrange() {
    const { width, height } = this.#size;
    const wanted = `${width} ${height} ${pixelRatio()} ${this.follow}`;
    if (!width || wanted === this.#arrangedFor) return;
    this.#arrangedFor = wanted;
    const { seats, teams, handicaps } = this.#setup;
    const first = this.follow ?? 0;
    const named = seats > 1 && (first !== this.own || handicaps.length > 0);
    const { cell, side, wide, others, spare } = layOut(
      seats,
      this.follow === null,
      named,
      width,
      height,
    );
    const allSmall = this.follow === null && seats > 2;
    this.cell = wholePixels(cell);
    this.wide = wide;
    this.#inset =
      others === "inset" && !allSmall ? wholePixels(cell * Math.min(side / 11, 0.32)) : 0;
    this.#large = allSmall ? [] : others === "panel" ? [first, 1 - first] : [first];
    for (const panel of this.#panels) panel.release();
    for (const board of this.#boards) board.element.remove();
    const panels = this.#large.map((seat, index) => {
      const controls = index ? null : this.controls;
      this.#panels[index].arrange(this.#boards[seat], this.cell, side, wide, controls);
      return this.#panels[index].element;
    });
    const crowded = allSmall || others === "crowd";
    if (crowded) {
      const small = [...this.#boards.keys()].filter((seat) => seat !== this.follow);
      small.sort((a, b) => (teams[a] ?? 0) - (teams[b] ?? 0));
      this.#arrangeCrowd(small, allSmall ? width : spare - 8, height);
    }
    this.element.classList.toggle("pair", panels.length === 2);
    this.element.classList.toggle("named", named || panels.length === 2);
    patch(this.element, panels, crowded && this.#crowd, this.#attackLayer);
  }

  /** @type {(seats: number[], width: number, height: number) => void} */
  #arrangeCrowd(seats, width, height) {
    const { columns, cell, nameSize } = arrange(seats.length, width, height);
    const { style } = this.#crowd;
    style.setProperty("--columns", `${columns}`);
    style.setProperty("--name", `${nameSize}px`);
    style.width = `${Math.min(width, columns * (cell * 14 + 6))}px`;
    style.height = `${Math.min(height, Math.ceil(seats.length / columns) * (cell * 24 + nameSize * 2))}px`;
    for (const seat of seats) this.#boards[seat].resize(wholePixels(cell));
    patch(
      this.#crowd,
      seats.map((seat) => this.#boards[seat].element),
    );
  }
}
