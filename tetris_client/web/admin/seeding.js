// A tournament's entrants before its start, and their seeding.

import { section, segments } from "../shared/old/controls.js";
import { button, isolated } from "../shared/old/dom.js";
import { counted } from "../shared/words.js";
import { numberField } from "./fields.js";
import { rowList } from "./rows.js";

/** @typedef {"rating" | "random" | "hand"} Seeding */

/** @type {Record<Seeding, [string, string]>} */
const SEEDINGS = {
  rating: ["By rating", "Those who have no rating under these rules come last, at random."],
  random: ["At random", "The order is drawn at the start."],
  hand: ["By hand", "The best seed comes first, and gets the first bye."],
};

/**
 * @param {import("./organiser.js").Organiser} organiser
 * @param {string} path
 */
export function seedingCard(organiser, path) {
  /** @type {Seeding} */
  let seeding = "rating";
  /** @type {import("./answers.js").TournamentReport["entrants"]} In the order chosen by hand. */
  let entrants = [];
  const ways = /** @type {Seeding[]} */ (Object.keys(SEEDINGS));
  const way = segments(
    "Seeding",
    ways,
    (it) => SEEDINGS[it][0],
    (chosen) => {
      seeding = chosen;
      update();
    },
  );
  const list = rowList("Entrants", "Nobody has entered yet. Show them the projector or the link.");

  /**
   * @param {string} name
   * @param {number} index
   */
  function move(name, index) {
    const from = entrants.findIndex((entrant) => entrant.name === name);
    if (from >= 0) entrants.splice(Math.max(0, index), 0, ...entrants.splice(from, 1));
    update();
  }

  /**
   * @param {string} name
   * @param {number} index
   */
  function askForSeed(name, index) {
    const field = numberField("Seed", index + 1);
    organiser.ask(name, "Move", async () => move(name, field.value - 1), field.element);
  }

  /** @param {string} player */
  function offerWithdrawal(player) {
    organiser.confirm(
      `Withdraw ${isolated(player)}?`,
      "They can enter again until the start.",
      "Withdraw",
      () => organiser.act("POST", `${path}/withdrawals`, { player }),
    );
  }

  function offerStart() {
    const text = `It has ${counted(entrants.length, "entrant")}. Nobody can enter after this.`;
    organiser.confirm("Start the tournament?", text, "Start", () => {
      const names = entrants.map(({ name }) => name);
      organiser.act("POST", `${path}/start`, { seeding: seeding === "hand" ? names : seeding });
    });
  }

  function update() {
    const byHand = seeding === "hand";
    way.set(seeding, SEEDINGS[seeding][1]);
    list.show(
      entrants.map(({ name, present }, index) => ({
        title: name,
        isPerson: true,
        place: byHand ? String(index + 1) : "",
        note: present ? "" : "is not here",
        faded: !present,
        actions: [
          byHand && { label: "Up", act: () => move(name, index - 1) },
          byHand && { label: "Seed", act: () => askForSeed(name, index) },
          { label: "Withdraw", act: () => offerWithdrawal(name) },
        ],
      })),
    );
  }

  const start = button("Start the tournament", offerStart, "primary");
  const element = section("Entrants", way.element, start, list.element);
  return {
    element,
    /** @param {import("./answers.js").TournamentReport} report */
    show(report) {
      element.hidden = report.state !== "open";
      if (element.hidden) return;
      const order = new Map(entrants.map(({ name }, index) => [name, index]));
      const placeOf = (/** @type {{name: string}} */ { name }) => order.get(name) ?? order.size;
      entrants = [...report.entrants].sort((a, b) => placeOf(a) - placeOf(b));
      update();
    },
  };
}
