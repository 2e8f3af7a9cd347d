// One tournament's page: which cards it has before its start, while it runs, and afterwards.

import { h, isolated } from "../../shared/dom.js";
import { tr } from "../../shared/translation.js";
import { section } from "../../shared/ui/controls.js";
import { dotted, rulesName } from "../../shared/words.js";
import { segment } from "../api.js";
import { detailPage } from "../detail-page.js";
import { sharingActions } from "../join-code.js";
import { actAfterAsking } from "../losses.js";
import { downloadResults } from "../results.js";
import { describeSettings, NOT_FOR_PAIRS, openSettings } from "../settings.js";
import { latecomersCard } from "./entering.js";
import { isTimed } from "./estimate.js";
import { describeTournament } from "./list.js";
import { runningCard } from "./running.js";
import { seedingCards } from "./seeding.js";
import { byesCard, setCards } from "./sets.js";
import { cutCard, stagesCard } from "./stages.js";
import { standingsCard } from "./standings.js";
import { formatChoice, sourceControls, termControls } from "./terms.js";

/** @typedef {import("./report.js").Report} Report */

const NOT_FOR_ONE = [...NOT_FOR_PAIRS, "mode", "first_to", "win_by_two", "ranked", "pauses"];

/**
 * @param {import("../organiser.js").Organiser} organiser
 * @param {string} name
 * @returns {import("../organiser.js").Page}
 */
export function tournamentPage(organiser, name) {
  const path = `tournaments/${segment(name)}`;
  const current = () => page.details;
  const seeding = seedingCards(organiser, path, current);
  const latecomers = latecomersCard(organiser, path, current);
  const sets = setCards(organiser, path, current);

  /** @param {Partial<Report>} changed */
  function change(changed) {
    if (page.details) organiser.change(path, changed, page.details, changed);
  }

  /** @param {Partial<Report>} changed */
  function changeSource(changed) {
    if (changed.qualifier === undefined || !page.details?.entrants.length) return change(changed);
    const text = changed.qualifier
      ? tr("The best of {name} replace its entrants, except those whom you entered.", {
          name: isolated(changed.qualifier),
        })
      : tr("It will no longer follow its qualifier, and anyone can enter.");
    organiser.confirm(tr("Change the entrants?"), text, tr("Change them"), () => change(changed));
  }

  /** @param {Report} report */
  function changeSettings({ format }) {
    const shown = () => page.details && { settings: page.details.settings, playing: false };
    openSettings(organiser, path, shown, format === "sprint" ? NOT_FOR_ONE : NOT_FOR_PAIRS);
  }

  function offerDeletion() {
    const question = {
      title: tr("Delete {name}?", { name: isolated(name) }),
      text: tr("Its entrants and standings are gone for good. Its matches stay in the results."),
      verb: tr("Delete"),
    };
    actAfterAsking(organiser, question, "DELETE", path);
  }

  /** @param {Report} report */
  function beforeTheStart(report) {
    const later = [report.name, ...report.next_stages.map((it) => it.name)];
    const others = organiser.overview.tournaments.map((it) => it.name);
    const earlier = others.filter((it) => !later.includes(it));
    const terms = section(
      tr("Terms"),
      formatChoice(report, change),
      sourceControls(report, changeSource, earlier),
      termControls(report, change),
    );
    return [
      [seeding.startCard(report), stagesCard(organiser, report)],
      [seeding.entrantsCard(report), cutCard(organiser, path, report)],
      [terms],
    ];
  }

  /** @param {Report} report */
  function afterTheStart(report) {
    const [isRunning, hasSets] = [report.state === "running", report.format !== "sprint"];
    const standings = standingsCard(organiser, path, report);
    const stages = stagesCard(organiser, report);
    const past = [byesCard(report), hasSets && sets.decidedCard(report)];
    if (!isRunning) return [[standings], [stages, ...past]];
    const terms =
      !isTimed(report.format) && section(tr("Terms"), termControls(report, change, true));
    return [
      [
        runningCard(organiser, report, change),
        latecomers(report),
        hasSets && sets.inPlayCard(report),
      ],
      [standings],
      [stages, terms, ...past],
    ];
  }

  /** @param {Report} report */
  function describe(report) {
    const isOpen = report.state === "open";
    const stage = describeTournament({ ...report, entrants: report.entrants.length });
    const { format, settings } = report;
    const game = format === "sprint" ? rulesName(settings.rules) : describeSettings(settings);
    const actions = [
      ...sharingActions(organiser, name, settings),
      (isOpen || format !== "sprint") && {
        label: tr("Settings"),
        act: () => changeSettings(report),
      },
      !isOpen && {
        label: tr("Download CSV"),
        act: () => downloadResults("results", { tournament: name }),
      },
      { label: tr("Delete"), look: "danger", act: offerDeletion },
    ];
    const columns = isOpen ? beforeTheStart(report) : afterTheStart(report);
    const stacks = columns.map((cards) => h("div.stack", null, cards));
    return {
      about: dotted(stage, game),
      actions,
      body: h("div.panels", { key: report.state }, stacks),
    };
  }

  function query() {
    const expected = seeding.expected();
    const entrants = expected ? { entrants: String(expected) } : null;
    return new URLSearchParams({ ...sets.query(), ...entrants });
  }

  /** @type {ReturnType<typeof detailPage<Report>>} */
  const page = detailPage(name, () => `${path}?${query()}`, describe);
  return page;
}
