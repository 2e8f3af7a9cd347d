// Choosing a game to play alone.

import { named } from "../../shared/catalog.js";
import { form, segments } from "../../shared/old/controls.js";
import { button, h } from "../../shared/old/dom.js";
import { capitalised, grouped } from "../../shared/words.js";
import { isNewcomer } from "../game/tips.js";
import { titleBar } from "../page.js";
import { tournamentLine } from "../room/tournament-line.js";

/**
 * @param {import("../app.js").App} app
 * @returns {import("../app.js").Screen}
 */
export function soloScreen(app) {
  const { catalog, settings } = app;
  const mode = () => named(catalog.modes, settings.values.mode);
  /** @param {string} group */
  const modesOf = (group) => catalog.modes.filter((each) => each.group === group);
  const groupNames = [...new Set(catalog.modes.map(({ group }) => group))];

  const rules = segments(
    "Rules",
    catalog.rule_sets,
    ({ name }) => capitalised(name),
    ({ name }) => settings.change({ rules: name }),
  );
  const groups = segments("Mode", groupNames, String, (group) => {
    // The usual length is the one whose name has no number.
    settings.change({ mode: named(modesOf(group), group.toLowerCase()).name });
  });
  const lengths = groupNames.map((group) =>
    segments(
      "Rows",
      modesOf(group),
      ({ length }) => grouped(length ?? 0),
      ({ name }) => settings.change({ mode: name }),
    ),
  );
  const play = () => app.enter({ type: "solo", rules: app.ruleSet.name, mode: mode().name });
  const choices = form(
    play,
    rules.element,
    groups.element,
    ...lengths.map(({ element }) => element),
    h("div.actions.stack", null, h("button.primary", null, "Play")),
  );
  choices.classList.add("spacious");
  const line = tournamentLine(app);

  return {
    element: h(
      "div.page.medium",
      null,
      titleBar(
        app,
        "Play alone",
        button("Help", () => app.openHelp(), "small"),
      ),
      line.element,
      isNewcomer() && h("p.accent", null, "New to Tetris? Modern and Endless are a good start."),
      choices,
    ),
    onEnter: play,
    update() {
      line.update();
      rules.set(app.ruleSet, app.ruleSet.summary);
      groups.set(mode().group, mode().summary);
      for (const [n, row] of lengths.entries()) {
        row.element.hidden = groupNames[n] !== mode().group || !mode().length;
        row.set(mode());
      }
    },
  };
}
