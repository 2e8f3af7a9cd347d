// One tournament: its terms, then its entrants, or its sets and standings once it has started.

import { h, isolated } from "../shared/dom.js";
import { tr, trContext } from "../shared/translation.js";
import { choice, section, toggle } from "../shared/ui/controls.js";
import { dotted } from "../shared/words.js";
import { segment } from "./api.js";
import { detailPage } from "./detail-page.js";
import { FORMAT_NAMES } from "./generated/words.js";
import { sharingActions } from "./join-code.js";
import { downloadResults } from "./results.js";
import { seedingCard } from "./seeding.js";
import { setCards } from "./sets.js";
import { describeSettings, NOT_FOR_PAIRS, openSettings } from "./settings.js";
import { standingsCard } from "./standings.js";
import {
  describeTournament,
  FORMATS,
  NO_SHOW_HELP,
  NO_SHOW_TIMES,
  timeText,
} from "./tournaments.js";

/** @typedef {import("./organiser.js").Organiser} Organiser */
/** @typedef {import("./answers.js").TournamentReport} TournamentReport */

/**
 * @param {Organiser} organiser
 * @param {string} path
 * @param {TournamentReport} report
 */
function termsCard(organiser, path, report) {
  /** @param {Partial<TournamentReport>} body */
  const change = (body) => organiser.change(path, body, report, body);
  return section(
    tr("Terms"),
    toggle(trContext("holding a tournament", "Hold"), report.held, (held) => change({ held }), {
      help: tr("No new set begins, and nobody forfeits"),
    }),
    choice(
      tr("No-show time"),
      NO_SHOW_TIMES,
      timeText,
      report.no_show_seconds,
      (no_show_seconds) => change({ no_show_seconds }),
      { help: NO_SHOW_HELP },
    ),
    report.state === "open" &&
      choice(
        tr("Format"),
        FORMATS,
        (it) => FORMAT_NAMES[it],
        report.format,
        (format) => change({ format }),
      ),
  );
}

/**
 * @param {Organiser} organiser
 * @param {string} name
 * @returns {import("./organiser.js").Page}
 */
export function tournamentPage(organiser, name) {
  const path = `tournaments/${segment(name)}`;
  const seeding = seedingCard(organiser, path);
  const sets = setCards(organiser, path);

  function changeSettings() {
    const current = () => page.details && { settings: page.details.settings, playing: false };
    openSettings(organiser, path, current, NOT_FOR_PAIRS);
  }

  function offerDeletion() {
    organiser.confirm(
      tr("Delete {name}?", { name: isolated(name) }),
      tr(
        "Its sets stop, and its bracket and standings are gone for good. Its matches stay in the results.",
      ),
      tr("Delete"),
      () => organiser.act("DELETE", path),
    );
  }

  /** @param {TournamentReport} report */
  function describe(report) {
    const isOpen = report.state === "open";
    const stage = describeTournament({ ...report, entrants: report.entrants.length });
    const actions = [
      ...sharingActions(organiser, name, report.settings),
      { label: tr("Settings"), act: changeSettings },
      !isOpen && {
        label: tr("Download CSV"),
        act: () => downloadResults("results", { tournament: name }),
      },
      { label: tr("Delete"), look: "danger", act: offerDeletion },
    ];
    const terms = report.state !== "finished" && termsCard(organiser, path, report);
    const body = h(
      "div.panels",
      null,
      h("div.stack", null, terms, !isOpen && sets.view(report)),
      h(
        "div.stack",
        null,
        isOpen && seeding(report),
        !isOpen && standingsCard(organiser, path, report),
      ),
    );
    return { about: dotted(stage, describeSettings(report.settings)), actions, body };
  }

  /** @type {ReturnType<typeof detailPage<TournamentReport>>} */
  const page = detailPage(name, () => `${path}?${sets.query()}`, describe);
  return page;
}
