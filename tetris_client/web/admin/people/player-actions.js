// Keeping one player in order: their name, chat and bans.

import { isolated } from "../../shared/dom.js";
import { tr } from "../../shared/translation.js";
import { segment } from "../api.js";
import { nameField } from "../forms.js";
import { actAfterAsking } from "../losses.js";

/** @typedef {import("../organiser.js").Organiser} Organiser */
/** @typedef {import("../rows.js").Action} Action */

/**
 * @param {Organiser} organiser
 * @param {{name: string, muted: boolean}} player
 * @returns {Action}
 */
export function muteAction(organiser, { name, muted }) {
  return muted
    ? { label: tr("Unmute"), act: () => organiser.act("DELETE", `mutes/${segment(name)}`) }
    : { label: tr("Mute"), act: () => organiser.act("POST", "mutes", { player: name }) };
}

/**
 * @param {Organiser} organiser
 * @param {{name: string, renamed: boolean}} player
 * @returns {Action}
 */
export function nicknameAction(organiser, { name, renamed }) {
  const give = () => organiser.act("POST", "renamings", { player: name });
  const undo = () => organiser.act("DELETE", `renamings/${segment(name)}`);
  return renamed
    ? { label: tr("Undo rename"), act: undo }
    : { label: tr("Give a nickname"), act: give };
}

/**
 * @param {Organiser} organiser
 * @param {string} player
 */
export function askForName(organiser, player) {
  const field = nameField(organiser.catalog, tr("Their new name"));
  const rename = () => organiser.send("POST", "renamings", { player, name: field.value });
  organiser.ask(tr("Rename {name}", { name: isolated(player) }), tr("Rename"), rename, () =>
    field.view(),
  );
}

/**
 * @param {Organiser} organiser
 * @param {string} room
 * @param {string} player
 */
export function offerRemoval(organiser, room, player) {
  const text = tr(
    "They stay on the server, but cannot enter {room} until you let them back, on that room's page.",
    { room: isolated(room) },
  );
  const title = tr("Remove {name}?", { name: isolated(player) });
  const path = `rooms/${segment(room)}/removals`;
  actAfterAsking(organiser, { title, text, verb: tr("Remove") }, "POST", path, { player });
}

/**
 * @param {Organiser} organiser
 * @param {string} player
 * @param {string | null} address
 */
export function offerBan(organiser, player, address) {
  const others = organiser.overview.players.filter((it) => it.address === address).length - 1;
  const text = address
    ? tr(
        "Everyone at {address} is put off the server and out of any tournament. Besides them, that is {count} of those here now.",
        { address, count: others },
      )
    : tr("They are put off the server and out of any tournament, under any name.");
  const question = { title: tr("Ban {name}?", { name: isolated(player) }), text, verb: tr("Ban") };
  actAfterAsking(organiser, question, "POST", "bans", { player, by_address: address !== null });
}
