/** The two things that the projector cannot find out for itself. */

import { h } from "../shared/dom.js";
import { tr } from "../shared/translation.js";

/**
 * @param {string} title
 * @param {string} label
 * @param {"text" | "password"} type
 * @param {(text: string) => void} onAnswer
 */
function prompt(title, label, type, onAnswer, problem = "") {
  const input = h("input", {
    type,
    name: "answer",
    required: true,
    maxLength: 200,
    autocomplete: "off",
    created: (element) => element.focus(),
  });
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    onAnswer(/** @type {HTMLFormElement} */ (event.target).answer.value);
  };
  return h(
    "form.prompt",
    { onsubmit },
    h("h1", { dir: "auto" }, title),
    h("label", null, label, input),
    h("button.primary", null, tr("Watch")),
    h("p.danger", { role: "alert" }, problem),
  );
}

/** @param {import("./spectator.js").Spectator} spectator */
export function passwordPrompt(spectator) {
  const problem = spectator.passwordFault === "wrong" ? tr("That is not the password.") : "";
  const answer = (/** @type {string} */ password) => spectator.usePassword(password);
  return prompt(spectator.title, tr("Its password"), "password", answer, problem);
}

export function namePrompt() {
  return prompt(tr("Projector"), tr("The name of a room or a tournament"), "text", (name) =>
    location.assign(`/watch/${encodeURIComponent(name.trim())}`),
  );
}
