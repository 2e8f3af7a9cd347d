/** A sprint's splits as it is played, against those of the player's best. */

/** @typedef {import("../../shared/net/client-match.js").ClientMatch} ClientMatch */

/** Only the latest game's are kept. They outlast a reconnection, which makes a new `ClientMatch`. */
let latest = {
  id: "",
  lines: 0,
  splits: /** @type {import("../../shared/draw/figures.js").Split[]} */ ([]),
};

/**
 * `behind` is the ticks behind the best at the same rows: negative if ahead, null with no best.
 * @param {ClientMatch} match
 */
export function splitsOf(match) {
  return latest.id === match.id ? latest.splits : [];
}

/**
 * Call it after every keystroke and every frame.
 * @param {ClientMatch} match
 */
export function timeSplits(match) {
  const { game } = match;
  const step = match.ruleData.mode.split_rows;
  if (!game || !step || match.setup.seats > 1) return;
  // After a reload the first board may be past some splits, whose times are not known.
  if (latest.id !== match.id) latest = { id: match.id, lines: game.lines, splits: [] };
  const before = Math.floor(latest.lines / step);
  const reached = Math.floor(game.lines / step);
  latest.lines = game.lines;
  // A predicted clear can be taken back, and its split with it.
  if (reached < before) latest.splits = latest.splits.filter(({ rows }) => rows <= game.lines);
  if (reached <= before || !game.lastLock) return;
  // A time counts the tick on which it ends, and a key acts before its tick has run.
  const ticks = game.tick + (game.lastLock.by_itself ? 0 : 1);
  const best = match.start.best?.splits[reached - 1];
  latest.splits.push({ rows: reached * step, ticks, behind: best ? ticks - best : null });
}
