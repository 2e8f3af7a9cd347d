// Every tournament, and making one.

import { section } from "../shared/old/controls.js";
import { button, h } from "../shared/old/dom.js";
import { counted, dotted, FORMAT_NAMES } from "../shared/words.js";
import { choiceField, nameField } from "./fields.js";
import { rulesField } from "./rooms.js";
import { rowList, viewLink } from "./rows.js";

/** @typedef {import("./organiser.js").Organiser} Organiser */
/** @typedef {import("./answers.js").Format} Format */

export const FORMATS = /** @type {Format[]} */ (Object.keys(FORMAT_NAMES));
export const NO_SHOW_TIMES = [15, 30, 60, 120, 180, 300, 600, 1800, 3600];
export const NO_SHOW_HELP = "How long a set waits for a missing player";

const STAGES = { open: "Open for entries", running: "Running", finished: "Finished" };

/** @param {number} seconds */
export function timeText(seconds) {
  return seconds % 60 ? counted(seconds, "second") : counted(seconds / 60, "minute");
}

/** @param {Omit<import("./answers.js").TournamentRow, "name">} tournament */
export function describeTournament({ state, held, format, entrants }) {
  const stage = held && state === "running" ? "Held" : STAGES[state];
  return dotted(stage, FORMAT_NAMES[format], counted(entrants, "entrant"));
}

/**
 * @param {Organiser} organiser
 * @returns {import("./organiser.js").View}
 */
export function tournamentsView(organiser) {
  const list = rowList("Tournaments", "There are none yet.", true);
  const create = button("New tournament", () => askForTournament(organiser), "primary small");
  return {
    element: section("Tournaments", h("div.buttons", null, create), list.element),
    update: () =>
      list.show(
        organiser.overview.tournaments.map((tournament) => ({
          title: tournament.name,
          note: describeTournament(tournament),
          actions: [{ label: "Open", href: viewLink("tournaments", tournament.name) }],
        })),
      ),
  };
}

/** @param {Organiser} organiser */
function askForTournament(organiser) {
  const name = nameField(organiser.catalog);
  const format = choiceField("Format", FORMATS, (it) => FORMAT_NAMES[it], "knockout");
  const rules = rulesField(organiser.catalog);
  const firstTo = choiceField(
    "First to",
    [1, 2, 3, 4, 5, 7],
    String,
    2,
    "The wins that take a set",
  );
  const noShow = choiceField("No-show time", NO_SHOW_TIMES, timeText, 120, NO_SHOW_HELP);
  async function create() {
    const made = await organiser.send("POST", "tournaments", {
      name: name.input.value,
      format: format.value,
      rules: rules.value,
      first_to: firstTo.value,
      no_show_seconds: noShow.value,
    });
    location.hash = viewLink("tournaments", made.name);
  }
  const fields = [name, format, rules, firstTo, noShow].map(({ element }) => element);
  organiser.ask("New tournament", "Create", create, ...fields);
}
