/**
 * Refusing what a broken server says, before it can hang or crash whatever shows it.
 *
 * The readers have checked each field alone. These check one against another, and throw `Invalid`.
 */

import { check } from "../engine/schema.js";
import { fits } from "../engine/well.js";
import { BOSS_COUNT, KINDS, MAX_SEATS, MAX_TEAMS } from "../generated/constants.js";

/** @typedef {import("../generated/events.js").RuleData} RuleData */

/** @param {import("../generated/events.js").RoomState} room */
export function checkRoom({ members, departed, teams, boss }) {
  check(boss < BOSS_COUNT, "no such boss");
  const inTeams = [...members, ...departed].every(({ team }) => team === null || team < teams);
  check(inTeams, "no such team");
}

/**
 * @param {import("../generated/events.js").Start} start
 * @returns {RuleData}
 */
export function checkStart({ setup, players, seat, rule_data: data }) {
  check(players.length === setup.seats && (seat ?? 0) < setup.seats, "no such seat");
  check(setup.seats <= MAX_SEATS && Math.max(...setup.teams) < MAX_TEAMS, "no match is so large");
  for (const bySeat of [setup.teams, setup.handicaps]) {
    check([0, setup.seats].includes(bySeat.length), "a list does not match the seats");
  }
  check(setup.boss < BOSS_COUNT, "no such boss");
  check(data, "a match came without its rules");
  for (const kind of KINDS) {
    const piece = data.rules.rotation.pieces[kind];
    check(piece && piece.kicks.length === piece.shapes.length, "a piece is missing");
  }
  const { first_level, last_level } = data.rules.gravity;
  check((last_level ?? first_level) >= first_level, "no such level");
  return data;
}

/** @param {import("../generated/events.js").PracticeState} practice */
export function checkPractice({ rule_data, well, status, private: hidden }) {
  check(rule_data, "a board came without its rules");
  checkBoard(well, status, hidden, rule_data);
}

/**
 * @param {import("../generated/events.js").End} end
 * @param {number} seats
 */
export function checkEnd({ result, awards }, seats) {
  check(result.standings.length === seats, "the result does not match the seats");
  check(Math.max(...result.winners, ...awards.map((it) => it.seat)) < seats, "no such seat");
}

/**
 * @param {import("../generated/events.js").Snapshot} snapshot
 * @param {number} seats
 * @param {RuleData} data
 */
export function checkSnapshot(snapshot, seats, data) {
  const { seat, target, next_target, status, well, private: hidden } = snapshot;
  check(
    Math.max(seat, target ?? 0, next_target ?? 0, snapshot.knocked_out_by ?? 0) < seats,
    "no such seat",
  );
  checkBoard(well, status, hidden, data);
}

/**
 * @param {readonly string[] | null} well
 * @param {import("../generated/events.js").Status} status
 * @param {import("../generated/events.js").Private | null} hidden
 * @param {RuleData} data
 */
function checkBoard(well, status, hidden, data) {
  check(status.lines_at_fall <= status.lines, "a count is too low");
  if (well) {
    const sound = well.every((row) => row.length === data.columns);
    check(sound && well.length <= data.visible_rows + data.hidden_rows, "an impossible well");
  }
  for (const placed of [status.piece, status.last_lock]) {
    check(!placed || fits([], placed.cells, 0, 0, data), "a piece is outside the well");
  }
  for (const row of status.last_lock?.cleared ?? []) {
    check(fits([], [[row, 0]], 0, 0, data), "a cleared row is outside the well");
  }
  if (hidden) {
    const holes = [
      ...hidden.dig_holes,
      ...hidden.feed_holes,
      ...hidden.garbage.map((it) => it.hole),
    ];
    check(Math.max(...holes) < data.columns, "a hole is outside the well");
  }
}
