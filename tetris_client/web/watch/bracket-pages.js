/** A bracket of any size, cut into pages that can be read from afar. */

/** @typedef {import("./state.js").BracketRound} BracketRound */
/** @typedef {BracketRound[]} Part Neighbouring rounds, each with the sets that lead to the next's. */

const COLUMNS = 3;
const ROWS = 8;

/** @param {import("./state.js").BracketSet} set */
const isSettled = (set) => set.bye || set.wins !== null;

/**
 * The rounds from the first that is still being played, in parts of a page's height.
 * @param {BracketRound[]} rounds
 * @returns {Part[]}
 */
function partsOf(rounds) {
  if (!rounds.length) return [];
  const open = rounds.findIndex(({ sets }) => !sets.every(isSettled));
  const first = Math.max(0, Math.min(open < 0 ? Infinity : open, rounds.length - COLUMNS));
  const columns = rounds.slice(first, first + COLUMNS);
  const count = Math.ceil(columns[0].sets.length / ROWS);
  const parts = Array.from({ length: count }, (_, part) =>
    columns.map((round) => {
      const each = round.sets.length / count;
      return { ...round, sets: round.sets.slice(part * each, (part + 1) * each) };
    }),
  );
  return parts.filter((part) => !part.every(({ sets }) => sets.every((set) => set.bye)));
}

/** @param {BracketRound} round */
const isForThird = ({ stage_phrase }) => stage_phrase.code === "stage_third_place";

/**
 * The sets that are off the tree: play-ins until they are played, and the set for third place once
 * someone is in it.
 * @param {BracketRound[]} bracket
 */
function sideParts(bracket) {
  const playIns = bracket
    .filter(({ section }) => section === "late")
    .map((round) => ({ ...round, sets: round.sets.filter((set) => !isSettled(set)) }));
  const third = bracket
    .filter(isForThird)
    .filter(({ sets: [set] }) => set.players.some((player) => player !== null));
  return [...playIns, ...third].flatMap((round) => partsOf([round]));
}

/**
 * The winners' and the losers' side, and the sets beside them, share a page if they fit.
 * @param {BracketRound[]} bracket
 * @returns {Part[][]}
 */
export function bracketPages(bracket) {
  const winners = bracket.filter(
    (round) => round.section === "main" || (round.section === "final" && !isForThird(round)),
  );
  const losers = bracket.filter(({ section }) => section === "losers");
  const parts = [...partsOf(winners), ...partsOf(losers), ...sideParts(bracket)];
  const rows = parts.reduce((sum, [{ sets }]) => sum + sets.length, 0);
  return rows <= ROWS ? [parts] : parts.map((part) => [part]);
}
