// The dialog for one player: muting, and for the host their team, handicap and removal.

import { isParty, speedsOf } from "../../shared/catalog.js";
import { button, h, isolated } from "../../shared/dom.js";
import { TEAM_NAMES } from "../../shared/generated/words.js";
import { tr } from "../../shared/translation.js";
import { choice, toggle } from "../../shared/ui/controls.js";
import { confirmDialog } from "../../shared/ui/prompts.js";
import { speedText } from "../../shared/ui/room-settings.js";

/** @typedef {import("../app.js").App} App */

const PERCENTS = [0, 25, 50, 75, 100, 125, 150, 200, 300, 400];
const GRAVITIES = [10, 25, 50, 75, 100];
const NO_HANDICAP = { sent: 100, received: 100, speed: null, gravity: 100 };

/**
 * @param {App} app
 * @param {string} name
 * @returns {import("../../shared/ui/dialogs.js").Dialog}
 */
export function memberDialog(app, name) {
  const find = () => app.room?.members.find((member) => member.name === name);
  /** @type {{muted: boolean, list: unknown} | null} Shown until the server sends another list. */
  let asked = null;

  /** @param {boolean} muted */
  function mute(muted) {
    asked = { muted, list: app.session.muted };
    app.send({ type: "mute", player: name, muted });
  }

  function view() {
    const [room, member, list] = [app.room, find(), app.session.muted];
    if (!room || !member) return null;
    const isMuted = asked?.list === list ? asked.muted : list.includes(name);
    return h(
      "div",
      null,
      name !== app.session.name &&
        !member.level &&
        toggle(tr("Mute"), isMuted, mute, { help: tr("You will not see their chat") }),
      name === app.session.name &&
        h(
          "div.stack",
          null,
          button(tr("Your name, badge and devices"), () => app.openPlayer()),
        ),
      app.isHost && hostControls(app, room, member),
    );
  }
  return { title: name, view, isOver: () => app.isPlaced && !find() };
}

/**
 * @param {App} app
 * @param {import("../../shared/generated/events.js").RoomState} room
 * @param {import("../../shared/generated/events.js").MemberState} member
 */
function hostControls(app, room, { name, team, handicap, level }) {
  const { sent, received, speed, gravity } = handicap ?? NO_HANDICAP;
  const options = { enabled: !room.playing };
  /** @type {(part: string) => (value: number | null) => void} */
  const set = (part) => (value) =>
    app.hostChanges.assign(name, { handicap: { sent, received, speed, gravity, [part]: value } });
  const setTeam = (/** @type {number} */ to) => app.hostChanges.assign(name, { team: to });
  const percent = (/** @type {number} */ count) => tr("{count}%", { count });
  const teams = [...TEAM_NAMES.keys()].slice(0, room.teams);
  const takesHandicaps = !isParty(app.catalog, room.mode);
  const speeds = [null, ...speedsOf(app.catalog)];

  function remove() {
    const act = () => app.send({ type: "remove", player: name });
    const warning = tr("{name} cannot come back to this room.", { name: isolated(name) });
    if (level) act();
    else app.dialogs.open(confirmDialog(tr("Remove this player?"), warning, tr("Remove"), act));
  }
  return h(
    "div.stack",
    null,
    h(
      "div",
      null,
      team !== null &&
        choice(tr("Team"), teams, (each) => TEAM_NAMES[each], team, setTeam, options),
      takesHandicaps && [
        choice(tr("Garbage sent"), PERCENTS, percent, sent, set("sent"), options),
        choice(tr("Garbage received"), PERCENTS, percent, received, set("received"), options),
        choice(tr("Starting speed"), speeds, speedText, speed, set("speed"), options),
        choice(tr("Gravity"), GRAVITIES, percent, gravity, set("gravity"), {
          ...options,
          help: tr("With less, their pieces fall more slowly"),
        }),
      ],
    ),
    takesHandicaps &&
      h("small", null, tr("Everyone sees a handicap, and a match with one is not ranked.")),
    name !== app.session.name && button(tr("Remove from the room"), remove, "danger"),
    level > 0 &&
      room.playing &&
      h("small", null, tr("A bot that is playing leaves when the match ends.")),
  );
}
