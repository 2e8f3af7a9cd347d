// The screen for one who is not let in yet: "Is that you?", and the wait for the organiser.

import { button, h } from "../../shared/dom.js";
import { tr } from "../../shared/translation.js";
import { form, TextField } from "../../shared/ui/controls.js";
import { isCode } from "./codes.js";
import {
  ANOTHER_NAME,
  ASK_ORGANISER,
  IS_THAT_YOU,
  ITS_ME,
  NOT_A_CODE,
  SHOW_YOUR_NUMBER,
  WAITING_FOR_ORGANISER,
  WHERE_CODES_ARE,
  YOUR_CODE,
} from "./generated/words.js";

/** @typedef {import("./identification.js").Step} Step */

/**
 * @param {import("../app.js").App} app
 * @returns {import("../app.js").Screen}
 */
export function claimScreen(app) {
  const { identification } = app;
  const field = new TextField(YOUR_CODE, {
    autocapitalize: "characters",
    enterKeyHint: "go",
    maxLength: app.catalog.limits.name,
  });
  field.onInput = () => {
    field.problem = "";
  };
  /** @type {Step | null} */
  let shown = null;

  function giveCode() {
    if (isCode(field.value)) identification.give(field.value.trim());
    else field.problem = NOT_A_CODE;
  }

  /** @param {string} why */
  const question = (why) => [
    h("h1", null, IS_THAT_YOU),
    h("p.why", { role: "status" }, why),
    h("p.muted", null, WHERE_CODES_ARE),
    form(giveCode, field.view(), h("button.primary", null, ITS_ME)),
    button(ASK_ORGANISER, () => identification.askOrganiser()),
    button(ANOTHER_NAME, () => identification.visit()),
  ];

  /** @type {(why: string, number: string, isClaim: boolean) => import("../../shared/dom.js").Child} */
  const wait = (why, number, isClaim) => [
    h("h1", null, WAITING_FOR_ORGANISER),
    h("p.why", { role: "status" }, why),
    h("b.number", { "aria-hidden": "true" }, number),
    h("p.muted", null, SHOW_YOUR_NUMBER),
    isClaim && h("p.muted", null, tr("Or, if you have your code, type it here.")),
    isClaim && form(giveCode, field.view(), h("button", null, ITS_ME)),
    button(isClaim ? tr("That is not me") : tr("Stop waiting"), () => identification.visit()),
  ];

  return {
    update() {
      const { step } = identification;
      if (step !== shown && step.name === "owned") field.problem = step.problem;
      shown = step;
    },
    view() {
      const { step } = identification;
      if (step.name !== "owned" && step.name !== "waiting") return null;
      const isClaim = step.who.if_owned === "ask";
      const parts =
        step.name === "owned" ? question(step.why) : wait(step.why, step.number, isClaim);
      return h("div.page.narrow.notice.claim", { key: step.name }, parts);
    },
  };
}
