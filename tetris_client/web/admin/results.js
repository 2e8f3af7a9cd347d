// Results: the points table, recent matches, voiding, hidden names and the downloads.

import { replayLink } from "../shared/links.js";
import { section, textField } from "../shared/old/controls.js";
import { h, isolated, setText } from "../shared/old/dom.js";
import { capitalised, counted, dotted, ordinal } from "../shared/words.js";
import { call, download, segment } from "./api.js";
import { nameField } from "./fields.js";
import { showRefusal } from "./organiser.js";
import { buttonBar, rowList } from "./rows.js";

/** @typedef {import("./organiser.js").Organiser} Organiser */
/** @typedef {import("./rows.js").Row} Row */
/** @typedef {{room?: string, tournament?: string, from?: string, to?: string}} Selection */

const NAMES_SHOWN = 3;
const PLACES_SHOWN = 100;
/** These queries read the disk, so they are not made at every poll. */
const FRESH_MS = 5000;

/** @param {Selection & {before?: string}} selection Its dates are this device's. */
function queryOf(selection) {
  const given = Object.entries(selection).filter(([, value]) => value);
  return new URLSearchParams([...given, ["utc_offset", String(-new Date().getTimezoneOffset())]]);
}

/**
 * @param {"results" | "points"} table
 * @param {Selection} selection
 */
export function downloadResults(table, selection) {
  download(`${table}.csv?${queryOf(selection)}`, `${table}.csv`).catch(showRefusal);
}

function today() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/**
 * @param {Organiser} organiser
 * @returns {import("./organiser.js").View}
 */
export function resultsView(organiser) {
  /** @type {string[]} Where each page after the first begins, up to the one that is shown. */
  let pages = [];
  let fetched = { query: "", revision: -1, at: 0 };
  const turnTo = (/** @type {string[]} */ wanted) => {
    pages = wanted;
    organiser.refresh();
  };
  const oninput = () => turnTo([]);
  const filters = {
    from: textField("From", { type: "date", value: today(), oninput }),
    to: textField("To", { type: "date", oninput }),
    room: textField("Room", { placeholder: "Any", oninput }),
    tournament: textField("Tournament", { placeholder: "Any", oninput }),
  };
  const selection = () =>
    Object.fromEntries(
      Object.entries(filters).map(([key, { input }]) => [key, input.value.trim()]),
    );
  const downloads = buttonBar();
  downloads.show([
    {
      label: "Download results",
      look: "primary",
      act: () => downloadResults("results", selection()),
    },
    { label: "Download points", act: () => downloadResults("points", selection()) },
  ]);
  const [rule, points] = [h("small"), rowList("Points", "Nobody has points.")];
  const [matches, pager] = [rowList("Matches", "No matches were played then."), buttonBar()];
  const hidden = rowList("Hidden names");

  async function fetch() {
    const query = String(queryOf({ ...selection(), before: pages.at(-1) }));
    const { revision } = organiser;
    const isSame = query === fetched.query && revision === fetched.revision;
    if (isSame && performance.now() - fetched.at < FRESH_MS) return () => {};
    /** @type {[import("./answers.js").ResultsPage, import("./answers.js").Points, {names: string[]}]} */
    const [{ results, next }, tally, { names }] = await Promise.all([
      call("GET", `results?${query}`),
      call("GET", `points?${queryOf(selection())}`),
      call("GET", "hidden-names"),
    ]);
    return () => {
      fetched = { query, revision, at: performance.now() };
      matches.show(results.map((result) => matchRow(organiser, result)));
      pager.show([
        pages.length > 0 && { label: "Newer", act: () => turnTo(pages.slice(0, -1)) },
        next !== null && { label: "Older", act: () => turnTo([...new Set([...pages, next])]) },
      ]);
      setText(rule, tally.rule);
      points.show(tally.table.slice(0, PLACES_SHOWN).map(pointsRow));
      hidden.show(
        names.map((name) => {
          const act = () => organiser.act("DELETE", `hidden-names/${segment(name)}`);
          return { title: name, actions: [{ label: "Show", act }] };
        }),
      );
    };
  }

  const { from, to, room, tournament } = filters;
  const element = h(
    "div.panels",
    null,
    h(
      "div.stack",
      null,
      section(
        "Which results",
        h("div.row", null, from.element, to.element),
        h("div.row", null, room.element, tournament.element),
        downloads.element,
      ),
      section("Points", rule, points.element),
      section("Hidden names", hidden.element, hidingForm(organiser)),
    ),
    section("Matches", matches.element, pager.element),
  );
  return { element, fetch, update() {} };
}

/** @param {Organiser} organiser */
function hidingForm(organiser) {
  const field = nameField(organiser.catalog, "Take a name off the leaderboards");
  return organiser.textForm("Hide", field, (player) =>
    organiser.send("POST", "hidden-names", { player }),
  );
}

/**
 * @param {import("./answers.js").Points["table"][number]} row
 * @param {number} index
 * @returns {Row}
 */
function pointsRow({ place, name, points, matches, wins }, index) {
  const note = `${matches} played, ${wins} won`;
  const figure = String(points);
  return {
    key: `${index} ${name}`,
    title: name,
    isPerson: true,
    place: ordinal(place),
    note,
    figure,
  };
}

/**
 * @param {Organiser} organiser
 * @param {import("./answers.js").MatchSummary} result
 * @returns {Row}
 */
function matchRow(organiser, { match, date, room, rules, voided, players }) {
  const names = players.slice(0, NAMES_SHOWN).map(({ name }) => isolated(name));
  const rest = players.length - names.length;
  const title = names.join(", ") + (rest ? ` and ${counted(rest, "other")}` : "");
  const isStopped = players.some(({ outcome }) => outcome === "stopped");
  const when = new Date(date).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const effect =
    "It leaves the leaderboards, the ratings and the points table. Its replay stays, and no set's score changes.";
  const offerVoiding = () =>
    organiser.confirm("Void this result?", effect, "Void", () =>
      organiser.act("POST", "voided-matches", { match }),
    );
  return {
    key: match,
    title,
    faded: voided,
    note: dotted(
      voided && "voided",
      isStopped && "stopped",
      when,
      room ? isolated(room) : players.length === 1 && "solo", // The first release kept no room.
      capitalised(rules),
    ),
    actions: [
      { label: "Watch", href: replayLink(match) },
      voided
        ? { label: "Restore", act: () => organiser.act("DELETE", `voided-matches/${match}`) }
        : { label: "Void", look: "danger", act: offerVoiding },
    ],
  };
}
