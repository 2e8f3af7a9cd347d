// Where a player stands in a tournament, in words. `tetris_core/words/tournaments.py` makes the same
// choices for the window, and a test compares the two.

import { isolated } from "../../shared/dom.js";
import { TICKS_PER_SECOND } from "../../shared/generated/constants.js";
import { say, trPlural } from "../../shared/translation.js";
import { clockText, ordinal } from "../../shared/words.js";
import {
  BEST_GO_THROUGH,
  ENTRANT_CAPTIONS,
  GROUP_TITLE,
  HAS_WON,
  OUT_IN_PLACE,
  PLACE_IN_GROUP,
  PLACE_NOTES,
  SITUATION_ADVICE,
  SITUATIONS,
  WON_AND_LOST,
  YOU_CAME,
  YOU_PLAY,
} from "./generated/words.js";

/** @typedef {import("../../shared/generated/events.js").TournamentState} Tournament */
/** @typedef {Tournament["standings"][number]} Row */

/** @param {Tournament} tournament */
const isElimination = ({ format }) => format === "knockout" || format === "double";
/** @param {Tournament} tournament */
const championsOf = ({ standings }) => standings.filter(({ place, came }) => place === 1 && came);

/** @param {Tournament} tournament */
function describeForWatcher(tournament) {
  const { state, shut, held } = tournament;
  if (state === "open") return shut ? SITUATIONS.unstarted : SITUATIONS.open;
  if (state === "running") return held ? SITUATIONS.held : SITUATIONS.running;
  const champions = championsOf(tournament);
  if (champions.length === 1) return HAS_WON({ name: isolated(champions[0].name) });
  return champions.length ? SITUATIONS.shared : SITUATIONS.no_champion;
}

/** @param {Tournament} tournament */
function describeEnding(tournament) {
  const { place } = tournament;
  if (place !== 1) return place ? YOU_CAME({ place: ordinal(place) }) : SITUATIONS.absent;
  return championsOf(tournament).length > 1 ? SITUATIONS.joint_champion : SITUATIONS.champion;
}

/** @param {Tournament} tournament */
function situationWithoutSet({ state, standing, seconds_left, resting, missed, held, format }) {
  if (state === "open") return "entered";
  if (standing === "withdrawn" || standing === "out") return standing;
  if (seconds_left === 0) return "time_up";
  if (standing === "done") return "done";
  if (resting) return missed ? "missed" : "resting";
  if (held) return "held";
  if (standing === "bye") return "bye";
  if (format === "sprint") return "trying";
  return format === "arena" ? "pairing" : "waiting";
}

/** @type {(tournament: Tournament) => [headline: string, advice: string]} */
export function describeSituation(tournament) {
  const { state, shut, verdict, place, opponent, stage_phrase: stage } = tournament;
  if (!tournament.entered) {
    return [describeForWatcher(tournament), shut && state !== "finished" ? say(shut) : ""];
  }
  if (state === "finished") return [describeEnding(tournament), verdict ? say(verdict) : ""];
  if (tournament.standing === "out" && place) return [OUT_IN_PLACE({ place: ordinal(place) }), ""];
  if (opponent !== null && stage) {
    const about = tournament.resting ? "last_before_rest" : stage.code;
    const advice = SITUATION_ADVICE[tournament.held && !tournament.room ? "held" : about];
    return [YOU_PLAY({ name: isolated(opponent), stage: say(stage) }), advice ?? ""];
  }
  const situation = situationWithoutSet(tournament);
  return [SITUATIONS[situation], SITUATION_ADVICE[situation] ?? ""];
}

/**
 * Empty once the player has been told whether they are through.
 * @param {Tournament} tournament
 */
export function describeNextStage({ next_stage: stage, verdict }) {
  return stage && !verdict ? BEST_GO_THROUGH({ top: stage.top, stage: isolated(stage.name) }) : "";
}

/**
 * What the big button does, if the player has anything to do but wait.
 * @param {Tournament} tournament
 */
export function offerOf(tournament) {
  const { state, entered, out, seconds_left, sprint, held } = tournament;
  if (state === "finished") {
    return tournament.next_stage && (tournament.through ? "go_on" : "watch_next");
  }
  if (!entered) return tournament.shut ? null : "enter";
  if (state !== "running" || out || !seconds_left) return null;
  if (sprint) return held ? null : "try";
  return tournament.resting ? "resume" : "rest";
}

/**
 * Each value with its caption.
 * @param {Tournament} tournament
 * @param {number} age The seconds since it arrived.
 */
export function entrantFigures(tournament, age) {
  const { state, held, seconds_left, place, group, group_place, points, streak, sprint } =
    tournament;
  /** @type {[string, string][]} */
  const figures = [];
  if (seconds_left !== null && state !== "finished") {
    const left = seconds_left - (state === "running" && !held ? age : 0);
    const ticks = Math.max(0, Math.ceil(left)) * TICKS_PER_SECOND;
    figures.push([clockText(ticks), ENTRANT_CAPTIONS.time_left]);
  }
  if (place && group && group_place) {
    figures.push([ordinal(group_place), PLACE_IN_GROUP({ number: group })]);
  } else if (place && !isElimination(tournament)) {
    figures.push([ordinal(place), ENTRANT_CAPTIONS.place]);
  }
  if (points !== null) figures.push([`${points}`, ENTRANT_CAPTIONS.points]);
  if (streak > 1 && state === "running") figures.push([`${streak}`, ENTRANT_CAPTIONS.streak]);
  if (sprint && sprint.ticks !== null) {
    figures.push([clockText(sprint.ticks, true), ENTRANT_CAPTIONS.best]);
  } else if (sprint && sprint.rows !== null)
    figures.push([`${sprint.rows}`, ENTRANT_CAPTIONS.rows]);
  return figures;
}

/** @param {Row} row */
function describeResult({ points, ticks, rows, sets_won, sets_lost }) {
  if (points !== null) return trPlural("{count} point", "{count} points", points);
  if (ticks !== null) return clockText(ticks, true);
  if (rows !== null) return trPlural("{count} row", "{count} rows", rows);
  return WON_AND_LOST({ won: sets_won, lost: sets_lost });
}

/**
 * A row's place, which is empty if it has none yet, and the notes beside it.
 * @type {(tournament: Tournament, row: Row) => [string, string[]]}
 */
export function describePlace(tournament, row) {
  const isRunning = tournament.state === "running";
  const isOwnGroup = tournament.group_standings.length > 0;
  const notes = row.bye && isRunning && !row.out ? [PLACE_NOTES.bye] : [];
  if (isRunning && isElimination(tournament) && !row.out) {
    return ["", [PLACE_NOTES.still_in, ...notes]];
  }
  if (!row.came) return ["", [row.out ? PLACE_NOTES.absent : PLACE_NOTES.yet_to_play, ...notes]];
  if (row.group && !isOwnGroup) notes.push(GROUP_TITLE({ number: row.group }));
  if (row.through) notes.push(PLACE_NOTES.through);
  return [ordinal((isOwnGroup && row.group_place) || row.place), [describeResult(row), ...notes]];
}
