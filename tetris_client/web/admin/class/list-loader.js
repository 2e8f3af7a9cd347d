// A class list on its way to the server: its text or file, the teacher's choices, and the preview.

import { redraw } from "../../shared/dom.js";
import { tr } from "../../shared/translation.js";
import { TextField } from "../../shared/ui/controls.js";
import { ApiError, call, errorMessage } from "../api.js";
import { linesField } from "../forms.js";

/** @typedef {import("../answers.js").Column} Column */
/** @typedef {import("../answers.js").LoadedList} LoadedList */
/**
 * @typedef {{at: "source"} | {at: "sheet", sheets: string[]} | {at: "column", columns: Column[]} |
 *   {at: "preview", list: LoadedList} | {at: "saved"}} Step
 */

const TYPING_MS = 500;
const MAX_CLASS_NAME = 40;

/** It outlasts its dialog, so that closing that by mistake loses nothing that was typed. */
export class ListLoader {
  /** @type {Step} */
  step = { at: "source" };
  problem = "";
  /** Whether the server has yet to answer for the latest choices. */
  isBusy = false;
  /** @type {Set<number>} The rows that the teacher leaves out. */
  leftOut = new Set();
  names = linesField(tr("Or paste the names, one on each line"));
  className = new TextField(tr("The name of the class"), { maxLength: MAX_CLASS_NAME });
  #body = new Blob();
  #sheet = "";
  /** @type {string[]} */
  #columns = [];
  /** Grows with each change, so that an answer to an earlier one is dropped. */
  #revision = 0;
  #organiser;
  #onSaved;

  /**
   * @param {import("../organiser.js").Organiser} organiser
   * @param {(className: string) => void} onSaved
   */
  constructor(organiser, onSaved) {
    this.#organiser = organiser;
    this.#onSaved = onSaved;
    // The class decides which pupils are listed already, so the preview follows it.
    this.className.onInput = () => {
      this.className.problem = "";
      if (this.step.at === "preview") void this.#preview(TYPING_MS);
    };
  }

  /** @param {string} className */
  begin(className) {
    this.className.value = className;
    this.back();
  }

  back() {
    this.#revision += 1;
    [this.step, this.problem, this.isBusy] = [{ at: "source" }, "", false];
    this.className.problem = "";
  }

  takeNames() {
    this.#take(new Blob([this.names.value]));
  }

  /**
   * The file is copied, so that what is saved is what was shown even if it changes meanwhile.
   * @param {File} file
   */
  async takeFile(file) {
    try {
      this.#take(new Blob([await file.arrayBuffer()]));
    } catch {
      this.problem = tr("That file cannot be opened.");
    }
    redraw();
  }

  /** @param {string} sheet */
  chooseSheet(sheet) {
    this.#sheet = sheet;
    this.chooseColumns([]);
  }

  /** @param {string[]} letters */
  chooseColumns(letters) {
    this.#columns = letters;
    this.leftOut.clear();
    void this.#preview();
  }

  /** Throws ApiError. */
  async save() {
    const path = this.#path({ skip: [...this.leftOut].join(",") });
    /** @type {LoadedList} */
    const saved = await this.#organiser.send("POST", path, this.#body);
    [this.step, this.names.value, this.#body] = [{ at: "saved" }, "", new Blob()];
    this.#onSaved(saved.players[0].class);
    return saved.players.length;
  }

  /** @param {Blob} body */
  #take(body) {
    this.#body = body;
    this.step = { at: "source" };
    this.chooseSheet("");
  }

  /** @param {Record<string, string>} fields */
  #path(fields) {
    const query = new URLSearchParams({
      class: this.className.value,
      sheet: this.#sheet,
      ...fields,
    });
    for (const letter of this.#columns) query.append("column", letter);
    return `roster?${query}`;
  }

  async #preview(delay = 0) {
    const revision = ++this.#revision;
    [this.problem, this.isBusy] = ["", true];
    await new Promise((resolve) => setTimeout(resolve, delay));
    if (revision !== this.#revision) return;
    const [step, problem] = await this.#ask();
    if (revision !== this.#revision) return;
    [this.step, this.problem, this.isBusy] = [step, problem, false];
    redraw();
  }

  /** @returns {Promise<[Step, string]>} */
  async #ask() {
    try {
      const list = await call("POST", this.#path({ preview: "1" }), this.#body);
      return [{ at: "preview", list }, ""];
    } catch (error) {
      const { code, columns, sheets } = error instanceof ApiError ? error.answer : {};
      if (code === "column_needed") return [{ at: "column", columns }, ""];
      if (code === "sheet_needed") return [{ at: "sheet", sheets }, ""];
      // A preview for other choices must not stay where it could be saved.
      return [this.step.at === "preview" ? { at: "source" } : this.step, errorMessage(error)];
    }
  }
}
