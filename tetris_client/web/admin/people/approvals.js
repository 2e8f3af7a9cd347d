// Names that wait for the organiser's approval.

import { button, h, isolated } from "../../shared/dom.js";
import { tr } from "../../shared/translation.js";
import { segment } from "../api.js";
import { steadyRows } from "../rows.js";
import { SteadyList } from "../steady-list.js";

/** @typedef {import("../organiser.js").Organiser} Organiser */
/** @typedef {import("../answers.js").Renaming} Renaming */

/** @param {Organiser} organiser */
export function approvalList(organiser) {
  /** @type {SteadyList<Renaming>} Someone who asks for another name gets another row. */
  const list = new SteadyList((it) => it.old);
  return () => {
    const { unapproved, name_policy } = organiser.overview;
    const rows = list
      .arrange(unapproved)
      .map(({ item, isGone }) => approvalRow(organiser, item, isGone));
    function approveAll() {
      for (const { old } of unapproved) organiser.act("POST", "approvals", { player: old });
    }
    const help =
      name_policy === "approved"
        ? tr(
            "Each plays under a nickname until you approve. Refuse any that is unfit, then approve the rest.",
          )
        : tr("Names wait here if you choose Each one approved, on the Evening tab.");
    return [
      h("p.muted", null, help),
      button(tr("Approve all"), approveAll, "primary small", { disabled: !unapproved.length }),
      steadyRows(tr("New names"), rows, tr("Nobody is waiting.")),
    ];
  };
}

/**
 * A name is refused by making its nickname the organiser's own choice.
 * @param {Organiser} organiser
 * @param {Renaming} request
 * @param {boolean} isSettled
 * @returns {import("../rows.js").Row}
 */
function approvalRow(organiser, { old: player, new: nickname }, isSettled) {
  const here = organiser.overview.players.find((it) => it.own_name === player);
  const [isApproved, isRefused] = [here?.name === player, here?.renamed ?? false];
  const shown = here?.name ?? nickname;
  const approve = () => organiser.act("POST", "approvals", { player });
  const refuse = () => organiser.act("POST", "renamings", { player, name: nickname });
  /** @param {string} list */
  const undo = (list) => ({
    label: tr("Undo"),
    act: () => organiser.act("DELETE", `${list}/${segment(shown)}`),
  });
  return {
    title: player,
    note: here ? tr("shown as {name}", { name: isolated(shown) }) : tr("No longer asking."),
    faded: isSettled,
    actions: [
      isRefused
        ? undo("renamings")
        : { label: isApproved ? tr("Approved") : tr("Approve"), act: approve, disabled: isSettled },
      isApproved && !isRefused
        ? undo("approvals")
        : { label: isRefused ? tr("Refused") : tr("Refuse"), act: refuse, disabled: isSettled },
    ],
  };
}
