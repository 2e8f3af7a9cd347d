/** The two things that the projector cannot find out for itself. */

import { h, setText } from "../shared/old/dom.js";

/**
 * @param {string} title
 * @param {string} label
 * @param {"text" | "password"} type
 * @param {(text: string) => void} onAnswer
 */
function prompt(title, label, type, onAnswer) {
  const input = h("input", { type, required: true, maxLength: 200, autocomplete: "off" });
  const problem = h("p.danger", { role: "alert" });
  const submit = h("button.primary", null, "Watch");
  const heading = h("h1", { dir: "auto" }, title);
  const element = h("form.prompt", null, heading, h("label", null, label, input), submit, problem);
  element.onsubmit = (event) => {
    event.preventDefault();
    onAnswer(input.value);
  };
  requestAnimationFrame(() => input.focus());
  return { element, problem };
}

/** @type {(spectator: import("./spectator.js").Spectator) => import("./main.js").View} */
export function passwordPrompt(spectator) {
  const { element, problem } = prompt(spectator.title, "Its password", "password", (password) =>
    spectator.usePassword(password),
  );
  const wrong = () => spectator.passwordFault === "wrong";
  return { element, update: () => setText(problem, wrong() ? "That is not the password." : "") };
}

export function namePrompt() {
  return prompt("Projector", "The name of a room or a tournament", "text", (name) =>
    location.assign(`/watch/${encodeURIComponent(name.trim())}`),
  ).element;
}
