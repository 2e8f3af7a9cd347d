// Taking handling and keys from a TETR.IO settings file, which the server reads.

import { abortAfter } from "../../shared/deadline.js";
import { button, create, h } from "../../shared/dom.js";
import { MAX_TTC_BYTES } from "../../shared/generated/constants.js";
import { keyLabel } from "../../shared/key-names.js";
import { say, tr } from "../../shared/translation.js";
import { section } from "../../shared/ui/controls.js";
import { messageDialog } from "../../shared/ui/prompts.js";
import { dotted } from "../../shared/words.js";
import {
  ACTION_LABELS,
  HANDLING_LABELS,
  IMPORT_TTC,
  TTC_KEYS_ARE_FOR,
  TTC_LEFT_OUT,
  TTC_TAKEN,
  TTC_UNREADABLE,
} from "./generated/words.js";
import { softDropText, timeText } from "./handling-text.js";

/** @typedef {import("../app.js").App} App */
/** @typedef {import("../../shared/translation.js").Phrase} Phrase */
/** @typedef {{handling: Record<string, number>, keys: Record<string, string[]>, left_out: Phrase[]}} Imported */

const STYLE = "modern";
const TIMEOUT_MS = 10_000;

/** @param {App} app */
export function ttcButton(app) {
  // It has no `accept`, since iOS greys out every file whose ending it does not know.
  const input = /** @type {HTMLInputElement} */ (create("input", { type: "file", hidden: true }));
  input.onchange = async () => {
    const file = input.files?.[0];
    const answer = file && (await convert(file, app.settings.keymap(STYLE)));
    input.value = ""; // Or the same file could not be chosen again.
    if (typeof answer === "string") app.dialogs.open(messageDialog(tr("Nothing changed"), answer));
    else if (answer) {
      app.settings.change(answer.handling);
      app.settings.bind(STYLE, answer.keys);
      app.dialogs.open({ title: IMPORT_TTC, wide: true, view: () => report(answer) });
    }
  };
  return [button(IMPORT_TTC, () => input.click(), "small"), input];
}

/**
 * @param {File} file
 * @param {import("../../shared/keymaps.js").Keymap} keymap
 * @returns {Promise<Imported | string>} Or else what is wrong.
 */
async function convert(file, keymap) {
  const start = file.slice(0, MAX_TTC_BYTES + 1);
  const body = await start.arrayBuffer().catch(() => null);
  if (!body) return TTC_UNREADABLE;
  const query = new URLSearchParams(
    Object.entries(keymap).flatMap(([action, keys]) => ["", ...keys].map((key) => [action, key])),
  );
  try {
    const options = { method: "POST", body, signal: abortAfter(TIMEOUT_MS) };
    const response = await fetch(`/ttc?${query}`, options);
    const answer = await response.json();
    return response.ok ? answer : say(answer.phrase);
  } catch {
    return tr("The server is not answering.");
  }
}

/** @param {Imported} imported */
function report({ handling, keys, left_out }) {
  /** @type {(label: string, value: string) => import("../../shared/dom.js").Child} */
  const row = (label, value) =>
    h("tr", null, h("th", { scope: "row" }, label), h("td", null, value));
  const times = Object.entries(handling).map(([name, value]) =>
    row(HANDLING_LABELS[name], (name === "soft_drop" ? softDropText : timeText)(value)),
  );
  const bound = Object.entries(keys).map(([action, names]) =>
    row(ACTION_LABELS[action], dotted(...names.map(keyLabel)) || tr("no key")),
  );
  return h(
    "div.columns.imported",
    null,
    section(
      TTC_TAKEN,
      [times, bound].map((rows) => rows.length > 0 && h("table", null, h("tbody", null, rows))),
      bound.length > 0 && h("small", null, TTC_KEYS_ARE_FOR),
    ),
    section(
      TTC_LEFT_OUT,
      left_out.map((why) => h("p", null, say(why))),
    ),
  );
}
