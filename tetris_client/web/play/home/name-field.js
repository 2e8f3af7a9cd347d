// Asking for a player's name.

import { tr } from "../../shared/translation.js";
import { TextField } from "../../shared/ui/controls.js";
import { MISTYPED_CODE, NAME_TOO_LONG } from "../generated/words.js";
import { isMistypedCode } from "../player/codes.js";

export class NameField extends TextField {
  #limit;

  /**
   * @param {import("../app.js").App} app
   * @param {string} label
   */
  constructor({ catalog }, label, value = "") {
    super(label, { value, autocapitalize: "words", enterKeyHint: "go" });
    this.#limit = catalog.limits.name;
    this.onInput = () => {
      this.problem = "";
    };
  }

  /** What was typed, tidied. If that will not do, the field says why and the result is empty. */
  read() {
    const name = this.value.normalize().replace(/\s+/g, " ").trim();
    const [{ length }, limit] = [[...name], this.#limit];
    this.problem = name ? "" : tr("Type your name first.");
    if (length > limit) this.problem = NAME_TOO_LONG({ limit, length });
    else if (isMistypedCode(name)) {
      this.problem = MISTYPED_CODE;
    }
    if (this.problem) this.focus();
    return this.problem ? "" : name;
  }
}
