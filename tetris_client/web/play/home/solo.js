// Choosing a game to play alone.

import { named } from "../../shared/catalog.js";
import { button, h, withClass } from "../../shared/dom.js";
import { grouped, tr } from "../../shared/translation.js";
import { form, segments } from "../../shared/ui/controls.js";
import { isNewcomer } from "../game/tips.js";
import { tournamentLine } from "../on-demand.js";
import { rulesChoice, titleBar } from "../page.js";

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
  const usualModes = modes.filter(({ name, family }) => name === family);

  function view() {
    const mode = chosen();
    const lengths = modes.filter(({ family }) => family === mode.family);
    const choices = form(
      play,
      rulesChoice(app),
      segments(tr("Mode"), usualModes, ({ group }) => group, named(modes, mode.family), choose, {
        help: mode.summary,
      }),
      mode.length !== null &&
        segments(tr("Rows"), lengths, ({ length }) => grouped(length ?? 0), mode, choose),
      h("div.actions.stack", null, h("button.primary", null, tr("Play"))),
    );
    const help = button(tr("Help"), () => app.openHelp(), "small");
    return h(
      "div.page.medium",
      null,
      titleBar(app, tr("Play alone"), help),
      tournamentLine(app),
      isNewcomer() &&
        h("p.accent", null, tr("New to Tetris? Modern and Endless are a good start.")),
      withClass("spacious", choices),
    );
  }
  return { view, onEnter: play };
}
