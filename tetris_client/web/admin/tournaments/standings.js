// A tournament's standings: one table, a table for each group, or who is still in.

import { h, memo } from "../../shared/dom.js";
import { tr, trContext, trPlural } from "../../shared/translation.js";
import { section } from "../../shared/ui/controls.js";
import { clockText, dotted, ordinal } from "../../shared/words.js";
import { PLACE_NOTES } from "../generated/words.js";
import { openPlayer } from "../people/player-dialog.js";
import { rowList } from "../rows.js";
import { reinstatement, withdrawal } from "./entering.js";
import { isTimed } from "./estimate.js";
import { throughNotes } from "./stages.js";

/** @typedef {import("../organiser.js").Organiser} Organiser */
/** @typedef {import("./report.js").Report} Report */
/** @typedef {import("./report.js").Standing} Standing */
/** @typedef {import("./report.js").Entrant} Entrant */

const NO_PLACE = "–";

/** @param {Report} report */
const isElimination = ({ format }) => format === "knockout" || format === "double";
/** @param {Standing} standing */
const placeOf = ({ group_place, place }) => group_place ?? place;

/** @param {number} number */
export function groupName(number) {
  return tr("Group {number}", { number });
}

/**
 * An elimination's places are not known until its end. A table's are bare numbers until then.
 * @param {Report} report
 * @param {Standing[]} table
 * @param {number} index
 */
function placeText(report, table, index) {
  const { came, sets_lost } = table[index];
  const place = placeOf(table[index]);
  if (report.state === "finished") return came ? ordinal(place) : NO_PLACE;
  if (isElimination(report)) return "";
  const isLeftOut = !came && (sets_lost > 0 || report.format === "sprint");
  if (isLeftOut || !table.some((it) => it.came)) return NO_PLACE;
  const isShared = [table[index - 1], table[index + 1]].some((it) => it && placeOf(it) === place);
  return `${isShared ? "=" : ""}${place}`;
}

/** @type {(report: Report, standing: Standing, entrant: Entrant) => string} */
function describeState(report, { came, out, bye, sets_lost }, entrant) {
  if (entrant.withdrawn) return tr("withdrawn");
  if (!came && (out || (sets_lost && !entrant.present))) {
    return report.format === "sprint" ? PLACE_NOTES.absent : tr("did not come");
  }
  if (report.state === "finished") return "";
  if (out) return isElimination(report) ? "" : tr("has played their last set");
  return dotted(
    !entrant.present && tr("not here"),
    entrant.resting && tr("resting"),
    entrant.trying && tr("trying now"),
    bye && tr("has a bye"),
  );
}

/** @type {(report: Report, standing: Standing, isLevel: boolean) => string} */
function describeRecord({ format, state }, standing, isLevel) {
  const { sets_won, sets_lost, tie_breaks, streak, tries } = standing;
  if (format === "sprint") return trPlural("{count} try", "{count} tries", tries);
  const [wins, difference] = tie_breaks;
  const hasTieBreaks = isLevel && tie_breaks.length > 0 && sets_won + sets_lost > 0;
  return dotted(
    tr("won {won}, lost {lost}", { won: sets_won, lost: sets_lost }),
    state === "running" && streak > 1 && tr("{count} in a row", { count: streak }),
    hasTieBreaks &&
      (format === "swiss"
        ? tr("opponents' wins {wins}", { wins })
        : tr("wins among equals {wins}", { wins })),
    hasTieBreaks && tr("round difference {difference}", { difference }),
  );
}

/** @param {Standing} standing */
function figureOf({ points, ticks, rows, tries }) {
  if (points !== null) return trPlural("{count} point", "{count} points", points);
  if (ticks !== null) return clockText(ticks, true);
  return tries ? trPlural("{count} row", "{count} rows", rows ?? 0) : "";
}

/**
 * @param {Report} report
 * @returns {[string, Standing[]][]} Each with its heading, unless it is the only one.
 */
function tablesOf(report) {
  const { standings } = report;
  if (isElimination(report) && report.state === "running") {
    return [
      [tr("Still in"), standings.filter((it) => !it.out)],
      [trContext("knocked out", "Out"), standings.filter((it) => it.out)],
    ];
  }
  if (report.groups === 1) return [["", standings]];
  return Array.from({ length: report.groups }, (_, index) => [
    groupName(index + 1),
    standings.filter((it) => it.group === index + 1).sort((a, b) => placeOf(a) - placeOf(b)),
  ]);
}

/**
 * @param {Organiser} organiser
 * @param {string} path
 * @param {Report} report
 */
function tablesView(organiser, path, report) {
  const entrants = new Map(report.entrants.map((entrant) => [entrant.name, entrant]));
  const through = throughNotes(report);
  const effect = isTimed(report.format)
    ? tr("They play no more. Reinstate undoes it.")
    : tr("They forfeit every set that is not yet decided. Reinstate undoes it.");

  /** @type {(standing: Standing, index: number, table: Standing[]) => import("../rows.js").Row} */
  function rowOf(standing, index, table) {
    const { name, out, came, match } = standing;
    const entrant = /** @type {Entrant} */ (entrants.get(name));
    const isLevel = [table[index - 1], table[index + 1]].some(
      (it) => it?.sets_won === standing.sets_won,
    );
    return {
      title: name,
      isPerson: true,
      badge: organiser.badgeOf(name),
      place: placeText(report, table, index),
      faded: entrant.withdrawn || (out && !came),
      note: describeRecord(report, standing, isLevel),
      status: dotted(
        through.get(name),
        describeState(report, standing, entrant),
        entrant.late && !isTimed(report.format) && tr("came late"),
      ),
      figure: figureOf(standing),
      actions: [
        Boolean(match) && { label: tr("Watch"), href: `/replay/${match}` },
        entrant.withdrawn
          ? reinstatement(organiser, path, name)
          : !out && withdrawal(organiser, path, name, effect),
        { label: tr("More"), act: () => openPlayer(organiser, name) },
      ],
    };
  }
  return tablesOf(report).map(([heading, table]) =>
    h(
      "div",
      { key: heading },
      heading && table.length > 0 && h("h3.table-name", null, heading),
      rowList(heading || tr("Standings"), table.map(rowOf)),
    ),
  );
}

/**
 * @param {Organiser} organiser
 * @param {string} path
 * @param {Report} report
 */
export function standingsCard(organiser, path, report) {
  const { state, standings, entrants, next_stages } = report;
  const tables = memo("div", null, [state, standings, entrants, next_stages], () =>
    tablesView(organiser, path, report),
  );
  return section(state === "finished" ? tr("Final standings") : tr("Standings so far"), tables);
}
