// A tournament before its start: its entrants, who has come, their seeding, and starting it.

import { button, h } from "../../shared/dom.js";
import { say, tr, trContext, trPlural } from "../../shared/translation.js";
import { section, segments } from "../../shared/ui/controls.js";
import { toast } from "../../shared/ui/messages.js";
import { dotted } from "../../shared/words.js";
import { numberField } from "../forms.js";
import { showRefusal } from "../organiser.js";
import { buttonBar, rowList } from "../rows.js";
import { enterPlayersAction, someNames, withdrawal } from "./entering.js";
import { estimateView, expectedChoice, isTimed } from "./estimate.js";

/** @typedef {"qualifier" | "rating" | "random" | "hand"} Seeding */
/** @typedef {import("./report.js").Report} Report */

/** @type {Record<Seeding, [string, string]>} */
const SEEDINGS = {
  qualifier: [
    tr("By place"),
    tr("As they were placed in the qualifier, but two from one group are kept apart."),
  ],
  rating: [tr("By rating"), tr("Those who have no rating under these rules come last, at random.")],
  random: [tr("At random"), tr("The order is drawn at the start.")],
  hand: [tr("By hand"), tr("The best seed comes first, and gets the first bye.")],
};

/** @param {Report} report */
function describeLateEntry({ format, qualifier, late_entry }) {
  if (!qualifier && isTimed(format)) return tr("Anyone can enter until its time is up.");
  return late_entry && !qualifier
    ? tr("Latecomers can enter by themselves, while there is a place for them.")
    : tr("After this, only you can enter anyone.");
}

/**
 * The views of the start and of the entrants, which remember the seeding that was chosen. Make
 * them outside any view.
 * @param {import("../organiser.js").Organiser} organiser
 * @param {string} path
 * @param {() => Report | null} current
 */
export function seedingCards(organiser, path, current) {
  /** @type {Seeding | undefined} */
  let chosen;
  /** @type {Report["entrants"]} In the order that is shown. */
  let entrants = [];
  /** How many the estimate is for, or 0 for those who have entered. */
  let expected = 0;

  /** @param {Report} report */
  function seedingOf({ cut }) {
    const ways = /** @type {Seeding[]} */ (Object.keys(SEEDINGS)).slice(cut ? 0 : 1);
    return { ways, seeding: chosen && ways.includes(chosen) ? chosen : ways[0] };
  }

  /** Someone whose connection is lost has still come, and the server keeps them. */
  function notOnServer() {
    const away = new Set(organiser.overview.players.filter((it) => it.away).map((it) => it.name));
    return entrants.filter((it) => !it.present && !away.has(it.name)).map((it) => it.name);
  }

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

  /** @param {Report} report */
  function offerStart(report) {
    const start = () => {
      const { seeding } = seedingOf(report);
      const names = entrants.map(({ name }) => name);
      return organiser.send("POST", `${path}/start`, {
        seeding: seeding === "hand" ? names : seeding,
      });
    };
    function lines() {
      const absent = entrants.filter((it) => !it.present).map((it) => it.name);
      const warning = tr("Not here: {names}. Whoever misses a set forfeits it.", {
        names: someNames(absent),
      });
      const count = trPlural(
        "It has {count} entrant.",
        "It has {count} entrants.",
        entrants.length,
      );
      return [
        h("p", null, count),
        absent.length > 0 && !isTimed(report.format) && h("p.warning", null, warning),
        h("p", null, describeLateEntry(report)),
      ];
    }
    organiser.ask(tr("Start the tournament?"), tr("Start"), start, lines);
  }

  /** @param {Report} report */
  function offerRemoval({ cut }) {
    const names = someNames(notOnServer());
    const text =
      cut?.state === "ready"
        ? tr("This takes out {names}. The next best who are here go through instead.", { names })
        : tr("This takes out {names}. They can be entered again if they come.", { names });
    async function remove() {
      const { length } = (await organiser.send("DELETE", `${path}/absentees`)).names;
      toast(trPlural("{count} player was taken out.", "{count} players were taken out.", length));
    }
    organiser.confirm(tr("Remove those who have not come?"), text, tr("Remove"), () =>
      remove().catch(showRefusal),
    );
  }

  /** @param {Report} report */
  function startCard(report) {
    const { ways, seeding } = seedingOf(report);
    const choose = (/** @type {Seeding} */ way) => {
      chosen = way;
    };
    const expect = (/** @type {number} */ count) => {
      expected = count;
      organiser.refresh();
    };
    const isWaiting = report.cut?.state === "waiting";
    return section(
      tr("The start"),
      report.cut?.note && h("p", null, say(report.cut.note)),
      estimateView(report.estimate, report.format),
      !isTimed(report.format) && !report.cut && expectedChoice(expected, expect, true),
      !isTimed(report.format) &&
        segments(tr("Seeding"), ways, (it) => SEEDINGS[it][0], seeding, choose, {
          help: SEEDINGS[seeding][1],
        }),
      button(tr("Start the tournament"), () => offerStart(report), "primary", {
        disabled: isWaiting,
      }),
    );
  }

  /** @param {Report} report */
  function entrantsCard(report) {
    const { seeding } = seedingOf(report);
    const byHand = seeding === "hand" && !isTimed(report.format);
    const order = new Map(byHand ? entrants.map(({ name }, index) => [name, index]) : []);
    const placeOf = (/** @type {{name: string}} */ { name }) => order.get(name) ?? order.size;
    entrants = [...report.entrants].sort((a, b) => placeOf(a) - placeOf(b));
    const absent = new Set(notOnServer());
    const rows = entrants.map(({ name, present, qualified }, index) => ({
      title: name,
      isPerson: true,
      badge: organiser.badgeOf(name),
      place: byHand || seeding === "qualifier" ? String(index + 1) : "",
      note: dotted(
        present ? tr("here now") : absent.has(name) ? tr("has not come") : tr("connection lost"),
        report.cut && !qualified && tr("entered by you"),
      ),
      faded: !present,
      unshown: qualified,
      actions: [
        byHand && { label: trContext("moving in a list", "Up"), act: () => move(name, index - 1) },
        byHand && {
          label: trContext("a place in the draw", "Seed"),
          act: () => askForSeed(name, index),
        },
        withdrawal(
          organiser,
          path,
          name,
          qualified
            ? tr("The next best goes through in their place. Entering them again undoes it.")
            : tr("They can be entered again."),
        ),
      ],
    }));
    const here = entrants.filter((it) => it.present).length;
    const empty = report.cut
      ? tr("They are entered when the qualifier finishes.")
      : tr("Nobody has entered yet. Show them the projector or the link.");
    return section(
      tr("Entrants"),
      entrants.length > 0 &&
        h("p", null, tr("{count} of {total} are here.", { count: here, total: entrants.length })),
      buttonBar([
        enterPlayersAction(organiser, path, current),
        {
          label: tr("Remove those who have not come"),
          disabled: !absent.size,
          act: () => offerRemoval(report),
        },
      ]),
      rowList(tr("Entrants"), rows, empty),
    );
  }

  return { startCard, entrantsCard, expected: () => expected };
}
