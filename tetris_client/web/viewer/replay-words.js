/** A replay in words. A test holds the title, the result and the figures equal to the window's. */

import { isolated } from "../shared/dom.js";
import { isTimed } from "../shared/engine/rule-data.js";
import { TICKS_PER_SECOND } from "../shared/generated/constants.js";
import { BOSS_NAMES, METRES, TEAM_NAMES } from "../shared/generated/words.js";
import { grouped, say, tr, trPlural } from "../shared/translation.js";
import {
  clockText,
  dateAndTime,
  fixed,
  ordinal,
  rulesName,
  verdict,
  wasStopped,
} from "../shared/words.js";
import {
  BOSS_BEATEN,
  BOSS_GOT_AWAY,
  CUSTOM_RULES_TITLES,
  GAME_TITLES,
  VERSUS,
} from "./generated/words.js";

/** @typedef {import("./frames.js").Frames} Frames */

/** Each verdict as a label and as a sentence, with its class. */
export const VERIFICATION = {
  ok: { label: tr("Verified"), sentence: tr("Verified."), tone: "good" },
  incomplete: { label: tr("Incomplete"), sentence: tr("Incomplete."), tone: "warning" },
  mismatch: { label: tr("Does not verify"), sentence: tr("Does not verify."), tone: "danger" },
};

/**
 * Such as "Modern sprint 40", "Classic teams" or "Custom league versus".
 * @param {Frames} frames
 */
export function modeText({ setup, options, rule_data: { mode } }) {
  const rules = options.length ? CUSTOM_RULES_TITLES[setup.rules] : rulesName(setup.rules);
  const title = GAME_TITLES[setup.mode.replace(/\d+$/, "")];
  if (title && setup.mode !== "endless")
    return title({ rules, rows: mode.lines || mode.dig_rows || 0 });
  if (setup.teams.length) return tr("{rules} teams", { rules });
  return setup.seats > 1 ? tr("{rules} versus", { rules }) : tr("{rules} solo", { rules });
}

/** @param {readonly string[]} names */
export function playersText(names) {
  if (names.length > 2) return trPlural("{count} player", "{count} players", names.length);
  const [first, second] = names.map(isolated);
  return second ? VERSUS({ first, second }) : first;
}

/** @param {Frames} frames */
export function dateText({ date }) {
  const began = new Date(date);
  if (Number.isNaN(began.getTime())) return tr("Unknown date");
  return dateAndTime(began);
}

/** @param {Frames} frames */
export function resultText({ setup, result, names, seats, rule_data: { mode } }) {
  if (!result) return tr("Cut off, with no result");
  if (mode.party?.boss && !wasStopped(result))
    return (result.winners.length ? BOSS_BEATEN : BOSS_GOT_AWAY)({ boss: BOSS_NAMES[setup.boss] });
  if (mode.party && setup.seats === 1 && !wasStopped(result))
    return METRES({ height: seats[0].statistics.height });
  if (setup.seats > 1 || mode.party) return verdict(setup.teams, result, names);
  const [{ score, outcome }] = result.standings;
  if (!isTimed(mode)) return trPlural("{count} point", "{count} points", score);
  const timed = mode.ranked_by === "survival" || outcome === "finished";
  return timed ? clockText(result.ticks, true) : tr("Not finished");
}

/** @param {Frames} frames */
export function verificationText({ status, reason }) {
  if (!reason) return tr("Its inputs lead to its recorded result.");
  if (status !== "mismatch") return say(reason);
  return tr("{reason} What is shown is what its inputs lead to.", { reason: say(reason) });
}

/**
 * What has been left out of the frames. The list is empty if nothing has.
 * @param {Frames} frames
 */
export function omissions({ first, last, ticks, every }) {
  const part = tr(
    "Only {first} to {last} is here, of {length}. The statistics are of the whole match.",
    { first: clockText(first), last: clockText(last), length: clockText(ticks) },
  );
  const sampled = tr(
    "This replay is large, so it is shown every {ticks} ticks ({seconds} s). The statistics are exact, and tetris-replay shows every tick of the file.",
    { ticks: every, seconds: fixed(every / TICKS_PER_SECOND, 2) },
  );
  return [...(first > 0 || last < ticks ? [part] : []), ...(every > 1 ? [sampled] : [])];
}

/**
 * A player's statistics, by the codes of `HEADINGS`.
 * @param {Frames} frames
 * @param {import("./frames.js").Statistics} player
 * @returns {Record<string, string>}
 */
export function figuresOf({ setup, rule_data: { rules, versus, mode }, seats }, player) {
  const { party } = mode;
  const isBattle = versus && !party;
  /** @type {[string, unknown, unknown?][]} The third is whether it applies. */
  const figures = [
    [
      "place",
      player.place && player.outcome !== "stopped" ? ordinal(player.place) : "–",
      party ? !party.boss : setup.seats > 1,
    ],
    ["team", TEAM_NAMES[player.team ?? 0], player.team !== null],
    [party?.boss ? "damage" : "height", player.height, party],
    ["falls", player.falls, party],
    ["time", clockText(player.ticks)],
    ["score", grouped(player.score)],
    ["rows", player.lines],
    ["pieces", player.pieces],
    ["pps", fixed(player.pps, 2)],
    ["apm", fixed(player.apm, 1)],
    ["app", fixed(player.app, 2)],
    ["kpp", fixed(player.kpp, 2)],
    ["finesse", `${fixed(player.finesse * 100, 0)}%`],
    ["finesse_faults", player.finesse_faults],
    ["longest_combo", player.longest_combo],
    ["longest_streak", player.longest_streak, rules.scoring.back_to_back],
    ["surge", player.surge, rules.scoring.attack.surge],
    ["attack", player.attack, isBattle],
    ["received", player.garbage_received, isBattle],
    ["knockouts", player.knockouts, isBattle && setup.seats > 2],
  ];
  for (const [kind, count] of Object.entries(player.clears)) {
    figures.push([kind, count, seats.some(({ statistics }) => statistics.clears[kind])]);
  }
  const shown = figures.filter(([, , applies = true]) => applies);
  return Object.fromEntries(shown.map(([code, value]) => [code, `${value}`]));
}
