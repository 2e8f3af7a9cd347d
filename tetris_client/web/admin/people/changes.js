// The mutes, renamings, bans and merges that are in force, each with its undo.

import { isolated } from "../../shared/dom.js";
import { tr } from "../../shared/translation.js";
import { segment } from "../api.js";
import { steadyRows } from "../rows.js";
import { SteadyList } from "../steady-list.js";

/**
 * @typedef {object} Change
 * @property {string} list The API's, from which undoing it deletes the name.
 * @property {string} name
 * @property {string} note
 * @property {string} undo
 */

/**
 * @param {import("../answers.js").Overview} overview
 * @param {import("../answers.js").Merge[]} merges
 * @returns {Change[]}
 */
function changesOf({ mutes, renamings, bans }, merges) {
  /** @type {(list: string, name: string, note: string, undo: string) => Change} */
  const change = (list, name, note, undo) => ({ list, name, note, undo });
  return [
    ...mutes.map((name) => change("mutes", name, tr("muted"), tr("Unmute"))),
    ...renamings.map((it) =>
      change("renamings", it.new, tr("was {name}", { name: isolated(it.old) }), tr("Undo rename")),
    ),
    ...bans.map(({ name, address }) => {
      const note = address ? tr("banned · and all at {address}", { address }) : tr("banned");
      return change("bans", name, note, tr("Unban"));
    }),
    ...merges.map(({ player, into }) => {
      const note = tr("merged into {name}", { name: isolated(into) });
      return change("merges", player, note, tr("Undo merge"));
    }),
  ];
}

/**
 * @param {import("../organiser.js").Organiser} organiser
 * @param {import("../polled.js").Polled<import("../answers.js").Merges>} merges
 */
export function changeList(organiser, merges) {
  const keyOf = (/** @type {Change} */ { list, name }) => `${list}/${segment(name)}`;
  const changes = new SteadyList(keyOf);

  function view() {
    const current = changesOf(organiser.overview, merges.answer?.merges ?? []);
    const rows = changes.arrange(current).map(({ item, isGone }) => ({
      key: keyOf(item),
      title: item.name,
      note: isGone ? tr("no longer applies") : item.note,
      faded: isGone,
      actions: [
        { label: item.undo, disabled: isGone, act: () => organiser.act("DELETE", keyOf(item)) },
      ],
    }));
    return steadyRows(tr("Changes"), rows, tr("Nobody is muted, renamed, banned or merged."));
  }
  return { view, clear: () => changes.clear() };
}
