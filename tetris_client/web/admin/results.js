// Results: the points table, recent matches, voiding, hidden names and the downloads.

import { h, isolated } from "../shared/dom.js";
import { replayLink } from "../shared/links.js";
import { tr, trContext } from "../shared/translation.js";
import { section, TextField } from "../shared/ui/controls.js";
import { commaList, dateAndTime, dotted, firstAndOthers, rulesName } from "../shared/words.js";
import { call, download, segment } from "./api.js";
import { nameField, textForm } from "./forms.js";
import { showRefusal } from "./organiser.js";
import { PointsPanel } from "./points.js";
import { fetchAll } from "./polled.js";
import { buttonBar, rowList } from "./rows.js";

/** @typedef {import("./organiser.js").Organiser} Organiser */
/** @typedef {import("./rows.js").Row} Row */
/** @typedef {{room?: string, tournament?: string, from?: string, to?: string}} Selection */

const NAMES_SHOWN = 3;
/** These queries read the disk, so they are not made at every poll. */
const FRESH_MS = 5000;

/** @param {Selection & {before?: string}} selection The dates are in this device's time zone. */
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
 * @returns {import("./organiser.js").Page}
 */
export function resultsPage(organiser) {
  /** @type {string[]} Where each page after the first begins, up to the one that is shown. */
  let pages = [];
  let fetched = { query: "", revision: -1, at: 0 };
  /** @type {{hidden: Row[], matches: Row[],
   *   turns: import("./rows.js").Actions} | null} Null until the first answer. */
  let shown = null;
  const turnTo = (/** @type {string[]} */ wanted) => {
    pages = wanted;
    organiser.refresh();
  };
  const filters = {
    from: new TextField(trContext("a date", "From"), { type: "date", value: today() }),
    to: new TextField(trContext("a date", "To"), { type: "date" }),
    room: new TextField(tr("Room"), { placeholder: tr("Any") }),
    tournament: new TextField(tr("Tournament"), { placeholder: tr("Any") }),
  };
  const points = new PointsPanel(organiser, () => queryOf(selection()));
  for (const field of Object.values(filters)) {
    field.onInput = () => {
      points.followFilters();
      turnTo([]);
    };
  }
  const selection = () =>
    Object.fromEntries(Object.entries(filters).map(([key, field]) => [key, field.value.trim()]));
  const hiddenName = nameField(organiser.catalog, tr("Take a name off the leaderboards"));
  const hidingForm = textForm(tr("Hide"), hiddenName, (player) =>
    organiser.send("POST", "hidden-names", { player }),
  );

  async function fetch() {
    const query = String(queryOf({ ...selection(), before: pages.at(-1) }));
    const { revision } = organiser;
    const isSame = query === fetched.query && revision === fetched.revision;
    if (isSame && performance.now() - fetched.at < FRESH_MS) return () => {};
    /** @type {[import("./answers.js").ResultsPage, {names: string[]}]} */
    const [{ results, next }, { names }] = await Promise.all([
      call("GET", `results?${query}`),
      call("GET", "hidden-names"),
    ]);
    return () => {
      fetched = { query, revision, at: performance.now() };
      shown = {
        hidden: names.map((name) => hiddenRow(organiser, name)),
        matches: results.map((result) => matchRow(organiser, result)),
        turns: [
          pages.length > 0 && { label: tr("Newer"), act: () => turnTo(pages.slice(0, -1)) },
          next !== null && {
            label: tr("Older"),
            act: () => turnTo([...new Set([...pages, next])]),
          },
        ],
      };
    };
  }

  function view() {
    const { from, to, room, tournament } = filters;
    const which = section(
      tr("Which results"),
      h("div.row", null, from.view(), to.view()),
      h("div.row", null, room.view(), tournament.view()),
      buttonBar([
        {
          label: tr("Download results"),
          look: "primary",
          act: () => downloadResults("results", selection()),
        },
      ]),
    );
    const matches = shown && [
      rowList(tr("Matches"), shown.matches, tr("No matches were played then.")),
      buttonBar(shown.turns),
    ];
    const hidden = section(
      tr("Hidden names"),
      rowList(tr("Hidden names"), shown?.hidden ?? []),
      hidingForm(),
    );
    return h(
      "div.panels",
      null,
      h("div.stack", null, which, points.view(), hidden),
      section(tr("Matches"), matches),
    );
  }

  return { fetch: () => fetchAll(fetch, points.fetch), view };
}

/**
 * @param {Organiser} organiser
 * @param {string} name
 * @returns {Row}
 */
function hiddenRow(organiser, name) {
  const act = () => organiser.act("DELETE", `hidden-names/${segment(name)}`);
  return { title: name, actions: [{ label: tr("Show"), act }] };
}

/**
 * @param {Organiser} organiser
 * @param {import("./answers.js").MatchSummary} result
 * @returns {Row}
 */
function matchRow(organiser, { match, date, room, rules, voided, players }) {
  const names = players.map(({ name }) => isolated(name));
  const title = names.length > NAMES_SHOWN ? firstAndOthers(names, NAMES_SHOWN) : commaList(names);
  const isStopped = players.some(({ outcome }) => outcome === "stopped");
  const effect = tr(
    "It leaves the leaderboards, the ratings and its room's points. Its replay stays, and no set's score changes.",
  );
  const offerVoiding = () =>
    organiser.confirm(tr("Void this result?"), effect, tr("Void"), () =>
      organiser.act("POST", "voided-matches", { match }),
    );
  return {
    key: match,
    title,
    faded: voided,
    note: dotted(
      voided && tr("voided"),
      isStopped && tr("stopped"),
      dateAndTime(new Date(date)),
      room ? isolated(room) : players.length === 1 && tr("solo"), // The first release kept no room.
      rulesName(rules),
    ),
    actions: [
      { label: tr("Watch"), href: replayLink(match) },
      voided
        ? { label: tr("Restore"), act: () => organiser.act("DELETE", `voided-matches/${match}`) }
        : { label: tr("Void"), look: "danger", act: offerVoiding },
    ],
  };
}
