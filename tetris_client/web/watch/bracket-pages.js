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

/**
 * The winners' and the losers' side share a page if they fit.
 * @param {BracketRound[]} bracket
 * @returns {Part[][]}
 */
export function bracketPages(bracket) {
  const winners = partsOf(bracket.filter(({ section }) => section !== "losers"));
  const parts = [...winners, ...partsOf(bracket.filter(({ section }) => section === "losers"))];
  const rows = parts.reduce((sum, [{ sets }]) => sum + sets.length, 0);
  return rows <= ROWS ? [parts] : parts.map((part) => [part]);
}
