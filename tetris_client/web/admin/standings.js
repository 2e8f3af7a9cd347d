// A tournament's standings, with withdrawing and its undoing.

import { isolated } from "../shared/dom.js";
import { section } from "../shared/old/controls.js";
import { dotted, ordinal } from "../shared/words.js";
import { segment } from "./api.js";
import { openPlayer } from "./player-dialog.js";
import { rowList } from "./rows.js";

/** @type {Partial<Record<import("./answers.js").Format, string[]>>} */
const TIE_BREAKS = {
  round_robin: ["wins among equals", "round difference"],
  swiss: ["opponents' wins", "round difference"],
};

/**
 * @param {import("./organiser.js").Organiser} organiser
 * @param {string} path
 */
export function standingsCard(organiser, path) {
  const list = rowList("Standings");
  const element = section("Standings", list.element);

  /** @param {string} player */
  const withdrawal = (player) => ({
    label: "Withdraw",
    act: () =>
      organiser.confirm(
        `Withdraw ${isolated(player)}?`,
        "They forfeit every set that is not yet decided.",
        "Withdraw",
        () => organiser.act("POST", `${path}/withdrawals`, { player }),
      ),
  });

  /** @param {string} player */
  const reinstatement = (player) => ({
    label: "Reinstate",
    act: () =>
      organiser.confirm(
        `Reinstate ${isolated(player)}?`,
        "The sets that they forfeited by withdrawing are played, and so is any that depends on those.",
        "Reinstate",
        () => organiser.act("DELETE", `${path}/withdrawals/${segment(player)}`),
      ),
  });

  return {
    element,
    /** @param {import("./answers.js").TournamentReport} report */
    show({ state, format, standings, entrants }) {
      element.hidden = state === "open";
      const byName = new Map(entrants.map((entrant) => [entrant.name, entrant]));
      list.show(
        standings.map(({ name, place, sets_won, sets_lost, out, tie_breaks }) => {
          const { present, withdrawn } = byName.get(name) ?? {};
          const isOut = out && state === "running";
          return {
            title: name,
            isPerson: true,
            place: ordinal(place),
            faded: isOut,
            note: dotted(
              withdrawn ? "withdrawn" : isOut ? "out" : !out && !present && "not here",
              `won ${sets_won}, lost ${sets_lost}`,
              ...(TIE_BREAKS[format] ?? []).map((what, index) => `${what} ${tie_breaks[index]}`),
            ),
            actions: [
              withdrawn ? reinstatement(name) : !out && withdrawal(name),
              { label: "More", act: () => openPlayer(organiser, name) },
            ],
          };
        }),
      );
    },
  };
}
