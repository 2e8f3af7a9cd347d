// The practice board, with its marks, its hold and its previews, as large as there is room for.

import { create, h, patch, patchOnChange } from "../../shared/dom.js";
import { Board } from "../../shared/draw/board.js";
import { PieceList } from "../../shared/draw/pieces.js";
import { pixelRatio, wholePixels } from "../../shared/draw/tiles.js";
import { VISIBLE_ROWS, WellCanvas } from "../../shared/draw/well.js";
import { tr } from "../../shared/translation.js";

/** @typedef {import("./remote-game.js").State} State */
/** @typedef {import("../../shared/generated/tables.js").Palette} Palette */

/** In cells: the well with its meter and the column beside it; and with the row above its rim. */
const WIDTH = 14.6;
const HEIGHT = 21.4;
const LARGEST_CELL = 44;
const SIDES = { top: [-1, 0], right: [0, 1], bottom: [1, 0], left: [0, -1] };

/**
 * A piece's cells, with a line round the whole of it.
 * @param {State["outlines"][number]} outline
 * @param {string} colour
 * @param {number} number Its turn, or 0 if it is the only one.
 */
function outlineView({ cells }, colour, number) {
  return cells.map(([row, column], index) => {
    const widths = Object.values(SIDES).map(([down, across]) =>
      cells.some((it) => it[0] === row + down && it[1] === column + across) ? "0" : "2px",
    );
    const style = {
      "--row": `${row}`,
      "--column": `${column}`,
      background: `${colour}${number > 1 ? "40" : "59"}`,
      "border-width": widths.join(" "),
    };
    // A piece that lies across a row which has cleared by its turn has the number on each part.
    const isFirst = !index || row > cells[index - 1][0] + 1;
    return h(number > 1 ? "i.later" : "i", { style }, isFirst && number > 0 && `${number}`);
  });
}

/** @type {(state: State, isSamePiece: boolean, palette: Palette) => import("../../shared/dom.js").Child} */
function marksView({ outlines, goal_rows, lesson }, isSamePiece, palette) {
  const shown = isSamePiece || lesson ? outlines : [];
  return [
    goal_rows > 0 && h("hr", { style: { "--row": `${VISIBLE_ROWS - goal_rows}` } }),
    shown.map((it, n) => outlineView(it, palette.cells[it.kind], shown.length > 1 ? n + 1 : 0)),
  ];
}

export class Stage {
  element = create("div.stage");
  /** It lies over the well, for what is said or painted there. */
  cover = create("div.cover");
  cell = 0;
  #remote;
  #board;
  #side = create("div.beside");
  #marks = create("div.marks", { "aria-hidden": "true" });
  #showMarks = patchOnChange(this.#marks, marksView);
  #rival = new WellCanvas(VISIBLE_ROWS);
  /** @type {Record<"hold" | "next", PieceList> | null} */
  #lists = null;
  #size = { width: 0, height: 0 };
  #observer = new ResizeObserver(([{ contentRect }]) => {
    this.#size = contentRect;
  });
  #arrangedFor = "";
  #shownBoard = "";

  /** @param {import("./remote-game.js").RemoteGame} remote */
  constructor(remote) {
    this.#remote = remote;
    this.#board = new Board(remote.ruleData.rules.scoring.back_to_back);
    this.#board.frame.prepend(this.#marks);
    this.#board.frame.append(this.cover);
    patch(this.element, this.#board.element, this.#side);
    this.#observer.observe(this.element);
  }

  close() {
    this.#observer.disconnect();
  }

  /**
   * Returns the sounds to play.
   * @param {number} time
   * @param {import("../../shared/draw/board.js").Look} look
   */
  draw(time, look) {
    const remote = this.#remote;
    const [{ state }, view, { palette }] = [remote, remote.view(), look];
    if (state.board !== this.#shownBoard) this.#board.forgetEffects();
    this.#shownBoard = state.board;
    this.#arrange();
    this.#showMarks(state, remote.isSamePiece, palette);
    const next = state.queue && remote.isSamePiece ? state.queue.slice(1) : view.status.previews;
    this.#lists?.hold.draw(view.status.hold ?? "", palette, view.status.hold_used);
    this.#lists?.next.draw(next, palette);
    if (state.lesson?.rival) this.#rival.draw(state.lesson.rival, null, { palette });
    return this.#board.update(view, remote.game.tick, time, look)?.sounds ?? [];
  }

  #arrange() {
    const { width, height } = this.#size;
    const { lesson, queue, allows_hold } = this.#remote.state;
    const { rules } = this.#remote.ruleData;
    const slots = Math.max(rules.previews, queue.length - 1);
    const [holds, hasRival] = [rules.hold && allows_hold, Boolean(lesson?.rival)];
    const wanted = `${[width, height, pixelRatio(), rules.name, slots, holds, hasRival]}`;
    if (!width || wanted === this.#arrangedFor) return;
    this.#arrangedFor = wanted;
    const cell = wholePixels(Math.min(width / WIDTH, height / HEIGHT, LARGEST_CELL));
    this.cell = cell;
    this.element.style.setProperty("--cell", `${cell}px`);
    this.#board.resize(cell);
    this.#rival.resize(cell * 0.3);
    const hold = new PieceList(rules.rotation.pieces, 1);
    const next = new PieceList(rules.rotation.pieces, slots);
    hold.resize(cell * 0.6);
    next.resize(cell * Math.min(0.6, 13.5 / (slots * next.pitch)));
    this.#lists = { hold, next };
    /** @type {(title: string, inside: {element: Element}) => import("../../shared/dom.js").Child} */
    const box = (title, { element }) => h("div.box", null, h("span", null, title), element);
    patch(
      this.#side,
      holds && box(tr("Hold"), hold),
      !lesson && slots > 0 && box(tr("Next"), next),
      hasRival && h("div.other", null, h("span", null, tr("Other player")), this.#rival.element),
    );
  }
}
