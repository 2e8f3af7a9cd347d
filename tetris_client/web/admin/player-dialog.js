// All that can be done to one player.

import { h, isolated, setText } from "../shared/old/dom.js";
import { dotted } from "../shared/words.js";
import { segment } from "./api.js";
import { nameField } from "./fields.js";
import { showRefusal } from "./organiser.js";
import { buttonBar } from "./rows.js";

/** @typedef {import("./organiser.js").Organiser} Organiser */

/** @type {Record<import("./answers.js").Activity, string>} */
const ACTIVITIES = {
  lobby: "in the lobby",
  solo: "playing alone",
  lounge: "waiting in",
  watching: "watching",
  waiting: "not ready in",
  ready: "ready in",
  playing: "playing in",
};

/** @param {import("./answers.js").PlayerRow} player */
export function describePlayer({ activity, room, bot, away, muted }) {
  const doing = ACTIVITIES[activity] + (room ? ` ${isolated(room)}` : "");
  return dotted(away && "connection lost", doing, bot && "bot", muted && "muted");
}

/**
 * @param {Organiser} organiser
 * @param {string} player
 * @param {boolean} isMuted
 */
export function muteAction(organiser, player, isMuted) {
  return isMuted
    ? { label: "Unmute", act: () => organiser.act("DELETE", `mutes/${segment(player)}`) }
    : { label: "Mute", act: () => organiser.act("POST", "mutes", { player }) };
}

/**
 * @param {Organiser} organiser
 * @param {string} room
 * @param {string} player
 */
function offerRemoval(organiser, room, player) {
  const text = `They stay on the server, but cannot enter ${isolated(room)} until you let them back, on that room's page.`;
  organiser.confirm(`Remove ${isolated(player)}?`, text, "Remove", () =>
    organiser.act("POST", `rooms/${segment(room)}/removals`, { player }),
  );
}

/**
 * @param {Organiser} organiser
 * @param {string} player They need not be here.
 */
export function openPlayer(organiser, player) {
  const [about, bar] = [h("p.muted"), buttonBar()];
  /** @param {() => void} next */
  const instead = (next) => () => {
    organiser.dialogs.closeTop();
    next();
  };
  function update() {
    const { players, mutes } = organiser.overview;
    const here = players.find(({ name }) => name === player);
    const room = here?.activity === "lounge" ? null : (here?.room ?? null);
    setText(about, here ? dotted(describePlayer(here), here.address) : "Not here now.");
    bar.show([
      muteAction(organiser, player, here ? here.muted : mutes.includes(player)),
      { label: "Rename", act: instead(() => askForName(organiser, player)) },
      { label: "Seat code", act: instead(() => showSeatCode(organiser, player)) },
      room !== null && {
        label: "Remove from the room",
        look: "danger",
        act: instead(() => offerRemoval(organiser, room, player)),
      },
      { label: "Ban", look: "danger", act: instead(() => offerBan(organiser, player, null)) },
      here !== undefined && {
        label: "Ban their address",
        look: "danger",
        act: instead(() => offerBan(organiser, player, here.address)),
      },
    ]);
  }
  organiser.dialogs.open({
    title: player,
    element: h("div.stack", null, about, bar.element),
    update,
  });
}

/**
 * @param {Organiser} organiser
 * @param {string} player
 */
function askForName(organiser, player) {
  const field = nameField(organiser.catalog, "Their new name");
  const rename = () => organiser.send("POST", "renamings", { player, name: field.input.value });
  organiser.ask(`Rename ${isolated(player)}`, "Rename", rename, field.element);
}

/**
 * @param {Organiser} organiser
 * @param {string} player
 */
function showSeatCode(organiser, player) {
  organiser.send("POST", "seat-codes", { player }).then(({ code, seconds }) => {
    const use = `They type this as their name on another device. It works once, within ${seconds / 60} minutes.`;
    const element = h("div.stack", null, h("p.seat-code", null, code), h("p", null, use));
    organiser.dialogs.open({ title: `Seat code for ${isolated(player)}`, element });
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
    ? `Everyone at ${address} is put off the server and out of any tournament. Besides them, that is ${others} of those here now.`
    : "They are put off the server and out of any tournament, under any name.";
  organiser.confirm(`Ban ${isolated(player)}?`, text, "Ban", () =>
    organiser.act("POST", "bans", { player, by_address: address !== null }),
  );
}
