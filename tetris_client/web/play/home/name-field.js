// Asking for a player's name.

import { tr } from "../../shared/translation.js";
import { TextField } from "../../shared/ui/controls.js";
import { promptDialog } from "../../shared/ui/prompts.js";
import { NAME_TOO_LONG } from "../generated/words.js";

/** @typedef {import("../app.js").App} App */

export class NameField extends TextField {
  #limit;

  /** @param {App} app */
  constructor({ name, catalog }) {
    super(tr("Your name"), { value: name, autocapitalize: "words", enterKeyHint: "go" });
    this.#limit = catalog.limits.name;
  }

  /** What was typed, tidied. If that will not do, the field says why and the result is empty. */
  read() {
    const name = this.value.normalize().replace(/\s+/g, " ").trim();
    const [{ length }, limit] = [[...name], this.#limit];
    this.problem = name ? "" : tr("Type your name first.");
    if (length > limit) {
      this.problem = NAME_TOO_LONG({ limit, length });
    }
    if (this.problem) this.focus();
    return this.problem ? "" : name;
  }
}

/** @param {App} app */
export function renameDialog(app) {
  const field = new NameField(app);
  return promptDialog(tr("Change your name"), field, tr("Change"), () => {
    const name = field.read();
    if (name) app.rename(name);
    return field.problem;
  });
}
