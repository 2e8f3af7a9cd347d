// Adding a class list: giving the names, and settling the sheet and the column if they are unclear.

import { button, h, isolated } from "../../shared/dom.js";
import { tr } from "../../shared/translation.js";
import { choice, inputOf } from "../../shared/ui/controls.js";
import { commaList } from "../../shared/words.js";
import { radioList } from "../forms.js";
import { columnName, previewStep } from "./list-preview.js";

/** @typedef {import("./list-loader.js").ListLoader} ListLoader */
/** @typedef {import("../answers.js").Column} Column */

/**
 * @param {import("../organiser.js").Organiser} organiser
 * @param {ListLoader} loader
 */
export function openListDialog(organiser, loader) {
  const [preview, columns] = [previewStep(loader), columnStep(loader)];
  function stepView() {
    const { step } = loader;
    if (step.at === "preview") return preview(step.list);
    if (step.at === "column") return columns(step.columns);
    return step.at === "sheet" ? sheetStep(loader, step.sheets) : sourceStep(loader);
  }
  /** A long step may have been scrolled, and the next begins at its top. */
  const created = (/** @type {HTMLElement} */ step) => step.closest("dialog")?.scrollTo(0, 0);
  const view = () => h("div.stack.list-dialog", { key: loader.step.at, created }, stepView());
  const isOver = () => loader.step.at === "saved";
  const name = loader.className.value;
  const title = name
    ? tr("Add pupils to {class}", { class: isolated(name) })
    : tr("Add a class list");
  organiser.dialogs.open({ title, view, isOver, wide: true });
}

/** @param {ListLoader} loader */
function progress({ isBusy, problem }) {
  return [
    h("p.problem", { role: "alert" }, problem),
    h("p.muted", { role: "status" }, isBusy && tr("Reading the list…")),
  ];
}

/** @param {ListLoader} loader */
function sourceStep(loader) {
  /** @param {Event} event */
  function onchange(event) {
    const input = inputOf(event);
    const file = input.files?.[0];
    if (file) void loader.takeFile(file).then(() => Object.assign(input, { value: "" }));
  }
  const picker = h("input", {
    type: "file",
    "aria-label": tr("Choose the school's file"),
    onchange,
  });
  const kinds = tr("A spreadsheet or a CSV file. You can also drop it here.");
  return [
    h(
      "div.drop-zone",
      null,
      picker,
      h("b", null, tr("Choose the school's file")),
      h("small", null, kinds),
    ),
    progress(loader),
    loader.names.view(),
    button(tr("Read the names"), () => loader.takeNames(), "primary small", {
      disabled: !loader.names.value.trim(),
    }),
    h("p.muted", null, tr("Nothing is saved until you have checked the list.")),
  ];
}

/**
 * @param {ListLoader} loader
 * @param {string[]} sheets
 */
function sheetStep(loader, sheets) {
  return [
    h("h3", null, tr("Which sheet has the class?")),
    sheets.map((it) => button(isolated(it), () => loader.chooseSheet(it), "small")),
    progress(loader),
    button(tr("Back"), () => loader.back(), "small quiet"),
  ];
}

/** @param {ListLoader} loader */
function columnStep(loader) {
  /** @type {{of?: Column[], first?: Column, last: Column | null}} */
  let chosen = { last: null };
  return (/** @type {Column[]} */ columns) => {
    if (chosen.of !== columns) chosen = { of: columns, last: null };
    const { first, last } = chosen;
    const question = tr("Which column has the pupils' names?");
    const options = columns.map((value) => ({
      value,
      label: columnName(value),
      help: commaList(value.samples.map(isolated)),
    }));
    const chooseFirst = (/** @type {Column | undefined} */ column) => {
      chosen = { of: columns, first: column, last: last === column ? null : last };
    };
    const chooseLast = (/** @type {Column | null} */ column) => {
      chosen.last = column;
    };
    const others = [null, ...columns.filter((it) => it !== first)];
    const nameOf = (/** @type {Column | null} */ it) => (it ? columnName(it) : tr("None"));
    const letters = [first, last].flatMap((it) => it?.letter ?? []);
    return [
      h("h3", null, question),
      radioList(question, options, first, chooseFirst),
      choice(tr("Surnames"), others, nameOf, last, chooseLast, {
        help: tr("If they have a column of their own"),
      }),
      progress(loader),
      h(
        "div.row",
        null,
        button(tr("Back"), () => loader.back(), "small"),
        button(tr("Read the names"), () => loader.chooseColumns(letters), "primary small", {
          disabled: !first,
        }),
      ),
    ];
  };
}
