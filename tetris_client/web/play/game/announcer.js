/** What a match says aloud, besides a board's own sounds: tones, and words for a screen reader. */

import { callOuts, rowsWaiting } from "../../shared/draw/effects.js";
import { playSound } from "../../shared/sound.js";
import { LANGUAGE, tr, trContext } from "../../shared/translation.js";
import { announce, toast } from "../../shared/ui/messages.js";
import { countOf } from "../../shared/ui/overlay.js";
import { describeEligibility } from "../../shared/words.js";
import { describeStanding, standingOf } from "./standing.js";

const PHASES = {
  countdown: tr("Get ready"),
  running: trContext("a match begins", "Go"),
  paused: tr("Paused"),
  over: "",
};

/**
 * Returns what to call on each frame, with the followed board's sounds.
 * @param {import("../app.js").App} app
 * @param {import("../../shared/net/client-match.js").ClientMatch} match
 * @returns {(sounds: string[]) => void}
 */
export function announcer(app, match) {
  /** @type {Map<string, unknown>} */
  const seen = new Map();
  const { party } = match.ruleData.mode;

  /** @type {(what: string, value: unknown) => boolean} The first value of a kind is no change. */
  function changed(what, value) {
    const before = seen.has(what) ? seen.get(what) : value;
    seen.set(what, value);
    return before !== value;
  }

  return (sounds) => {
    const { phase, seat, end, eligibility } = match;
    const count = countOf(match);
    const status = seat === null ? null : match.confirmed(seat)?.status;
    const said = [];
    if (count && seen.get("count") !== count) sounds.push("count");
    seen.set("count", count);
    if (changed("phase", phase)) {
      if (phase === "running") sounds.push("go");
      if (end) {
        const { winners, standings } = end.result;
        const won =
          seat === null || winners.includes(seat) || standings[seat].outcome === "finished";
        sounds.push((party?.boss ? winners.length > 0 : won) ? "win" : "lose");
      } else {
        said.push(PHASES[phase]);
      }
    }
    if (status && changed("pieces", status.pieces) && status.last_lock) {
      const lines = callOuts(status.last_lock, match.ruleData.rules.scoring.back_to_back);
      // A screen reader would spell out a word in capitals.
      said.push(...lines.map(([text]) => text.toLocaleLowerCase(LANGUAGE)));
    }
    const waiting = status && rowsWaiting(status);
    if (changed("garbage", waiting) && waiting)
      said.push(tr("Garbage waiting: {rows}", { rows: waiting }));
    if (sounds.includes("danger") && seat !== null) said.push(tr("The stack is high"));
    if (match.setup.seats > 2 && !match.setup.teams.length && !party) {
      const { place, left } = standingOf(match);
      if (changed("standing", -place || left)) said.push(describeStanding(place, left));
    }
    // The line under the boards says it too, but a player's eyes are on the well.
    const isDemoted = eligibility && changed("ranked", eligibility.ranked) && !eligibility.ranked;
    // A game beside the room can lose its ranking as it is ended for the room's match.
    if (isDemoted && app.settings.statistics && !end && !match.start.in_room) {
      toast(describeEligibility(eligibility));
    }
    if (said.length) announce(said.join(". "));
    for (const sound of sounds) playSound(sound, app.settings.volume);
  };
}
