/** Who has a place before the match is over. */

/**
 * Whether a game ended by itself, by going out or finishing, and not because its match did.
 * @param {string | null | undefined} outcome
 */
export function endedEarly(outcome) {
  return Boolean(outcome) && outcome !== "survived" && outcome !== "stopped";
}

/**
 * The place of each seat that has one already.
 * @param {readonly ({status: {tick: number, outcome?: string | null}} | null)[]} views
 * @returns {Map<number, number>}
 */
export function placesSoFar(views) {
  const ended = views.flatMap((view, seat) => {
    const outcome = view?.status.outcome;
    if (!view || !endedEarly(outcome)) return [];
    return [{ seat, tick: view.status.tick, finished: outcome === "finished" }];
  });
  const finished = ended.filter((one) => one.finished);
  const out = ended.filter((one) => !one.finished);
  return new Map(
    ended.map((one) => [
      one.seat,
      one.finished
        ? 1 + finished.filter(({ tick }) => tick < one.tick).length
        : 1 + views.length - out.filter(({ tick }) => tick <= one.tick).length,
    ]),
  );
}
