// One player, whether or not they are here: what is known of them, and all that can be done.

import { h, isolated } from "../../shared/dom.js";
import { tr } from "../../shared/translation.js";
import { section } from "../../shared/ui/controls.js";
import { dotted } from "../../shared/words.js";
import { segment } from "../api.js";
import { DEVICE_LAST_USED, REMOVE_DEVICE, UNKNOWN_DEVICE } from "../generated/words.js";
import { Polled } from "../polled.js";
import { buttonGrid, playerBadge, steadyRows } from "../rows.js";
import { SteadyList } from "../steady-list.js";
import { describeAbsence, describeIdentity, describePresence, timeOrDay } from "./descriptions.js";
import { offerToForgetPlayer } from "./forgetting.js";
import { chooseDouble, undoMergeAction } from "./merges.js";
import {
  askForName,
  muteAction,
  nicknameAction,
  offerBan,
  offerRemoval,
} from "./player-actions.js";
import { showSeatCode } from "./seat-code.js";

/** @typedef {import("../organiser.js").Organiser} Organiser */
/** @typedef {import("../answers.js").PlayerReport} PlayerReport */
/** @typedef {import("../answers.js").PlayerRow} PlayerRow */
/** @typedef {import("../answers.js").DeviceRow} DeviceRow */

/**
 * @param {Organiser} organiser
 * @param {string} name
 * @param {string} [id] Once this is known, the dialog follows the player through any rename.
 */
export function openPlayer(organiser, name, id) {
  const path = () => (id ? `players-by-id/${id}` : `players/${segment(name)}`);
  /** @type {Polled<PlayerReport>} */
  const report = new Polled(organiser, path, 0);
  /** @type {PlayerReport | null | undefined} */
  let player;
  /** @type {SteadyList<DeviceRow>} */
  const devices = new SteadyList((it) => it.id);

  function view() {
    if (report.answer !== undefined) player = report.answer;
    if (player === undefined) return h("p.muted", null, tr("Loading…"));
    if (!player) return h("p", null, tr("This player has gone."));
    ({ id, name } = player);
    const shown = player;
    const here = organiser.overview.players.find((it) => it.id === id);
    const deviceRows = devices
      .arrange(player.devices)
      .map(({ item, isGone }) => deviceRow(organiser, shown, item, isGone));
    const mergedRows = player.merged.map((title) => ({
      title,
      actions: [undoMergeAction(organiser, title)],
    }));
    return h(
      "div.stack",
      null,
      summary(player, here),
      buttonGrid(actionsOn(organiser, player, here)),
      mergedRows.length > 0 &&
        section(tr("Merged into them"), steadyRows(tr("Merged into them"), mergedRows)),
      section(
        tr("Their devices"),
        steadyRows(tr("Their devices"), deviceRows, tr("They have no device yet.")),
      ),
    );
  }
  const dialog = {
    get title() {
      return name;
    },
    view,
  };
  organiser.openLive(dialog, report.fetch);
}

/**
 * @param {PlayerReport} player
 * @param {PlayerRow | undefined} here
 */
function summary(player, here) {
  const who = describeIdentity(player);
  const where = here ? dotted(describePresence(here), here.address) : describeAbsence(player);
  const words = h("div.words", null, h("b", null, who), h("small", null, where));
  return h("div.summary", null, playerBadge(player.name, player.badge), words);
}

/**
 * One that does not apply just now is disabled, so that the others keep their places.
 * @param {Organiser} organiser
 * @param {PlayerReport} player
 * @param {PlayerRow | undefined} here
 * @returns {import("../rows.js").Actions}
 */
function actionsOn(organiser, player, here) {
  const { name, own_name } = player;
  const room = here?.activity === "lounge" ? null : (here?.room ?? null);
  /** @type {(label: string, next: () => void) => import("../rows.js").Action} */
  const opening = (label, next) => ({
    label,
    act() {
      organiser.dialogs.closeTop();
      next();
    },
  });
  /** @type {(label: string, next: () => void, disabled?: boolean) => import("../rows.js").Action} */
  const grave = (label, next, disabled) => ({ ...opening(label, next), look: "danger", disabled });
  const approve = () => organiser.act("POST", "approvals", { player: own_name });
  const unapprove = () => organiser.act("DELETE", `approvals/${segment(name)}`);
  return [
    nicknameAction(organiser, player),
    opening(tr("Rename"), () => askForName(organiser, name)),
    muteAction(organiser, player),
    opening(tr("Seat code"), () => showSeatCode(organiser, name)),
    opening(tr("Merge with another"), () => chooseDouble(organiser, player)),
    player.approved
      ? { label: tr("Undo approval"), act: unapprove }
      : { label: tr("Approve their name"), act: approve, disabled: !canApprove(organiser, player) },
    grave(tr("Remove from the room"), () => offerRemoval(organiser, room ?? "", name), !room),
    player.banned
      ? { label: tr("Unban"), act: () => organiser.act("DELETE", `bans/${segment(name)}`) }
      : grave(tr("Ban"), () => offerBan(organiser, name, null)),
    grave(tr("Ban their address"), () => offerBan(organiser, name, here?.address ?? null), !here),
    grave(tr("Forget"), () => offerToForgetPlayer(organiser, player)),
  ];
}

/**
 * Approval also uncovers a real name that happens to hold a blocked word.
 * @param {Organiser} organiser
 * @param {PlayerReport} player
 */
function canApprove({ overview }, { name, own_name, renamed }) {
  return name !== own_name && !renamed && ["any", "approved"].includes(overview.name_policy);
}

/**
 * @param {Organiser} organiser
 * @param {PlayerReport} player
 * @param {DeviceRow} device
 * @param {boolean} isGone
 * @returns {import("../rows.js").Row}
 */
function deviceRow(organiser, { name }, { id, label, seen, in_use }, isGone) {
  const warning = tr(
    "To play as {name} on it again, they will need a code or to ask you. Their results stay.",
    { name: isolated(name) },
  );
  const remove = () =>
    organiser.confirm(REMOVE_DEVICE, warning, tr("Remove"), () =>
      organiser.act("DELETE", `players/${segment(name)}/devices/${id}`),
    );
  const use = in_use ? tr("In use now") : seen && DEVICE_LAST_USED({ date: timeOrDay(seen) });
  return {
    key: id,
    title: label || UNKNOWN_DEVICE,
    note: isGone ? tr("Removed") : (use ?? ""),
    faded: isGone,
    actions: [{ label: tr("Remove"), act: remove, disabled: isGone }],
    unshown: name,
  };
}
