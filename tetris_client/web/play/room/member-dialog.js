// The dialog for one player: muting, and for the host their team, handicap and removal.

import { speedsOf } from "../../shared/catalog.js";
import { choice, toggle } from "../../shared/old/controls.js";
import { button, h, isolated } from "../../shared/old/dom.js";
import { confirmDialog } from "../../shared/old/prompts.js";
import { TEAM_NAMES } from "../../shared/words.js";
import { renameDialog } from "../home/name-field.js";

const PERCENTS = [0, 25, 50, 75, 100, 125, 150, 200, 300, 400];
const NO_HANDICAP = { sent: 100, received: 100, speed: null };

/**
 * @param {import("../app.js").App} app
 * @param {string} name
 * @returns {import("../../shared/old/dialogs.js").DialogView}
 */
export function memberDialog(app, name) {
  const find = () => app.room?.members.find((member) => member.name === name);
  /** @param {Partial<import("../../shared/net/events.js").Handicap>} change */
  const handicap = (change) =>
    app.hostChanges.assign(name, { handicap: { ...NO_HANDICAP, ...find()?.handicap, ...change } });
  const teams = TEAM_NAMES.map((_, team) => team).slice(0, app.room?.teams);
  const team = choice(
    "Team",
    teams,
    (n) => TEAM_NAMES[n],
    (n) => app.hostChanges.assign(name, { team: n }),
  );
  const sent = choice(
    "Garbage sent",
    PERCENTS,
    (n) => `${n}%`,
    (n) => handicap({ sent: n }),
  );
  const received = choice(
    "Garbage received",
    PERCENTS,
    (n) => `${n}%`,
    (n) => handicap({ received: n }),
  );
  const speed = choice(
    "Starting speed",
    [null, ...speedsOf(app.catalog)],
    (n) => (n ? `${n} a second` : "The room's"),
    (n) => handicap({ speed: n }),
  );
  const remove = () => {
    const act = () => app.send({ type: "remove", player: name });
    app.dialogs.open(
      confirmDialog(
        "Remove this player?",
        `${isolated(name)} cannot come back to this room.`,
        "Remove",
        act,
      ),
    );
  };
  const last =
    name === app.session.name
      ? button("Change your name", () => app.dialogs.open(renameDialog(app)))
      : button("Remove from the room", remove, "danger");
  const note = h("small", null, "Everyone sees a handicap, and a match with one is not ranked.");
  const rows = h("div", null, team.element, sent.element, received.element, speed.element);
  const mute = toggle(
    "Mute",
    (muted) => app.send({ type: "mute", player: name, muted }),
    "You will not see their chat",
  );
  mute.element.hidden = name === app.session.name;
  const hosting = h("div.stack", null, rows, note, last);
  /** @type {unknown} */
  let shownMuted;
  return {
    title: name,
    element: h("div", null, mute.element, hosting),
    isOver: () => !find(),
    update() {
      const { muted } = app.session;
      if (muted !== shownMuted) mute.set(muted.includes(name));
      shownMuted = muted;
      hosting.hidden = !app.isHost;
      const member = find();
      const idle = !app.room?.playing;
      const values = member?.handicap ?? NO_HANDICAP;
      team.element.hidden = typeof member?.team !== "number";
      // A new name is a new connection, which would forfeit the match.
      last.hidden = !idle && name === app.session.name;
      team.set(member?.team ?? 0, idle);
      sent.set(values.sent, idle);
      received.set(values.received, idle);
      speed.set(values.speed, idle);
    },
  };
}
