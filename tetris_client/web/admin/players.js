// Everyone on the server, and the mutes, bans and names that can be undone.

import { h, isolated, memo } from "../shared/dom.js";
import { tr } from "../shared/translation.js";
import { section, TextField } from "../shared/ui/controls.js";
import { segment } from "./api.js";
import { describePlayer, muteAction, openPlayer } from "./player-dialog.js";
import { rowList } from "./rows.js";

/** @typedef {import("./organiser.js").Organiser} Organiser */
/** @typedef {import("./rows.js").Row} Row */

const MOST_SHOWN = 300;
const byName = new Intl.Collator([], { numeric: true }).compare;
const folded = (/** @type {string} */ text) => text.normalize("NFKC").toLowerCase();

/**
 * @param {Organiser} organiser
 * @returns {import("./organiser.js").Page}
 */
export function playersPage(organiser) {
  const search = new TextField(
    tr("Find a player or a room, or type the name of someone who has left"),
    { type: "search" },
  );

  /** @param {string} typed */
  function matching(typed) {
    const found = organiser.overview.players
      .filter(({ name, room }) => folded(`${name}\n${room ?? ""}`).includes(folded(typed)))
      .sort((a, b) => byName(a.name, b.name));
    const others = (/** @type {string} */ name) => ({
      label: tr("More"),
      act: () => openPlayer(organiser, name),
    });
    /** @type {Row[]} */
    const rows = found.slice(0, MOST_SHOWN).map((player) => ({
      title: player.name,
      note: describePlayer(player),
      isPerson: true,
      faded: player.away,
      actions: [muteAction(organiser, player.name, player.muted), others(player.name)],
    }));
    if (typed && !found.some(({ name }) => folded(name) === folded(typed))) {
      rows.push({
        key: "",
        title: typed,
        note: tr("is not here"),
        faded: true,
        actions: [others(typed)],
      });
    }
    const more = tr("Only the first {count} are shown. Search for the others.", {
      count: MOST_SHOWN,
    });
    return [
      rowList(tr("Players"), rows, tr("Nobody is here yet."), true),
      found.length > MOST_SHOWN && h("p.muted.more", null, more),
    ];
  }

  function view() {
    const typed = search.value.trim();
    const players = memo("div", null, [typed, organiser.overview.players], () => matching(typed));
    const moderated = tr("Muted, renamed and banned");
    return h(
      "div.stack",
      null,
      section(tr("Players"), search.view(), players),
      section(moderated, rowList(moderated, moderatedRows(organiser), tr("Nobody."), true)),
    );
  }
  return { view };
}

/**
 * @param {Organiser} organiser
 * @returns {Row[]}
 */
function moderatedRows(organiser) {
  const { mutes, renamings, bans } = organiser.overview;
  /** @type {(list: string, name: string, note: string, label: string) => Row} */
  const row = (list, name, note, label) => ({
    key: `${list} ${name}`,
    title: name,
    note,
    actions: [{ label, act: () => organiser.act("DELETE", `${list}/${segment(name)}`) }],
  });
  return [
    ...mutes.map((name) => row("mutes", name, tr("muted"), tr("Unmute"))),
    ...renamings.map((it) =>
      row("renamings", it.new, tr("was {name}", { name: isolated(it.old) }), tr("Undo rename")),
    ),
    ...bans.map(({ name, address }) => {
      const note = address ? tr("banned · and all at {address}", { address }) : tr("banned");
      return row("bans", name, note, tr("Unban"));
    }),
  ];
}
