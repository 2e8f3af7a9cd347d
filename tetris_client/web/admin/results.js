// Results: the points table, recent matches, voiding, hidden names and the downloads.

import { h, isolated } from "../shared/dom.js";
import { METRES } from "../shared/generated/words.js";
import { replayLink } from "../shared/links.js";
import { tr, trContext, trPlural } from "../shared/translation.js";
import { section, TextField } from "../shared/ui/controls.js";
import {
  commaList,
  dateAndTime,
  dotted,
  firstAndOthers,
  gameName,
  rulesName,
} from "../shared/words.js";
import { ApiError, call, download, segment, zoneQuery } from "./api.js";
import { nameField, textForm } from "./forms.js";
import { TOGETHER } from "./generated/words.js";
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
const WHY_VOID = {
  hand: tr("You voided it."),
  round: tr("It is void because its round was played again."),
  tournament: tr("It is void because its set no longer counts in the tournament."),
};

/** @param {Selection & {before?: string}} selection The dates are in this device's time zone. */
function queryOf(selection) {
  const given = Object.entries(selection).filter(([, value]) => value);
  return new URLSearchParams([...given, ...zoneQuery()]);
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
  /** Why the server will not take the filters, which asking again cannot change. */
  let refusal = "";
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

  async function fetchOrExplain() {
    const { from, to } = selection();
    try {
      const isReversed = from && to && new Date(from) > new Date(to);
      if (isReversed) throw new ApiError(400, tr("“From” is after “To”. Change one of the dates."));
      const take = await fetchAll(fetch, points.fetch);
      return () => {
        take();
        refusal = "";
      };
    } catch (error) {
      if (!(error instanceof ApiError && error.status === 400)) throw error;
      return () => {
        refusal = error.message;
      };
    }
  }

  function view() {
    const { from, to, room, tournament } = filters;
    const which = section(
      tr("Which results"),
      h("div.row", null, from.view(), to.view()),
      refusal && h("p.warning", { role: "alert" }, refusal),
      h("div.row", null, room.view(), tournament.view()),
      buttonBar([
        {
          label: tr("Download results"),
          look: "primary",
          disabled: refusal !== "",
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
      h("div.stack", null, which, !refusal && points.view(), hidden),
      !refusal && section(tr("Matches"), matches),
    );
  }

  return { fetch: fetchOrExplain, view };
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
function matchRow(organiser, result) {
  const { match, date, room, rules, mode, voided, void_causes, players } = result;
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
    title: matchTitle(result, isStopped),
    faded: voided,
    status: void_causes.map((cause) => WHY_VOID[cause]).join(" "),
    note: dotted(
      isStopped && tr("stopped"),
      dateAndTime(new Date(date)),
      room ? isolated(room) : players.length === 1 && tr("solo"), // The first release kept no room.
      rulesName(rules),
      mode === "climb" && gameName(mode),
      mode === "climb" && TOGETHER({ height: players.reduce((sum, it) => sum + it.height, 0) }),
      mode === "boss" && trPlural("{count} player", "{count} players", players.length),
    ),
    actions: [
      { label: tr("Watch"), href: replayLink(match) },
      voided
        ? restoring(organiser, match, void_causes)
        : { label: tr("Void"), look: "danger", act: offerVoiding },
    ],
  };
}

/**
 * The players in order of place. Against a boss nobody is ahead, so nobody is named.
 * @param {import("./answers.js").MatchSummary} result
 * @param {boolean} isStopped
 */
function matchTitle({ mode, players }, isStopped) {
  if (mode === "boss") {
    if (isStopped) return gameName(mode);
    return players.some(({ won }) => won) ? tr("The boss was beaten") : tr("The boss got away");
  }
  const names = players.map(({ name, height }) =>
    mode === "climb"
      ? tr("{label}: {value}", { label: isolated(name), value: METRES({ height }) })
      : isolated(name),
  );
  return names.length > NAMES_SHOWN ? firstAndOthers(names, NAMES_SHOWN) : commaList(names);
}

/**
 * The request undoes a voiding by hand if there is one, and otherwise overrules the other causes.
 * @param {Organiser} organiser
 * @param {string} match
 * @param {import("./answers.js").MatchSummary["void_causes"]} causes
 * @returns {import("./rows.js").Action}
 */
function restoring(organiser, match, causes) {
  const act = () => organiser.act("DELETE", `voided-matches/${match}`);
  if (causes.includes("hand")) {
    return { label: causes.length > 1 ? tr("Undo my voiding") : tr("Restore"), act };
  }
  const effect = tr(
    "It will count in the leaderboards, the ratings and its room's points, as well as any match that was played in its place. No set's score changes.",
  );
  const label = tr("Count it anyway");
  return { label, act: () => organiser.confirm(tr("Count this result?"), effect, label, act) };
}
