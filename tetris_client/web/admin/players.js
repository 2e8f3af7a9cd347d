// Everyone on the server, and the mutes, bans and names that can be undone.

import { section, textField } from "../shared/old/controls.js";
import { h, isolated } from "../shared/old/dom.js";
import { dotted } from "../shared/words.js";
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
 * @returns {import("./organiser.js").View}
 */
export function playersView(organiser) {
  const search = textField("Find a player or a room, or type the name of someone who has left", {
    type: "search",
    oninput: update,
  });
  const players = rowList("Players", "Nobody is here yet.", true);
  const more = h("p.muted", null, `Only the first ${MOST_SHOWN} are shown. Search for the others.`);
  const moderated = rowList("Muted, renamed and banned", "Nobody.", true);

  function update() {
    const typed = search.input.value.trim();
    const found = organiser.overview.players
      .filter(({ name, room }) => folded(`${name}\n${room ?? ""}`).includes(folded(typed)))
      .sort((a, b) => byName(a.name, b.name));
    const others = (/** @type {string} */ name) => ({
      label: "More",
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
        note: "is not here",
        faded: true,
        actions: [others(typed)],
      });
    }
    players.show(rows);
    more.hidden = found.length <= MOST_SHOWN;
    moderated.show(moderatedRows(organiser));
  }

  const element = h(
    "div.stack",
    null,
    section("Players", search.element, players.element, more),
    section("Muted, renamed and banned", moderated.element),
  );
  return { element, update };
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
    ...mutes.map((name) => row("mutes", name, "muted", "Unmute")),
    ...renamings.map((it) => row("renamings", it.new, `was ${isolated(it.old)}`, "Undo rename")),
    ...bans.map((it) =>
      row("bans", it.name, dotted("banned", it.address && `and all at ${it.address}`), "Unban"),
    ),
  ];
}
