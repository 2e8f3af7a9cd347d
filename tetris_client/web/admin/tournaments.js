// Every tournament, and making one.

import { button, h } from "../shared/dom.js";
import { tr, trContext, trPlural } from "../shared/translation.js";
import { section } from "../shared/ui/controls.js";
import { dotted } from "../shared/words.js";
import { choiceField, nameField, rulesField } from "./forms.js";
import { FORMAT_NAMES } from "./generated/words.js";
import { pageLink, rowList } from "./rows.js";

/** @typedef {import("./organiser.js").Organiser} Organiser */
/** @typedef {import("./answers.js").Format} Format */

export const FORMATS = /** @type {Format[]} */ (Object.keys(FORMAT_NAMES));
export const NO_SHOW_TIMES = [15, 30, 60, 120, 180, 300, 600, 1800, 3600];
export const NO_SHOW_HELP = tr("How long a set waits for a missing player");

const STAGES = {
  open: tr("Open for entries"),
  running: tr("Running"),
  finished: trContext("of a tournament", "Finished"),
};

/** @param {number} seconds */
export function timeText(seconds) {
  return seconds % 60
    ? trPlural("{count} second", "{count} seconds", seconds)
    : trPlural("{count} minute", "{count} minutes", seconds / 60);
}

/** @param {Omit<import("./answers.js").TournamentRow, "name">} tournament */
export function describeTournament({ state, held, format, entrants }) {
  const stage = held && state === "running" ? trContext("of a tournament", "Held") : STAGES[state];
  return dotted(
    stage,
    FORMAT_NAMES[format],
    trPlural("{count} entrant", "{count} entrants", entrants),
  );
}

/**
 * @param {Organiser} organiser
 * @returns {import("./organiser.js").Page}
 */
export function tournamentsPage(organiser) {
  function view() {
    const create = button(tr("New tournament"), () => askForTournament(organiser), "primary small");
    const rows = organiser.overview.tournaments.map((tournament) => ({
      title: tournament.name,
      note: describeTournament(tournament),
      actions: [
        { label: trContext("a verb", "Open"), href: pageLink("tournaments", tournament.name) },
      ],
    }));
    const list = rowList(tr("Tournaments"), rows, tr("There are none yet."), true);
    return section(tr("Tournaments"), h("div.buttons", null, create), list);
  }
  return { view };
}

/** @param {Organiser} organiser */
function askForTournament(organiser) {
  const name = nameField(organiser.catalog);
  const format = choiceField(tr("Format"), FORMATS, (it) => FORMAT_NAMES[it], "knockout");
  const rules = rulesField(organiser.catalog);
  const firstTo = choiceField(
    tr("First to"),
    [1, 2, 3, 4, 5, 7],
    String,
    2,
    tr("The wins that take a set"),
  );
  const noShow = choiceField(tr("No-show time"), NO_SHOW_TIMES, timeText, 120, NO_SHOW_HELP);
  async function create() {
    const made = await organiser.send("POST", "tournaments", {
      name: name.value,
      format: format.value,
      rules: rules.value,
      first_to: firstTo.value,
      no_show_seconds: noShow.value,
    });
    location.hash = pageLink("tournaments", made.name);
  }
  const fields = () => [name, format, rules, firstTo, noShow].map((field) => field.view());
  organiser.ask(tr("New tournament"), tr("Create"), create, fields);
}
