/** The boards of those who are still in, as large as their box allows. */

import { create, h, patch, patchOnChange } from "../shared/dom.js";
import { launchAttack } from "../shared/draw/attacks.js";
import { Board } from "../shared/draw/board.js";
import { Panel } from "../shared/draw/panel.js";
import { wholePixels } from "../shared/draw/tiles.js";
import { endedEarly } from "../shared/engine/places.js";
import { look, nameTag, rem } from "./look.js";

/** @typedef {import("../shared/net/client-match.js").ClientMatch} ClientMatch */

/** In cells: a well with its meter and a gap, and with the row where pieces appear. */
const [ACROSS, DOWN] = [11.6, 21.7];
const SIDE = 4.4;
const WITH_PANEL = ACROSS + 2 * SIDE + 1.4;
/** Heights of the line under a board, in rem, each with the least cell that deserves it. */
const PLATES = [
  [4, 1.3],
  [2.8, 0.7],
  [2, 0.42],
  [1.5, 0],
];
/** How long a board stays after its end, so that people see what happened. */
const LINGER_SECONDS = 1.5;
const MOST_WITH_ATTACKS = 12;

/**
 * The largest equal wells that fit. Lengths are in rem.
 * @type {(count: number, width: number, height: number) => {columns: number, cell: number, plate: number}}
 */
function fitBoards(count, width, height) {
  let best = { columns: 1, cell: 0, plate: 0 };
  for (const [plate, least] of PLATES) {
    best = { columns: 1, cell: 0, plate };
    for (let rows = 1; rows <= count; rows++) {
      const columns = Math.ceil(count / rows);
      const cell = Math.min(width / columns / ACROSS, (height / rows - plate) / DOWN);
      if (cell > best.cell) best = { columns, cell, plate };
    }
    if (best.cell >= least) break;
  }
  return best;
}

/**
 * @param {string} name
 * @param {string} badge
 * @param {string} note
 */
function plateView(name, badge, note) {
  return [nameTag(name, badge), h("b.figure", null, note)];
}

export class Arena {
  element = create("div.arena");
  #attackLayer = create("div.attack-layer");
  #match;
  #seats;
  /** @type {Map<number, Panel>} */
  #panels = new Map();
  /** @type {number[]} */
  #shown = [];
  #size = { width: 0, height: 0 };
  #arrangedFor = "";
  #observer = new ResizeObserver(([{ contentRect }]) => {
    this.#size = contentRect;
  });

  /** @param {ClientMatch} match */
  constructor(match) {
    this.#match = match;
    this.#seats = match.names.map((_, seat) => {
      const board = new Board(match.ruleData.rules.scoring.back_to_back);
      const team = match.setup.teams[seat];
      const [plate, element] = [create("div.plate"), create(`div.seat.team-${team}`)];
      if (team !== undefined) board.element.classList.add("in-team");
      const label = patchOnChange(plate, plateView);
      return { board, plate, label, element, seen: false, goesAt: Infinity };
    });
    this.#observer.observe(this.element);
  }

  close() {
    this.#observer.disconnect();
  }

  /**
   * Write each name, which the organiser may have changed, under its board.
   * @param {(seat: number) => string} noteFor What stands beside the name.
   */
  label(noteFor) {
    for (const [seat, name] of this.#match.names.entries())
      this.#seats[seat].label(name, this.#match.start.badges[seat], noteFor(seat));
  }

  /** @type {(now: number, hidden: boolean) => void} */
  draw(now, hidden) {
    const { tick, end } = this.#match;
    const views = this.#match.views();
    this.#choose(views, now);
    this.#arrange();
    const few = this.#shown.length <= MOST_WITH_ATTACKS;
    const style = { ...look, ghost: this.#shown.length <= 4, hidden };
    for (const seat of this.#shown) {
      const view = views[seat];
      if (!view) continue;
      const sent = this.#seats[seat].board.update(view, tick, now, style)?.lock?.sent;
      this.#panels.get(seat)?.update(view, tick, style, { final: Boolean(end) });
      const target = views.length === 2 ? 1 - seat : view.target;
      if (sent && few && target !== null && !look.reducedMotion) this.#attack(seat, target, sent);
    }
  }

  /** @type {(views: ReturnType<ClientMatch["views"]>, now: number) => void} */
  #choose(views, now) {
    this.#seats.forEach((seat, number) => {
      const gone = endedEarly(views[number]?.status.outcome);
      if (gone) seat.goesAt = Math.min(seat.goesAt, seat.seen ? now + LINGER_SECONDS : now);
      seat.seen ||= Boolean(views[number]);
    });
    const { teams } = this.#match.setup;
    const staying = [...this.#seats.keys()].filter((seat) => now < this.#seats[seat].goesAt);
    // The last boards stay as they were when the match ended.
    if (this.#shown.length && (staying.length < 2 || this.#match.end)) return;
    this.#shown = staying.sort((one, other) => (teams[one] ?? 0) - (teams[other] ?? 0));
  }

  #arrange() {
    const { width, height } = this.#size;
    const wanted = `${width} ${height} ${this.#shown}`;
    if (!width || wanted === this.#arrangedFor) return;
    this.#arrangedFor = wanted;
    const [unit, count] = [rem(), this.#shown.length];
    const { columns, plate, ...fit } = fitBoards(count, width / unit, height / unit);
    const cell = wholePixels(fit.cell * unit);
    const roomy = count <= 2 && cell * WITH_PANEL * count <= width;
    this.element.style.setProperty("--columns", `${columns}`);
    this.element.style.setProperty("--plate", `${plate}rem`);
    this.element.style.setProperty("--seat", `${width / columns}px`);
    this.element.style.setProperty("--cell", `${cell}px`);
    this.element.classList.toggle("narrow", width / columns < 16 * unit);
    this.element.classList.toggle("crowded", width / columns < 9 * unit || fit.cell < 0.7);
    this.#panels.clear();
    for (const number of this.#shown) {
      const seat = this.#seats[number];
      const panel = roomy ? new Panel(this.#match.ruleData, false) : null;
      if (panel) this.#panels.set(number, panel);
      if (panel) panel.arrange(seat.board, cell, SIDE, true, null);
      else seat.board.resize(cell);
      patch(seat.element, (panel ?? seat.board).element, seat.plate);
    }
    patch(
      this.element,
      this.#shown.map((seat) => this.#seats[seat].element),
      this.#attackLayer,
    );
  }

  /** @type {(from: number, to: number, rows: number) => void} */
  #attack(from, to, rows) {
    const [start, end] = [from, to].map((seat) => this.#seats[seat]?.board.frame);
    if (!end?.isConnected) return;
    launchAttack(this.#attackLayer, start, end, rows);
    const label = end.appendChild(create("b.incoming", null, `+${rows}`));
    const frames = [{ opacity: 1 }, { opacity: 1 }, { opacity: 0, translate: "0 -1.5em" }];
    const rise = label.animate(frames, { duration: 900, delay: 350 });
    rise.onfinish = rise.oncancel = () => label.remove();
  }
}
