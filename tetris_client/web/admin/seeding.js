// A tournament's entrants before its start, and their seeding.

import { button } from "../shared/dom.js";
import { tr, trContext, trPlural } from "../shared/translation.js";
import { section, segments } from "../shared/ui/controls.js";
import { numberField } from "./forms.js";
import { rowList } from "./rows.js";
import { withdrawal } from "./standings.js";

/** @typedef {"rating" | "random" | "hand"} Seeding */

/** @type {Record<Seeding, [string, string]>} */
const SEEDINGS = {
  rating: [tr("By rating"), tr("Those who have no rating under these rules come last, at random.")],
  random: [tr("At random"), tr("The order is drawn at the start.")],
  hand: [tr("By hand"), tr("The best seed comes first, and gets the first bye.")],
};

/**
 * The view of the entrants, which remembers the seeding that was chosen. Make it outside any view.
 * @param {import("./organiser.js").Organiser} organiser
 * @param {string} path
 */
export function seedingCard(organiser, path) {
  /** @type {Seeding} */
  let seeding = "rating";
  /** @type {import("./answers.js").TournamentReport["entrants"]} In the order chosen by hand. */
  let entrants = [];
  /** @param {Seeding} chosen */
  const choose = (chosen) => {
    seeding = chosen;
  };

  /**
   * @param {string} name
   * @param {number} index
   */
  function move(name, index) {
    const from = entrants.findIndex((entrant) => entrant.name === name);
    if (from >= 0) entrants.splice(Math.max(0, index), 0, ...entrants.splice(from, 1));
  }

  /**
   * @param {string} name
   * @param {number} index
   */
  function askForSeed(name, index) {
    const field = numberField(trContext("a place in the draw", "Seed"), index + 1);
    organiser.ask(
      name,
      trContext("moving in a list", "Move"),
      async () => move(name, field.value - 1),
      field.view,
    );
  }

  function offerStart() {
    const text = trPlural(
      "It has {count} entrant. Nobody can enter after this.",
      "It has {count} entrants. Nobody can enter after this.",
      entrants.length,
    );
    organiser.confirm(tr("Start the tournament?"), text, tr("Start"), () => {
      const names = entrants.map(({ name }) => name);
      organiser.act("POST", `${path}/start`, { seeding: seeding === "hand" ? names : seeding });
    });
  }

  /** @param {import("./answers.js").TournamentReport} report */
  function view(report) {
    const order = new Map(entrants.map(({ name }, index) => [name, index]));
    const placeOf = (/** @type {{name: string}} */ { name }) => order.get(name) ?? order.size;
    entrants = [...report.entrants].sort((a, b) => placeOf(a) - placeOf(b));
    const byHand = seeding === "hand";
    const rows = entrants.map(({ name, present }, index) => ({
      title: name,
      isPerson: true,
      badge: organiser.badgeOf(name),
      place: byHand ? String(index + 1) : "",
      note: present ? "" : tr("is not here"),
      faded: !present,
      actions: [
        byHand && { label: trContext("moving in a list", "Up"), act: () => move(name, index - 1) },
        byHand && {
          label: trContext("a place in the draw", "Seed"),
          act: () => askForSeed(name, index),
        },
        withdrawal(organiser, path, name, tr("They can enter again until the start.")),
      ],
    }));
    const ways = /** @type {Seeding[]} */ (Object.keys(SEEDINGS));
    return section(
      tr("Entrants"),
      segments(tr("Seeding"), ways, (it) => SEEDINGS[it][0], seeding, choose, {
        help: SEEDINGS[seeding][1],
      }),
      button(tr("Start the tournament"), offerStart, "primary"),
      rowList(
        tr("Entrants"),
        rows,
        tr("Nobody has entered yet. Show them the projector or the link."),
      ),
    );
  }
  return view;
}
