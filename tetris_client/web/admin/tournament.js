// One tournament: its terms, then its entrants, or its sets and standings once it has started.

import { choice, section, toggle } from "../shared/old/controls.js";
import { h, isolated } from "../shared/old/dom.js";
import { dotted, FORMAT_NAMES } from "../shared/words.js";
import { segment } from "./api.js";
import { detailPage } from "./detail-page.js";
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

/** @typedef {import("./answers.js").TournamentReport} TournamentReport */

/**
 * @param {import("./organiser.js").Organiser} organiser
 * @param {string} name
 * @returns {import("./organiser.js").View}
 */
export function tournamentView(organiser, name) {
  const path = `tournaments/${segment(name)}`;
  const change = (/** @type {object} */ body) => organiser.act("PATCH", path, body);
  const format = choice(
    "Format",
    FORMATS,
    (it) => FORMAT_NAMES[it],
    (format) => change({ format }),
  );
  const setNoShow = (/** @type {number} */ no_show_seconds) => change({ no_show_seconds });
  const noShow = choice("No-show time", NO_SHOW_TIMES, timeText, setNoShow, NO_SHOW_HELP);
  const hold = toggle("Hold", (held) => change({ held }), "No new set begins, and nobody forfeits");
  const terms = section("Terms", hold.element, noShow.element, format.element);
  const seeding = seedingCard(organiser, path);
  const standings = standingsCard(organiser, path);
  const sets = setCards(organiser, path);
  const body = h(
    "div.panels",
    null,
    h("div.stack", null, terms, sets.playing, sets.decided),
    h("div.stack", null, seeding.element, standings.element),
  );

  function changeSettings() {
    const current = () => page.details && { settings: page.details.settings, playing: false };
    openSettings(organiser, path, current, NOT_FOR_PAIRS);
  }

  function offerDeletion() {
    const text =
      "Its sets stop, and its bracket and standings are gone for good. Its matches stay in the results.";
    organiser.confirm(`Delete ${isolated(name)}?`, text, "Delete", () =>
      organiser.act("DELETE", path),
    );
  }

  /** @param {TournamentReport} report */
  function show(report) {
    const isOpen = report.state === "open";
    format.set(report.format);
    format.element.hidden = !isOpen;
    noShow.set(report.no_show_seconds);
    hold.set(report.held);
    terms.hidden = report.state === "finished";
    for (const card of [seeding, standings, sets]) card.show(report);
    const stage = describeTournament({ ...report, entrants: report.entrants.length });
    const actions = [
      ...sharingActions(organiser, name),
      { label: "Settings", act: changeSettings },
      !isOpen && {
        label: "Download CSV",
        act: () => downloadResults("results", { tournament: name }),
      },
      { label: "Delete", look: "danger", act: offerDeletion },
    ];
    return { about: dotted(stage, describeSettings(report.settings)), actions };
  }

  /** @type {ReturnType<typeof detailPage<TournamentReport>>} */
  const page = detailPage(name, () => `${path}?${sets.query()}`, show, body);
  return page;
}
