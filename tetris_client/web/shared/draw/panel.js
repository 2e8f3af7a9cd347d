/** A full-sized board, with its hold, its previews and its figures beside it. */

import { create, h, patch } from "../dom.js";
import { tr } from "../translation.js";
import { goal, mainFigure, plainRates, progress, rates, streakText } from "./figures.js";
import { PieceList } from "./pieces.js";

/** @typedef {import("./figures.js").Figure} Figure */

/** @param {string} label One such as "Keys/piece" may take two lines in a narrow column. */
function breakable(label) {
  return label.split("/").map((part, n) => (n ? ["/", h("wbr"), part] : part));
}

/** A list of figures that is shown on every frame, and so patches only the text that differs. */
class FigureList {
  element = create("dl.stats");
  /** @type {HTMLElement[][]} */
  #rows = [];
  /** @type {Figure[]} */
  #shown = [];

  /** @param {Figure[]} figures */
  show(figures) {
    if (figures.length !== this.#rows.length) {
      this.#rows = figures.map(() => [create("dt"), create("dd"), create("dd.note")]);
      this.#shown = [];
      patch(
        this.element,
        this.#rows.map((row) => h("div", null, row)),
      );
    }
    figures.forEach(({ label, value, tone, note }, index) => {
      const [row, shown] = [this.#rows[index], this.#shown[index]];
      if (label !== shown?.label) patch(row[0], breakable(label));
      if (value !== shown?.value) patch(row[1], value);
      if (note !== shown?.note) patch(row[2], note);
      if (tone !== shown?.tone) row[1].className = tone ?? "";
    });
    this.#shown = figures;
  }
}

export class Panel {
  element = create("div.player");
  /** Where a narrow panel keeps one rival's board. */
  rival = create("div.rival");
  #streak = create("b.streak.gold");
  #streakShown = 0;
  #bar = create("progress", { max: 100, "aria-label": tr("Progress") });
  #goal = new FigureList();
  #progress = new FigureList();
  #rates = new FigureList();
  #data;
  #alone;
  #hold;
  #next;
  #wide = true;
  /** Whether a side is too narrow for two rates in a row, as on a phone that is held sideways. */
  #cramped = false;
  /** What the figures were last worked out from. */
  #figuresFor = "";

  /**
   * @param {import("./figures.js").RuleData} data
   * @param {boolean} alone
   */
  constructor(data, alone) {
    this.#data = data;
    this.#alone = alone;
    this.#hold = new PieceList(data.rules.rotation.pieces, 1);
    this.#next = new PieceList(data.rules.rotation.pieces, data.rules.previews);
  }

  /**
   * @param {import("./board.js").Board} board
   * @param {number} cell
   * @param {number} side The width of a column beside the well, in cells.
   * @param {boolean} wide Whether there is a column on each side, or only on the right.
   * @param {HTMLElement | null} controls
   */
  arrange(board, cell, side, wide, controls) {
    const { rules, mode } = this.#data;
    this.#wide = wide;
    this.#cramped = side * cell < 80;
    this.#figuresFor = "";
    board.resize(cell);
    for (const list of [this.#hold, this.#next]) list.resize(cell * (wide ? 0.72 : 0.5));
    /** @type {(title: string, list: PieceList) => import("../dom.js").Child} */
    const box = (title, list) => h("div.box", null, h("span", null, title), list.element);
    const hold = rules.hold && box(tr("Hold"), this.#hold);
    const next = rules.previews > 0 && box(tr("Next"), this.#next);
    const towardsGoal = this.#alone && h("div.goal", null, this.#goal.element, this.#bar);
    const [figures, pace] = [this.#progress.element, this.#rates.element];
    pace.classList.add("rates");
    pace.classList.toggle("cramped", this.#cramped);
    this.element.className = `player ${wide ? "wide" : "slim"}${this.#alone ? " alone" : ""}`;
    this.element.style.setProperty("--cell", `${cell}px`);
    this.element.style.setProperty("--side", `${side * cell}px`);
    patch(this.rival);
    if (wide) {
      // A party mode's controls are tall, and there is more room under the hold.
      const [underHold, underNext] = mode.party ? [controls, null] : [null, controls];
      const left = h(
        "div.side.left",
        null,
        hold,
        underHold,
        this.#streak,
        h("div.numbers", null, towardsGoal, figures, !this.#alone && pace),
      );
      const right = h("div.side", null, next, underNext, this.#alone && pace);
      patch(this.element, left, board.element, right);
    } else {
      const right = h("div.side", null, hold, next, this.rival, controls, towardsGoal, figures);
      patch(this.element, board.element, right);
      board.frame.prepend(this.#streak);
    }
  }

  /** Take back what was lent to the board, which may be shown small next. */
  release() {
    this.#streak.remove();
  }

  /**
   * @param {import("./board.js").View} view
   * @param {number} tick
   * @param {import("./board.js").Look} look
   * @param {{final: boolean, record?: import("./figures.js").BestGame | null, split?: import("./figures.js").Split | null}} extras
   */
  update(view, tick, { palette, hidden, plain }, { final, record, split }) {
    const [data, alone, { status }] = [this.#data, this.#alone, view];
    this.#hold.draw(hidden ? "" : (status.hold ?? ""), palette, status.hold_used);
    this.#next.draw(hidden ? "" : status.previews, palette);
    if (status.streak !== this.#streakShown) patch(this.#streak, streakText(data, status));
    this.#streakShown = status.streak;
    const played = status.outcome && !final ? status.tick : tick;
    // While a game runs the rates move a few times a second, which is as fast as anyone reads.
    const ratesAt = final || status.outcome ? played : Math.ceil(tick / 15) * 15;
    // Only a solo game's figures hold a clock, which moves on every tick.
    const wanted = `${plain} ${ratesAt} ${status.pieces} ${status.score} ${Object.values(view.counts)}`;
    if (!alone && wanted === this.#figuresFor) return;
    this.#figuresFor = wanted;
    const figures = progress(data, status, played, { alone, record, split: plain ? null : split });
    const areFew = this.#cramped || !this.#wide;
    const pace = plain ? [] : areFew ? plainRates(data, view, ratesAt) : rates(view, ratesAt);
    this.#progress.show(this.#wide ? figures : [...figures, ...pace]);
    if (this.#wide) this.#rates.show(pace);
    if (!alone) return;
    const [figure, share] = goal(data, status, played);
    this.#goal.show(this.#wide ? [mainFigure(data, status, played), figure] : [figure]);
    const percent = Math.round(100 * share);
    if (this.#bar.value !== percent) this.#bar.value = percent;
  }
}
