// The tab of players: those who are here, all whom the server knows, doubles, and what to undo.

import { h } from "../../shared/dom.js";
import { tr } from "../../shared/translation.js";
import { section, segments } from "../../shared/ui/controls.js";
import { dotted } from "../../shared/words.js";
import { fetchAll, Polled } from "../polled.js";
import { steadyRows, withCount } from "../rows.js";
import { SteadyList } from "../steady-list.js";
import { changeList } from "./changes.js";
import { describeFound, describeOwnName, describePresence } from "./descriptions.js";
import { doubleList } from "./merges.js";
import { muteAction, nicknameAction } from "./player-actions.js";
import { openPlayer } from "./player-dialog.js";
import { PlayerSearch } from "./search.js";

/** @typedef {import("../organiser.js").Organiser} Organiser */
/** @typedef {import("../answers.js").PlayerRow} PlayerRow */
/** @typedef {import("../answers.js").FoundPlayer} FoundPlayer */
/** @typedef {typeof PARTS[number]} Part */

const MOST_SHOWN = 300;
const MERGES_GOOD_FOR_SECONDS = 15;
const PARTS = /** @type {const} */ (["here", "everyone", "doubles", "changes"]);
const byName = new Intl.Collator([], { numeric: true }).compare;
const folded = (/** @type {string} */ text) =>
  text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase();

/**
 * @param {Organiser} organiser
 * @returns {import("../organiser.js").Page}
 */
export function playersPage(organiser) {
  /** @type {Part} */
  let part = "here";
  /** @type {SteadyList<PlayerRow | FoundPlayer>} */
  const people = new SteadyList((it) => it.id);
  /** @type {() => boolean} A search finds those who have left, wherever it is typed. */
  const asksServer = () => part === "everyone" || (part === "here" && search.typed !== "");
  const search = new PlayerSearch(organiser, tr("Find a player or a room"), asksServer);
  search.onChange = () => people.clear();
  /** @type {Polled<import("../answers.js").Merges>} */
  const merges = new Polled(organiser, () => "merges", MERGES_GOOD_FOR_SECONDS);
  const [doubles, changes] = [doubleList(organiser, merges), changeList(organiser, merges)];

  function open() {
    search.rewind();
    merges.expire();
    doubles.clear();
    changes.clear();
  }

  /** @param {Part} chosen */
  function choose(chosen) {
    part = chosen;
    open();
    organiser.refresh();
  }

  /** @param {Part} each */
  const partName = (each) =>
    ({
      here: tr("Here"),
      everyone: tr("All"),
      doubles: withCount(tr("Doubles"), merges.answer?.likely.length ?? 0),
      changes: tr("Changes"),
    })[each];

  function playerList() {
    const { players } = organiser.overview;
    const [typed, live] = [folded(search.typed), new Map(players.map((it) => [it.id, it]))];
    const matching = (part === "here" ? players : [])
      .filter((it) => folded(`${it.name}\n${it.own_name}\n${it.room ?? ""}`).includes(typed))
      .sort((a, b) => byName(a.own_name, b.own_name));
    const found = asksServer() ? search.players : [];
    const rows = people
      .arrange([...matching.slice(0, MOST_SHOWN), ...(found ?? [])])
      .map(({ item, isGone }) => playerRow(organiser, live.get(item.id), item, isGone));
    const nobody = typed ? tr("Nobody has such a name.") : tr("Nobody is here yet.");
    const more = tr("Only the first {count} are shown. Search for the others.", {
      count: MOST_SHOWN,
    });
    return [
      search.field.view(),
      steadyRows(tr("Players"), rows, found ? nobody : tr("Loading…")),
      matching.length > MOST_SHOWN && h("p.muted.more", null, more),
      search.pager(),
    ];
  }

  const lists = {
    here: playerList,
    everyone: playerList,
    doubles: doubles.view,
    changes: changes.view,
  };
  const view = () =>
    section(
      tr("Players"),
      segments(tr("Which players"), PARTS, partName, part, choose, { hidesLegend: true }),
      lists[part](),
    );
  return { view, open, fetch: () => fetchAll(search.fetch, merges.fetch) };
}

/**
 * @param {Organiser} organiser
 * @param {PlayerRow | undefined} here
 * @param {PlayerRow | FoundPlayer} known What was last heard of them.
 * @param {boolean} isGone
 * @returns {import("../rows.js").Row}
 */
function playerRow(organiser, here, known, isGone) {
  const player = here ?? known;
  // The name of someone who has left may be another's by now, so only their dialog acts on them.
  const disabled = isGone && !here;
  const absence = disabled || "activity" in known ? tr("has left") : describeFound(known);
  return {
    key: player.id,
    title: player.name,
    note: here ? dotted(describeOwnName(here), describePresence(here)) : absence,
    isPerson: true,
    badge: player.badge,
    faded: here?.away ?? true,
    actions: [
      { ...nicknameAction(organiser, player), disabled, look: "widest" },
      { ...muteAction(organiser, player), disabled },
      { label: tr("More"), act: () => openPlayer(organiser, player.name, player.id) },
    ],
  };
}
