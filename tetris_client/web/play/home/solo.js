// Choosing a game to play alone.

import { named } from "../../shared/catalog.js";
import { button, h, withClass } from "../../shared/dom.js";
import { grouped, tr } from "../../shared/translation.js";
import { form, segments } from "../../shared/ui/controls.js";
import { tournamentLine } from "../on-demand.js";
import { titleBar } from "../page.js";
import { needsLesson, startLesson } from "./choices.js";
import { modeChoice, moreChoices, rulesChoice } from "./game-choice.js";

/** @typedef {import("../../shared/catalog.js").ModeEntry} ModeEntry */

/**
 * @param {import("../app.js").App} app
 * @returns {import("../app.js").Screen}
 */
export function soloScreen(app) {
  const { modes } = app.catalog;
  const chosen = () => named(modes, app.settings.values.mode);
  const choose = (/** @type {ModeEntry} */ { name }) => app.settings.change({ mode: name });
  const play = () => app.enter({ type: "solo", rules: app.ruleSet.name, mode: chosen().name });
  let showsAll = false;

  function view() {
    const mode = chosen();
    const lengths = modes.filter(({ family }) => family === mode.family);
    const choices = form(
      play,
      modeChoice(app, mode, showsAll),
      lengths.length > 1 &&
        segments(tr("Rows"), lengths, ({ length }) => grouped(length ?? 0), mode, choose),
      rulesChoice(app, showsAll),
      h(
        "div.row",
        null,
        moreChoices(showsAll, (isOpen) => (showsAll = isOpen)),
        needsLesson(app) && button(tr("New? Learn first"), () => startLesson(app), "small gold"),
      ),
      h("div.actions.stack", null, h("button.primary", null, tr("Play"))),
    );
    const help = button(tr("Help"), () => app.openHelp(), "small");
    return h(
      "div.page.medium",
      null,
      titleBar(app, tr("Play alone"), help),
      tournamentLine(app),
      withClass("game-choice", choices),
    );
  }
  return { view, onEnter: play };
}
