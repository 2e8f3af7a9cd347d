// Every tournament.

import { button, h } from "../../shared/dom.js";
import { tr, trContext, trPlural } from "../../shared/translation.js";
import { section } from "../../shared/ui/controls.js";
import { dotted } from "../../shared/words.js";
import { FORMAT_NAMES } from "../generated/words.js";
import { pageLink, rowList } from "../rows.js";
import { askForTournament } from "./creation.js";

const STATES = {
  open: tr("Not started"),
  running: tr("Running"),
  finished: trContext("of a tournament", "Finished"),
};

/** @param {Omit<import("../answers.js").TournamentRow, "name">} tournament */
export function describeTournament({ state, held, format, entrants }) {
  const stage = held && state === "running" ? trContext("of a tournament", "Held") : STATES[state];
  return dotted(
    stage,
    FORMAT_NAMES[format],
    trPlural("{count} entrant", "{count} entrants", entrants),
  );
}

/**
 * @param {import("../organiser.js").Organiser} organiser
 * @returns {import("../organiser.js").Page}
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
