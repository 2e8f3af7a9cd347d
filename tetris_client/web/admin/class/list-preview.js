// What the server understood of a class list, for the teacher to check before it is saved.

import { button, h, isolated, redraw } from "../../shared/dom.js";
import { tr, trPlural } from "../../shared/translation.js";
import { choice, section } from "../../shared/ui/controls.js";
import { toast } from "../../shared/ui/messages.js";
import { dotted, listed } from "../../shared/words.js";
import { errorMessage } from "../api.js";
import { rowList, withCount } from "../rows.js";

/** @typedef {import("./list-loader.js").ListLoader} ListLoader */
/** @typedef {import("../answers.js").LoadedList} LoadedList */

/** @type {Record<import("../answers.js").SkipReason, string>} */
const REASONS = {
  title: tr("a title"),
  heading: tr("a heading"),
  note: tr("a note or a total"),
  no_name: tr("no name in this row"),
  adult: tr("an adult"),
  repeated: tr("the same pupil again"),
  asked: tr("left out"),
};
/** @type {Record<import("../answers.js").LoadedPupil["status"], string>} */
const STATUSES = {
  new: "",
  listed: tr("on the list already, and keeps their card"),
  player: tr("has played here under this name, and keeps those results"),
};

/** @param {import("../answers.js").Column} column */
export function columnName({ letter, heading }) {
  return heading
    ? tr("Column {letter}: {heading}", { letter, heading: isolated(heading) })
    : tr("Column {letter}", { letter });
}

/** @param {ListLoader} loader */
export function previewStep(loader) {
  let isSaving = false;

  /** @param {LoadedList} list */
  async function save({ players }) {
    if (loader.isBusy || isSaving) return;
    if (!players.some((it) => it.class)) {
      loader.className.problem = tr("Give the class a name, such as 5B.");
      return loader.className.focus();
    }
    isSaving = true;
    try {
      const count = await loader.save();
      toast(trPlural("{count} pupil is saved.", "{count} pupils are saved.", count));
    } catch (error) {
      loader.problem = errorMessage(error);
    }
    isSaving = false;
    redraw();
  }

  return (/** @type {LoadedList} */ list) => {
    const { players, missing, understood } = list;
    const count = players.filter((it) => !loader.leftOut.has(it.row)).length;
    const classes = [...new Set(players.map((it) => it.class))].filter(Boolean);
    const rows = players.map((it) => pupilRow(loader, it, classes.length > 1));
    const found = trPlural("{count} pupil was found", "{count} pupils were found", players.length);
    const verb = loader.isBusy
      ? tr("Reading the list…")
      : trPlural("Save {count} pupil", "Save {count} pupils", count);
    const staying = tr("These are not in this list, but stay in the class: {names}.", {
      names: listed(missing.map((it) => isolated(it.listed_name))),
    });
    return [
      h("h3", null, found),
      loader.className.view({ placeholder: loader.className.value ? "" : listed(classes) }),
      reading(loader, understood),
      passedOver(understood),
      missing.length > 0 && h("p.muted", null, staying),
      rowList(tr("Pupils found"), rows, "", true),
      h(
        "div.saving",
        null,
        h("p.problem", { role: "alert" }, loader.problem),
        h(
          "div.row",
          null,
          button(tr("Back"), () => loader.back(), "small"),
          button(verb, () => void save(list), "primary small", {
            disabled: loader.isBusy || isSaving || !count,
          }),
        ),
      ),
    ];
  };
}

/**
 * Where the names came from, and the ways to change that.
 * @param {ListLoader} loader
 * @param {LoadedList["understood"]} understood
 */
function reading(loader, { sheet, sheets, columns, name_columns }) {
  const used = name_columns.flatMap((letter) => columns.filter((it) => it.letter === letter));
  const chooseAgain = () => {
    loader.step = { at: "column", columns };
  };
  const source = h(
    "div",
    null,
    tr("The names are from"),
    h("small", null, dotted(...used.map(columnName))),
  );
  return [
    sheets.length > 1 &&
      choice(
        tr("Sheet"),
        sheets,
        (it) => it,
        sheet,
        (it) => loader.chooseSheet(it),
      ),
    columns.length > 1 &&
      h("div.setting", null, source, button(tr("Change"), chooseAgain, "small")),
  ];
}

/** @param {LoadedList["understood"]} understood */
function passedOver({ skipped, skipped_count }) {
  const lines = skipped.map(({ row, text, reason }) =>
    h(
      "li",
      null,
      dotted(tr("Row {number}", { number: row }), text && isolated(text), REASONS[reason]),
    ),
  );
  const title = withCount(tr("Rows that were passed over"), skipped_count);
  return (
    skipped_count > 0 && section(title, h("ul.log", { tabIndex: 0, "aria-label": title }, lines))
  );
}

/**
 * @param {ListLoader} loader
 * @param {import("../answers.js").LoadedPupil} pupil
 * @param {boolean} showsClass
 * @returns {import("../rows.js").Row}
 */
function pupilRow({ leftOut }, pupil, showsClass) {
  const { row, name, listed_name, was, was_in } = pupil;
  const isOut = leftOut.has(row);
  const note = dotted(
    showsClass && isolated(pupil.class),
    STATUSES[pupil.status],
    was && tr("was {name}", { name: isolated(was) }),
    was_in && tr("moves from {class}", { class: isolated(was_in) }),
    pupil.namesake && tr("shares a name"),
    name !== listed_name && tr("shown as {name}", { name: isolated(name) }),
  );
  return {
    key: String(row),
    title: listed_name,
    note,
    faded: isOut,
    actions: [
      isOut
        ? { label: tr("Put back"), act: () => leftOut.delete(row) }
        : { label: tr("Leave out"), act: () => leftOut.add(row) },
    ],
  };
}
