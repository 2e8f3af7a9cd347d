// Making a tournament, by itself or as the next stage of another.

import { h } from "../../shared/dom.js";
import { tr } from "../../shared/translation.js";
import { choice } from "../../shared/ui/controls.js";
import { call } from "../api.js";
import { nameField, rulesField } from "../forms.js";
import { pageLink } from "../rows.js";
import { estimateView, expectedChoice, isTimed } from "./estimate.js";
import { formatList, ownTerms, SET_LENGTHS, sourceControls, termControls } from "./terms.js";

/** @typedef {import("./report.js").Report} Report */
/** @typedef {import("./report.js").Terms} Terms */

/** @type {Terms} */
const USUAL = {
  format: "knockout",
  no_show_seconds: 120,
  late_entry: true,
  minutes: 20,
  rows: 40,
  qualifier: null,
  top: null,
  rounds: null,
  groups: 1,
  third_place: false,
  single_final: false,
  final_first_to: null,
  long_rounds: 1,
};
const USUAL_CROWD = 16;

/**
 * As many as fill a bracket with no bye, and leave some behind.
 * @param {Report} qualifier
 */
export function usualTop({ entrants }) {
  return [8, 4].find((top) => top < entrants.length) ?? 2;
}

/**
 * @param {import("../organiser.js").Organiser} organiser
 * @param {Report} [qualifier] A next stage starts from its rules.
 */
export function askForTournament(organiser, qualifier) {
  const { catalog } = organiser;
  const [name, rules, terms] = [nameField(catalog), rulesField(catalog), { ...USUAL }];
  const here = organiser.overview.players.length;
  let expected = here >= 4 ? Math.min(here, 256) : USUAL_CROWD;
  /** @type {number | undefined} */
  let chosenFirstTo;
  /** @type {{asked: string, estimate: import("./report.js").Estimate | null} | undefined} */
  let latest;
  if (qualifier) {
    const { no_show_seconds } = qualifier;
    Object.assign(terms, { qualifier: qualifier.name, top: usualTop(qualifier), no_show_seconds });
    rules.value = qualifier.settings.rules;
    const suggested = tr("{name} finals", { name: qualifier.name });
    name.value = [...suggested].length <= catalog.limits.name ? suggested : "";
  }

  // An arena is quickest to pair again after a single game.
  const firstTo = () => chosenFirstTo ?? (terms.format === "arena" ? 1 : 2);

  function plan() {
    const own = Object.fromEntries(ownTerms(terms).map((term) => [term, terms[term]]));
    const before = terms.qualifier === qualifier?.name ? qualifier.settings : null;
    const game = before?.rules === rules.value && { options: before.options, speed: before.speed };
    const length = terms.format !== "sprint" && { first_to: firstTo() };
    return { format: terms.format, ...own, rules: rules.value, ...game, ...length };
  }

  /** @type {import("../organiser.js").Fetch} */
  async function fetch() {
    const body = { ...plan(), entrants: (terms.qualifier && terms.top) || expected };
    const asked = JSON.stringify(body);
    if (latest?.asked === asked) return () => {};
    const { estimate } = await call("POST", "estimates", body);
    return () => {
      latest = { asked, estimate };
    };
  }

  async function create() {
    const source = terms.qualifier && { qualifier: terms.qualifier, top: terms.top };
    // Late entry is sent with every format, so that it is still on if the format is changed.
    const body = { name: name.value, ...plan(), ...(source || { late_entry: terms.late_entry }) };
    const made = await organiser.send("POST", "tournaments", body);
    location.hash = pageLink("tournaments", made.name);
  }

  /** @param {Partial<Terms>} changed */
  function change(changed) {
    Object.assign(terms, changed);
    organiser.refresh();
  }

  /** @param {number} wins */
  function chooseFirstTo(wins) {
    chosenFirstTo = wins;
    organiser.refresh();
  }

  /** @param {number} count */
  function expect(count) {
    expected = count;
    organiser.refresh();
  }

  function fields() {
    const others = organiser.overview.tournaments.map((it) => it.name);
    const source = sourceControls(terms, change, others);
    const help = tr("The wins that take a set");
    return [
      name.view(),
      qualifier && h("div", null, source),
      formatList(terms, change),
      h(
        "div",
        null,
        !qualifier && source,
        rules.view(),
        terms.format !== "sprint" &&
          choice(tr("First to"), SET_LENGTHS, String, firstTo(), chooseFirstTo, { help }),
        termControls(terms, change),
        !terms.qualifier && !isTimed(terms.format) && expectedChoice(expected, expect),
      ),
      estimateView(latest?.estimate, terms.format),
    ];
  }
  const title = qualifier ? tr("Next stage") : tr("New tournament");
  organiser.ask(title, tr("Create"), create, fields, { fetch });
}
