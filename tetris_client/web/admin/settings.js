// The game's own settings dialog, for a room or a tournament that the organiser changes.

import { BOSS_NAMES } from "../shared/generated/words.js";
import { tr, trPlural } from "../shared/translation.js";
import { roomSettingsDialog } from "../shared/ui/room-settings.js";
import { dotted, gameName, rulesName } from "../shared/words.js";
import { FIRST_TO_NOTE } from "./generated/words.js";
import { actAfterAsking } from "./losses.js";

/** @typedef {import("./answers.js").RoomSettings} RoomSettings */

export const PARTY_MODES = ["climb", "boss"];
/** What a set between two has no use for. */
export const NOT_FOR_PAIRS = [
  "teams",
  "seats",
  "auto_start",
  "hold_start",
  "guest_bots",
  ...PARTY_MODES,
];

/**
 * @param {import("./organiser.js").Organiser} organiser
 * @param {string} path Of the room or the tournament.
 * @param {() => {settings: RoomSettings, playing: boolean} | null} current
 * @param {string[]} omitted
 * @param {() => boolean} [hasScore] Whether there is a score that a change might lose.
 */
export function openSettings(organiser, path, current, omitted, hasScore) {
  const owner = {
    catalog: organiser.catalog,
    dialogs: organiser.dialogs,
    isHost: true,
    get room() {
      const now = current();
      if (!now) return null;
      return { ...now.settings, playing: now.playing, locked: !!now.settings.password, host: "" };
    },
    hostChanges: {
      /** @param {object} change */
      configure(change) {
        if (hasScore?.()) {
          const question = { title: tr("Change the settings?"), verb: tr("Change them") };
          actAfterAsking(organiser, question, "PATCH", path, change);
          return;
        }
        // A second change may come before the answer, and options are sent all together.
        organiser.change(path, change, current()?.settings ?? {}, change);
      },
    },
  };
  organiser.dialogs.open({ ...roomSettingsDialog(owner, omitted), isOver: () => !current() });
}

/** @param {RoomSettings} settings */
export function describeSettings({ rules, mode, boss = 0, first_to, teams, options, password }) {
  return dotted(
    rulesName(rules),
    gameName(mode),
    mode === "boss" && BOSS_NAMES[boss],
    !PARTY_MODES.includes(mode) && FIRST_TO_NOTE({ wins: first_to }),
    teams && trPlural("{count} team", "{count} teams", teams),
    Object.keys(options).length && tr("changed options"),
    password && tr("has a password"),
  );
}
