/** A replay in words. A test holds the title, the result and the figures equal to the window's. */

import { isolated } from "../shared/dom.js";
import { isTimed } from "../shared/engine/rule-data.js";
import { TICKS_PER_SECOND } from "../shared/generated/constants.js";
import { grouped, say, tr, trPlural } from "../shared/translation.js";
import {
  clockText,
  dateAndTime,
  ordinal,
  rulesName,
  TEAM_NAMES,
  verdict,
} from "../shared/words.js";

/** @typedef {import("./frames.js").Frames} Frames */

/** Each verdict as a label and as a sentence, with its class. */
export const VERIFICATION = {
  ok: { label: tr("Verified"), sentence: tr("Verified."), tone: "good" },
  incomplete: { label: tr("Incomplete"), sentence: tr("Incomplete."), tone: "warning" },
  mismatch: { label: tr("Does not verify"), sentence: tr("Does not verify."), tone: "danger" },
};

/** @type {Record<string, string>} By a figure's code, which for a clear is its key in `clears`. */
export const HEADINGS = {
  place: tr("Place"),
  team: tr("Team"),
  time: tr("Time"),
  score: tr("Score"),
  rows: tr("Rows"),
  pieces: tr("Pieces"),
  pps: tr("PPS"),
  apm: tr("APM"),
  app: tr("APP"),
  kpp: tr("KPP"),
  finesse: tr("Finesse"),
  finesse_faults: tr("Finesse faults"),
  longest_combo: tr("Longest combo"),
  longest_streak: tr("Longest streak"),
  surge: tr("Surge"),
  attack: tr("Attack"),
  received: tr("Received"),
  knockouts: tr("Knock-outs"),
  single: tr("Single"),
  double: tr("Double"),
  triple: tr("Triple"),
  quad: tr("Quad"),
  t_spin_mini: tr("T-spin mini"),
  t_spin_mini_single: tr("T-spin mini single"),
  t_spin_mini_double: tr("T-spin mini double"),
  t_spin: tr("T-spin"),
  t_spin_single: tr("T-spin single"),
  t_spin_double: tr("T-spin double"),
  t_spin_triple: tr("T-spin triple"),
  all_clear: tr("All clear"),
  other_spin: tr("Other spin"),
  other_spin_single: tr("Other spin single"),
  other_spin_double: tr("Other spin double"),
  other_spin_triple: tr("Other spin triple"),
  other_spin_quad: tr("Other spin quad"),
};

/** @type {Record<string, string>} The title of each rule set when options have changed it. */
const CUSTOM_RULES = {
  classic: tr("Custom classic"),
  bricks: tr("Custom bricks"),
  centered: tr("Custom centered"),
  modern: tr("Custom modern"),
  league: tr("Custom league"),
};

/** @type {Record<string, (values: {rules: string, rows: number}) => string>} By a mode's family. */
const GAME_TITLES = {
  marathon: (values) => tr("{rules} marathon", values),
  sprint: (values) => tr("{rules} sprint {rows}", values),
  ultra: (values) => tr("{rules} ultra", values),
  dig: (values) => tr("{rules} dig {rows}", values),
  survival: (values) => tr("{rules} survival", values),
  zen: (values) => tr("{rules} zen", values),
  race: (values) => tr("{rules} race", values),
};

/**
 * Such as "Modern sprint 40", "Classic teams" or "Custom league versus".
 * @param {Frames} frames
 */
export function modeText({ setup, options, rule_data: { mode } }) {
  const rules = options.length ? CUSTOM_RULES[setup.rules] : rulesName(setup.rules);
  const title = GAME_TITLES[setup.mode.replace(/\d+$/, "")];
  if (title) return title({ rules, rows: mode.lines || mode.dig_rows || 0 });
  if (setup.teams.length) return tr("{rules} teams", { rules });
  return setup.seats > 1 ? tr("{rules} versus", { rules }) : tr("{rules} solo", { rules });
}

/** @param {readonly string[]} names */
export function playersText(names) {
  if (names.length > 2) return trPlural("{count} player", "{count} players", names.length);
  const [first, second] = names.map(isolated);
  return second ? tr("{first} vs {second}", { first, second }) : first;
}

/** @param {Frames} frames */
export function dateText({ date }) {
  const began = new Date(date);
  if (Number.isNaN(began.getTime())) return tr("Unknown date");
  return dateAndTime(began);
}

/** @param {Frames} frames */
export function resultText({ setup, result, names, rule_data: { mode } }) {
  if (!result) return tr("Cut off, with no result");
  if (setup.seats > 1) return verdict(setup.teams, result, names);
  const [{ score, outcome }] = result.standings;
  if (!isTimed(mode)) return trPlural("{count} points", "{count} points", score);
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
    { ticks: every, seconds: (every / TICKS_PER_SECOND).toFixed(2) },
  );
  return [...(first > 0 || last < ticks ? [part] : []), ...(every > 1 ? [sampled] : [])];
}

/**
 * A player's statistics, by the codes of `HEADINGS`.
 * @param {Frames} frames
 * @param {import("./frames.js").Statistics} player
 * @returns {Record<string, string>}
 */
export function figuresOf({ setup, rule_data: { rules, versus }, seats }, player) {
  /** @type {[string, unknown, unknown?][]} The third is whether it applies. */
  const figures = [
    [
      "place",
      player.place && player.outcome !== "stopped" ? ordinal(player.place) : "–",
      setup.seats > 1,
    ],
    ["team", TEAM_NAMES[player.team ?? 0], player.team !== null],
    ["time", clockText(player.ticks)],
    ["score", grouped(player.score)],
    ["rows", player.lines],
    ["pieces", player.pieces],
    ["pps", player.pps.toFixed(2)],
    ["apm", player.apm.toFixed(1)],
    ["app", player.app.toFixed(2)],
    ["kpp", player.kpp.toFixed(2)],
    ["finesse", `${Math.round(player.finesse * 100)}%`],
    ["finesse_faults", player.finesse_faults],
    ["longest_combo", player.longest_combo],
    ["longest_streak", player.longest_streak, rules.scoring.back_to_back],
    ["surge", player.surge, rules.scoring.attack.surge],
    ["attack", player.attack, versus],
    ["received", player.garbage_received, versus],
    ["knockouts", player.knockouts, versus && setup.seats > 2],
  ];
  for (const [kind, count] of Object.entries(player.clears)) {
    figures.push([kind, count, seats.some(({ statistics }) => statistics.clears[kind])]);
  }
  const shown = figures.filter(([, , applies = true]) => applies);
  return Object.fromEntries(shown.map(([code, value]) => [code, `${value}`]));
}
