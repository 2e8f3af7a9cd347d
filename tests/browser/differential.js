/** Plays the games of differential.py on the predictor, and again with each table altered. */

import { readFileSync } from "node:fs";
import { Game } from "../../tetris_client/web/shared/engine/game.js";
import { levelOf, rowsPerSecond } from "../../tetris_client/web/shared/engine/gravity.js";
import { Invalid } from "../../tetris_client/web/shared/engine/schema.js";
import { dropDistance } from "../../tetris_client/web/shared/engine/well.js";
import { privateState, ruleData, status } from "../../tetris_client/web/shared/generated/events.js";

function readGame({ data, steps }) {
  let well;
  return {
    data: ruleData(data),
    steps: steps.map(([action, value, newWell, shown, hidden, drawn]) => {
      well = newWell ?? well;
      return {
        action,
        value: action === "snapshot" ? [value[0], status(value[1]), privateState(value[2])] : value,
        expected: [well, status(shown), hidden && privateState(hidden), drawn],
      };
    }),
  };
}

/** Several times quicker than `isDeepStrictEqual`, which would be most of the cost. */
function same(one, other) {
  if (one === other) return true;
  if (!one || !other || typeof one !== "object" || one.length !== other.length) return false;
  if (Array.isArray(one)) return one.every((item, index) => same(item, other[index]));
  for (const key in one) if (!same(one[key], other[key])) return false;
  return true;
}

function firstDifference(data, steps) {
  let game;
  for (const [index, { action, value, expected }] of steps.entries()) {
    let changed = null;
    if (action === "snapshot") game = new Game(data, ...value);
    else if (action === "press") changed = game.press(value);
    else if (action === "tick") game.advance(value);
    else game.speed = value;
    const shown = game.status();
    const ghost = shown.piece && dropDistance(game.well, shown.piece.cells, data);
    const drawn = [changed, ghost, levelOf(data, shown), rowsPerSecond(data, shown)];
    const got = [game.well, shown, game.private(), drawn];
    if (!same(expected, got)) {
      const where = `${data.rules.name} ${data.mode.name}, step ${index} (${action} ${value})`;
      return `${where}\nengine:    ${JSON.stringify(expected)}\npredictor: ${JSON.stringify(got)}`;
    }
  }
  return null;
}

/** The path of every table, number and flag. */
function pathsIn(value, path = []) {
  if (value === null || typeof value === "string") return [];
  if (typeof value !== "object" || Array.isArray(value)) return [path.join(".")];
  return Object.entries(value).flatMap(([key, part]) => pathsIn(part, [...path, key]));
}

/** A number grows by 1, and by a twentieth more, since few games cross one exact tick. */
function altered(value, [key, ...rest]) {
  if (value === null) return null;
  if (key === "kicks") {
    // The first offset stays, so that only a turn that needs a kick can show the change.
    const mirrored = (offsets) => offsets.map(([down, right]) => [down, -right]);
    return { ...value, kicks: value.kicks.map((turns) => turns.map(mirrored)) };
  }
  if (key) return { ...value, [key]: altered(value[key], rest) };
  if (Array.isArray(value)) return value.map((item) => altered(item, []));
  return typeof value === "boolean" ? !value : value + 1 + Math.trunc(Math.abs(value) / 20);
}

function isNoticed(games, path) {
  return games.some(({ data, steps }) => {
    const wrong = altered(data, path.split("."));
    try {
      return !same(data, wrong) && firstDifference(wrong, steps);
    } catch (error) {
      if (error instanceof Invalid) return true;
      throw error;
    }
  });
}

const input = JSON.parse(readFileSync(0, "utf8"));
const games = JSON.parse(input.games).map(readGame);
const report = { difference: null, noticed: [], unnoticed: [] };
for (const { data, steps } of games) report.difference ??= firstDifference(data, steps);
if (input.alterAllBut) {
  for (const path of new Set(games.flatMap(({ data }) => pathsIn(data)))) {
    if (input.alterAllBut.includes(path)) continue;
    report[isNoticed(games, path) ? "noticed" : "unnoticed"].push(path);
  }
}
console.log(JSON.stringify(report));
