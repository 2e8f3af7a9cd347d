/**
 * How far a player has got towards a room or a game. No I/O: a state and an event in, a state out.
 *
 *     settled ──chose──> waiting ──sent──> asked ──heard, refused or gave_up──> settled
 *                            ^               │
 *                            └───welcomed────┘
 *     any ──put_off──> settled, with the goal as an invitation
 *     any ──refused──> removed ──told──> settled
 */

/** @typedef {import("../shared/links.js").Entry} Entry */
/**
 * @typedef {object} Goal
 * @property {Entry} entry The request that leads there.
 * @property {boolean} [resumes] Whether a seat that the server has kept will do instead.
 * @property {boolean} [endsSolo] Whether another game alone gives way to it with no question.
 * @property {string} [page] What to show instead, so that the player chooses when to begin.
 * @property {boolean} [restarts] Whether the very game that it asks for gives way to it.
 */
/**
 * `waiting` is for the server to say where the player is, and `asked` for its answer.
 * `removed` lasts until the lobby has come, to say `why` over it.
 * @typedef {{name: "settled"}
 *   | {name: "waiting" | "asked", goal: Goal}
 *   | {name: "removed", why: string}} Step
 */
/**
 * @typedef {object} Joining
 * @property {Step} step
 * @property {Entry | null} invitation Where a link leads that could not be followed at once, as
 *   there was no name yet or a match to finish. The first screen offers it.
 */
/**
 * @typedef {{type: "chose", goal: Goal}
 *   | {type: "heard", news: string}
 *   | {type: "refused", code: string | null, why: string}
 *   | {type: "sent" | "gave_up" | "put_off" | "welcomed" | "arrived" | "told"}} JoiningEvent
 */

/** @type {Step} */
const SETTLED = { name: "settled" };

/** @type {Joining} */
export const NOT_JOINING = { step: SETTLED, invitation: null };

/** @param {Step} step */
export function goalOf(step) {
  return "goal" in step ? step.goal : null;
}

/** @type {(joining: Joining, event: JoiningEvent) => Joining} */
export function afterEvent(joining, event) {
  const step = nextStep(joining.step, event);
  if (event.type === "put_off") {
    return { step, invitation: goalOf(joining.step)?.entry ?? joining.invitation };
  }
  const isSpent =
    event.type === "arrived" ||
    (event.type === "refused" && (step.name === "removed" || event.code === "no_room"));
  return { step, invitation: isSpent ? null : joining.invitation };
}

/** @type {(step: Step, event: JoiningEvent) => Step} */
function nextStep(step, event) {
  const goal = goalOf(step);
  /** @type {Step} */
  const afresh = goal ? { name: "waiting", goal } : SETTLED;
  switch (event.type) {
    case "chose":
      return { name: "waiting", goal: event.goal };
    case "sent":
      return step.name === "waiting" ? { ...step, name: "asked" } : step;
    case "heard": {
      const mayBeThere = step.name === "asked" || (step.name === "waiting" && step.goal.resumes);
      const type = goal?.entry.type;
      const answer = type === "join" ? "room" : type === "practise" ? "practice" : "start";
      return mayBeThere && event.news === answer ? SETTLED : step;
    }
    case "gave_up":
    case "put_off":
      return goal ? SETTLED : step;
    case "refused":
      if (event.code === "removed" || event.code === "room_closed") {
        return { name: "removed", why: event.why };
      }
      return goal ? SETTLED : step;
    case "told":
      return step.name === "removed" ? SETTLED : step;
    case "welcomed":
      return step.name === "removed" ? step : afresh;
    case "arrived":
      return step;
  }
}
