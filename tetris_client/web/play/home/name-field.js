// Asking for a player's name.

import { textField } from "../../shared/old/controls.js";
import { promptDialog } from "../../shared/old/prompts.js";

/** @typedef {import("../app.js").App} App */

/** @param {App} app */
export function nameField(app) {
  const field = textField("Your name", {
    value: app.name,
    autocapitalize: "words",
    enterKeyHint: "go",
  });
  return {
    ...field,
    /** What was typed, tidied. If it will not do, the field says why and this is empty. */
    read() {
      const name = field.input.value.normalize().replace(/\s+/g, " ").trim();
      const { length } = [...name];
      const most = app.catalog.limits.name;
      const problem = !name
        ? "Type your name first."
        : length > most
          ? `A name has at most ${most} characters, not ${length}.`
          : "";
      field.showProblem(problem);
      if (problem) field.input.focus();
      return problem ? "" : name;
    },
  };
}

/** @param {App} app */
export function renameDialog(app) {
  const field = nameField(app);
  return promptDialog("Change your name", field, "Change", () => {
    const name = field.read();
    if (!name) return field.element.querySelector(".problem")?.textContent ?? "";
    app.rename(name);
  });
}
