/** A replay in words. A test holds the title, the result and the figures equal to the window's. */

import { isTimed } from "../shared/engine/rule-data.js";
import { TICKS_PER_SECOND } from "../shared/engine/units.js";
import { say, tr } from "../shared/translation.js";
import {
  capitalised,
  clockText,
  grouped,
  ordinal,
  rulesName,
  TEAM_NAMES,
  verdict,
} from "../shared/words.js";

/** @typedef {import("./frames.js").Frames} Frames */

/** A word for each verdict, and its class. */
export const VERIFICATION = {
  ok: ["Verified", "good"],
  incomplete: ["Incomplete", "warning"],
  mismatch: ["Does not verify", "danger"],
};

/** @type {Record<string, string>} The title of each rule set when options have changed it. */
const CUSTOM_RULES = {
  classic: tr("Custom classic"),
  bricks: tr("Custom bricks"),
  centered: tr("Custom centered"),
  modern: tr("Custom modern"),
  league: tr("Custom league"),
};

/**
 * Such as "Modern sprint 40", "Classic teams" or "Custom league versus".
 * @param {Frames} frames
 */
export function modeText({ setup, options, rule_data: { mode } }) {
  const rules = options.length ? CUSTOM_RULES[setup.rules] : rulesName(setup.rules);
  const rows = mode.lines ?? mode.dig_rows;
  /** @type {Record<string, string>} By the mode's name, without its length. */
  const titles = {
    marathon: tr("{rules} marathon", { rules }),
    sprint: tr("{rules} sprint {rows}", { rules, rows }),
    ultra: tr("{rules} ultra", { rules }),
    dig: tr("{rules} dig {rows}", { rules, rows }),
    survival: tr("{rules} survival", { rules }),
    zen: tr("{rules} zen", { rules }),
    race: tr("{rules} race", { rules }),
  };
  if (setup.mode !== "endless") return titles[setup.mode.replace(/\d+$/, "")];
  if (setup.teams.length) return tr("{rules} teams", { rules });
  return setup.seats > 1 ? tr("{rules} versus", { rules }) : tr("{rules} solo", { rules });
}

/** @param {Frames} frames */
export function dateText({ date }) {
  const began = new Date(date);
  if (Number.isNaN(began.getTime())) return "Unknown date";
  return began.toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

/** @param {Frames} frames */
export function resultText({ setup, result, names, rule_data: { mode } }) {
  if (!result) return "Cut off, with no result";
  if (setup.seats > 1) return verdict(setup.teams, result, names);
  const [{ score, outcome }] = result.standings;
  if (!isTimed(mode)) return `${grouped(score)} points`;
  const timed = mode.ranked_by === "survival" || outcome === "finished";
  return timed ? clockText(result.ticks, true) : "Not finished";
}

/** @param {Frames} frames */
export function verificationText({ status, reason }) {
  if (!reason) return "Its inputs lead to its recorded result.";
  const shown = status === "mismatch" ? " What is shown is what its inputs lead to." : "";
  return `${say(reason)}${shown}`;
}

/**
 * What has been left out of the frames. It is empty if nothing has.
 * @param {Frames} frames
 */
export function omissions({ first, last, ticks, every }) {
  const part = `Only ${clockText(first)} to ${clockText(last)} is here, of ${clockText(ticks)}. The statistics are of the whole match.`;
  const seconds = (every / TICKS_PER_SECOND).toFixed(2);
  const sampled = `This replay is large, so it is shown every ${every} ticks (${seconds} s). The statistics are exact, and tetris-replay shows every tick of the file.`;
  return [...(first > 0 || last < ticks ? [part] : []), ...(every > 1 ? [sampled] : [])];
}

/**
 * A player's statistics, each under its heading.
 * @param {Frames} frames
 * @param {import("./frames.js").Statistics} player
 * @returns {Record<string, string>}
 */
export function figuresOf({ setup, rule_data: { rules, versus }, seats }, player) {
  /** @type {[string, unknown, unknown?][]} The third is whether it applies. */
  const figures = [
    [
      "Place",
      player.place && player.outcome !== "stopped" ? ordinal(player.place) : "–",
      setup.seats > 1,
    ],
    ["Team", TEAM_NAMES[player.team ?? 0], player.team !== null],
    ["Time", clockText(player.ticks)],
    ["Score", grouped(player.score)],
    ["Rows", player.lines],
    ["Pieces", player.pieces],
    ["PPS", player.pps.toFixed(2)],
    ["APM", player.apm.toFixed(1)],
    ["APP", player.app.toFixed(2)],
    ["KPP", player.kpp.toFixed(2)],
    ["Finesse", `${Math.round(player.finesse * 100)}%`],
    ["Finesse faults", player.finesse_faults],
    ["Longest combo", player.longest_combo],
    ["Longest streak", player.longest_streak, rules.scoring.back_to_back],
    ["Surge", player.surge, rules.scoring.attack.surge],
    ["Attack", player.attack, versus],
    ["Received", player.garbage_received, versus],
    ["Knock-outs", player.knockouts, versus && setup.seats > 2],
  ];
  for (const [kind, count] of Object.entries(player.clears)) {
    const heading = capitalised(kind.replace("t_spin", "t-spin").replaceAll("_", " "));
    figures.push([heading, count, seats.some(({ statistics }) => statistics.clears[kind])]);
  }
  const shown = figures.filter(([, , applies = true]) => applies);
  return Object.fromEntries(shown.map(([heading, value]) => [heading, `${value}`]));
}
