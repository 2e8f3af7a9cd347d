// A tournament's standings, with withdrawing and its undoing.

import { isolated, memo } from "../shared/dom.js";
import { tr, trContext } from "../shared/translation.js";
import { section } from "../shared/ui/controls.js";
import { dotted, ordinal } from "../shared/words.js";
import { segment } from "./api.js";
import { openPlayer } from "./people/player-dialog.js";
import { rowList } from "./rows.js";

/** @typedef {import("./organiser.js").Organiser} Organiser */

/**
 * @param {import("./answers.js").Format} format
 * @param {number[]} tieBreaks
 */
function describeTieBreaks(format, [wins, difference]) {
  if (format !== "round_robin" && format !== "swiss") return "";
  return dotted(
    format === "swiss"
      ? tr("opponents' wins {wins}", { wins })
      : tr("wins among equals {wins}", { wins }),
    tr("round difference {difference}", { difference }),
  );
}

/**
 * @param {Organiser} organiser
 * @param {string} path
 * @param {string} player
 * @param {string} effect What withdrawing means at this stage of the tournament.
 */
export function withdrawal(organiser, path, player, effect) {
  const act = () =>
    organiser.confirm(
      tr("Withdraw {name}?", { name: isolated(player) }),
      effect,
      tr("Withdraw"),
      () => organiser.act("POST", `${path}/withdrawals`, { player }),
    );
  return { label: tr("Withdraw"), act };
}

/**
 * @param {Organiser} organiser
 * @param {string} path
 * @param {string} player
 */
function reinstatement(organiser, path, player) {
  const act = () =>
    organiser.confirm(
      tr("Reinstate {name}?", { name: isolated(player) }),
      tr(
        "The sets that they forfeited by withdrawing are played, and so is any that depends on those.",
      ),
      tr("Reinstate"),
      () => organiser.act("DELETE", `${path}/withdrawals/${segment(player)}`),
    );
  return { label: tr("Reinstate"), act };
}

/**
 * @param {Organiser} organiser
 * @param {string} path
 * @param {import("./answers.js").TournamentReport} report
 */
function standingRows(organiser, path, { state, format, standings, entrants }) {
  const byName = new Map(entrants.map((entrant) => [entrant.name, entrant]));
  const effect = tr("They forfeit every set that is not yet decided.");
  return standings.map(({ name, place, sets_won, sets_lost, out, tie_breaks }) => {
    const { present, withdrawn } = byName.get(name) ?? {};
    const isOut = out && state === "running";
    return {
      title: name,
      isPerson: true,
      badge: organiser.badgeOf(name),
      place: ordinal(place),
      faded: isOut,
      note: dotted(
        withdrawn
          ? tr("withdrawn")
          : isOut
            ? trContext("knocked out", "out")
            : !out && !present && tr("not here"),
        tr("won {won}, lost {lost}", { won: sets_won, lost: sets_lost }),
        describeTieBreaks(format, tie_breaks),
      ),
      actions: [
        withdrawn
          ? reinstatement(organiser, path, name)
          : !out && withdrawal(organiser, path, name, effect),
        { label: tr("More"), act: () => openPlayer(organiser, name) },
      ],
    };
  });
}

/**
 * @param {Organiser} organiser
 * @param {string} path
 * @param {import("./answers.js").TournamentReport} report
 */
export function standingsCard(organiser, path, report) {
  const list = memo("div", null, [report.state, report.standings, report.entrants], () =>
    rowList(tr("Standings"), standingRows(organiser, path, report)),
  );
  return section(tr("Standings"), list);
}
