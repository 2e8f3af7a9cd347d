// All that can be done to one player.

import { h, isolated } from "../shared/dom.js";
import { tr, trPlural } from "../shared/translation.js";
import { dotted } from "../shared/words.js";
import { segment } from "./api.js";
import { nameField } from "./forms.js";
import { showRefusal } from "./organiser.js";
import { buttonBar } from "./rows.js";

/** @typedef {import("./organiser.js").Organiser} Organiser */

/** @type {Record<import("./answers.js").Activity, (room: string) => string>} */
const ACTIVITIES = {
  lobby: () => tr("in the lobby"),
  solo: () => tr("playing alone"),
  lounge: (room) => tr("waiting in {room}", { room }),
  watching: (room) => tr("watching {room}", { room }),
  waiting: (room) => tr("not ready in {room}", { room }),
  ready: (room) => tr("ready in {room}", { room }),
  playing: (room) => tr("playing in {room}", { room }),
};

/** @param {import("./answers.js").PlayerRow} player */
export function describePlayer({ activity, room, bot, away, muted }) {
  const doing = ACTIVITIES[activity](isolated(room ?? ""));
  return dotted(away && tr("connection lost"), doing, bot && tr("bot"), muted && tr("muted"));
}

/**
 * @param {Organiser} organiser
 * @param {string} player
 * @param {boolean} isMuted
 */
export function muteAction(organiser, player, isMuted) {
  return isMuted
    ? { label: tr("Unmute"), act: () => organiser.act("DELETE", `mutes/${segment(player)}`) }
    : { label: tr("Mute"), act: () => organiser.act("POST", "mutes", { player }) };
}

/**
 * @param {Organiser} organiser
 * @param {string} room
 * @param {string} player
 */
function offerRemoval(organiser, room, player) {
  const text = tr(
    "They stay on the server, but cannot enter {room} until you let them back, on that room's page.",
    { room: isolated(room) },
  );
  organiser.confirm(tr("Remove {name}?", { name: isolated(player) }), text, tr("Remove"), () =>
    organiser.act("POST", `rooms/${segment(room)}/removals`, { player }),
  );
}

/**
 * @param {Organiser} organiser
 * @param {string} player They need not be here.
 */
export function openPlayer(organiser, player) {
  /** @param {() => void} next */
  const instead = (next) => () => {
    organiser.dialogs.closeTop();
    next();
  };
  function view() {
    const { players, mutes } = organiser.overview;
    const here = players.find(({ name }) => name === player);
    const room = here?.activity === "lounge" ? null : (here?.room ?? null);
    const about = here ? dotted(describePlayer(here), here.address) : tr("Not here now.");
    const bar = buttonBar([
      muteAction(organiser, player, here ? here.muted : mutes.includes(player)),
      { label: tr("Rename"), act: instead(() => askForName(organiser, player)) },
      { label: tr("Seat code"), act: instead(() => showSeatCode(organiser, player)) },
      room !== null && {
        label: tr("Remove from the room"),
        look: "danger",
        act: instead(() => offerRemoval(organiser, room, player)),
      },
      { label: tr("Ban"), look: "danger", act: instead(() => offerBan(organiser, player, null)) },
      here !== undefined && {
        label: tr("Ban their address"),
        look: "danger",
        act: instead(() => offerBan(organiser, player, here.address)),
      },
    ]);
    return h("div.stack", null, h("p.muted", null, about), bar);
  }
  organiser.dialogs.open({ title: player, view });
}

/**
 * @param {Organiser} organiser
 * @param {string} player
 */
function askForName(organiser, player) {
  const field = nameField(organiser.catalog, tr("Their new name"));
  const rename = () => organiser.send("POST", "renamings", { player, name: field.value });
  organiser.ask(tr("Rename {name}", { name: isolated(player) }), tr("Rename"), rename, () =>
    field.view(),
  );
}

/**
 * @param {Organiser} organiser
 * @param {string} player
 */
function showSeatCode(organiser, player) {
  organiser.send("POST", "seat-codes", { player }).then(({ code, seconds }) => {
    const use = trPlural(
      "They type this as their name on another device. It works once, within {count} minute.",
      "They type this as their name on another device. It works once, within {count} minutes.",
      seconds / 60,
    );
    const view = () => h("div.stack", null, h("p.seat-code", null, code), h("p", null, use));
    organiser.dialogs.open({ title: tr("Seat code for {name}", { name: isolated(player) }), view });
  }, showRefusal);
}

/**
 * @param {Organiser} organiser
 * @param {string} player
 * @param {string | null} address
 */
function offerBan(organiser, player, address) {
  const others = organiser.overview.players.filter((it) => it.address === address).length - 1;
  const text = address
    ? tr(
        "Everyone at {address} is put off the server and out of any tournament. Besides them, that is {count} of those here now.",
        { address, count: others },
      )
    : tr("They are put off the server and out of any tournament, under any name.");
  organiser.confirm(tr("Ban {name}?", { name: isolated(player) }), text, tr("Ban"), () =>
    organiser.act("POST", "bans", { player, by_address: address !== null }),
  );
}
