// A tournament's qualifier, and the stages that follow it.

import { h, isolated } from "../../shared/dom.js";
import { say, tr, trContext } from "../../shared/translation.js";
import { section } from "../../shared/ui/controls.js";
import { ordinal } from "../../shared/words.js";
import { PLACE_NOTES } from "../generated/words.js";
import { buttonBar, pageLink, rowList } from "../rows.js";
import { askForTournament, usualTop } from "./creation.js";
import { entry, someNames } from "./entering.js";

/** @typedef {import("../organiser.js").Organiser} Organiser */
/** @typedef {import("./report.js").Report} Report */
/** @typedef {import("./report.js").Verdict} Verdict */

/** @type {Record<Exclude<Verdict, "through">, string>} */
const VERDICTS = {
  below: tr("placed too low"),
  lost_tie: tr("lost the tie for the last place"),
  absent: PLACE_NOTES.absent,
  withdrawn: tr("withdrew from the qualifier"),
  declined: tr("taken out of this stage"),
  banned: tr("banned"),
  forgotten: tr("forgotten"),
  merged: tr("a second entry"),
};
/** @type {Verdict[]} */
const CANNOT_ENTER = ["banned", "forgotten", "merged"];

/**
 * Who did not go through from the qualifier, and why.
 * @param {Organiser} organiser
 * @param {string} path
 * @param {Report} report
 */
export function cutCard(organiser, path, { cut, entrants }) {
  if (cut?.state !== "ready") return null;
  const entered = new Set(entrants.map(({ name }) => name));
  const rows = cut.rows.flatMap(({ name, place, verdict }) =>
    verdict === "through" || entered.has(name)
      ? []
      : {
          title: name,
          isPerson: true,
          badge: organiser.badgeOf(name),
          place: verdict === "absent" ? "–" : ordinal(place),
          note: VERDICTS[verdict],
          actions: [!CANNOT_ENTER.includes(verdict) && entry(organiser, path, name)],
        },
  );
  const tie =
    cut.tie &&
    // Translators: {how} is a sentence, such as "The tie was settled by rounds won and lost."
    tr("{names} tied for the last place. {how}", {
      names: someNames(cut.tie.names),
      how: say(cut.tie.phrase),
    });
  return section(
    tr("Not through"),
    tie && h("p", null, tie),
    rowList(tr("Not through"), rows, tr("Everyone went through.")),
  );
}

/**
 * @param {Organiser} organiser
 * @param {Report} report
 */
export function stagesCard(organiser, report) {
  const { qualifier, cut, next_stages, state } = report;
  const hasStarted = state !== "open";
  if (!hasStarted && !qualifier && !next_stages.length) return null;
  /** @type {(title: string, note: string) => import("../rows.js").Row} */
  const link = (title, note) => ({
    title,
    note,
    actions: [{ label: trContext("a verb", "Open"), href: pageLink("tournaments", title) }],
  });
  const rows = [
    ...(qualifier ? [link(qualifier, tr("its qualifier"))] : []),
    ...next_stages.map(({ name, top }) => link(name, tr("takes its top {top}", { top }))),
  ];
  const next = {
    label: tr("Next stage: its top {top}", { top: usualTop(report) }),
    act: () => askForTournament(organiser, report),
  };
  return section(
    tr("Stages"),
    hasStarted && cut?.note && h("p.warning", null, say(cut.note)),
    rows.length > 0 && rowList(tr("Stages"), rows),
    hasStarted && buttonBar([next]),
  );
}

/**
 * By name, what to say of those who are through to a later stage.
 * @param {Report} report
 */
export function throughNotes({ next_stages }) {
  return new Map(
    next_stages.flatMap(({ name, through }) =>
      through.map((player) => [player, tr("through to {stage}", { stage: isolated(name) })]),
    ),
  );
}
