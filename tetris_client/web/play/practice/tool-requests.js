// The tools' requests, in order and spaced out. A finger or a held key is faster than the server allows.

import { MAX_STROKE_CELLS } from "../../shared/generated/practice.js";

/** @typedef {import("../../shared/generated/requests.js").UseTool} UseTool */
/** @typedef {{type: "paint", cells: [number, number][], brush?: string}} Paint */

const GAP_MS = 80;
/** A tool that is used with more than this waiting is dropped, so that a held Undo stops with its key. */
const MOST_WAITING = 3;

export class ToolRequests {
  /** @type {(UseTool | Paint)[]} */
  #waiting = [];
  #timer = 0;
  #send;

  /** @param {(request: UseTool | Paint) => void} send */
  constructor(send) {
    this.#send = send;
  }

  /** @type {(tool: string, details?: {text?: string, number?: number}) => void} */
  use(tool, details) {
    // Only the last of a slider's values matters.
    const last = this.#waiting.at(-1);
    if (tool === "speed" && last?.type === "use_tool" && last.tool === tool) this.#waiting.pop();
    if (this.#waiting.length < MOST_WAITING) this.#add({ type: "use_tool", tool, ...details });
  }

  /** @type {(cell: [number, number], brush?: string) => void} A brush begins a new stroke. */
  paint(cell, brush) {
    const last = this.#waiting.at(-1);
    const goesOn = !brush && last?.type === "paint" && last.cells.length < MAX_STROKE_CELLS;
    if (goesOn) last.cells.push(cell);
    else this.#add({ type: "paint", cells: [cell], brush });
  }

  close() {
    clearTimeout(this.#timer);
  }

  /** @param {UseTool | Paint} request */
  #add(request) {
    this.#waiting.push(request);
    if (!this.#timer) this.#sendNext();
  }

  #sendNext() {
    const next = this.#waiting.shift();
    this.#timer = next ? setTimeout(() => this.#sendNext(), GAP_MS) : 0;
    if (next) this.#send(next);
  }
}
