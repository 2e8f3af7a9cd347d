/**
 * How far a player has got towards a room or a game. No I/O: a state and an event in, a state out.
 *
 *     settled ──chose──> waiting ──sent──> asked ──heard, refused or gave_up──> settled
 *                         ^   ^              │
 *                         │   └───welcomed───┘
 *                      welcomed
 *                         │
 *     any ──disconnected──┼──> shut_out, which keeps the goal
 *                         └──> bad_name ──renamed──> settled
 *     any ──refused──> removed ──told──> settled
 */

/** @typedef {import("../shared/generated/requests.js").Join} Join */
/**
 * @typedef {object} Goal
 * @property {import("../shared/links.js").Entry} entry The request that leads there.
 * @property {boolean} resumes Whether a seat that the server has kept will do instead.
 */
/**
 * `waiting` is for the server to say where the player is, and `asked` for its answer. `shut_out` is
 * at the organiser's closed door. `removed` lasts until the lobby has come, to say `why` over it.
 * @typedef {{name: "settled"}
 *   | {name: "waiting" | "asked", goal: Goal}
 *   | {name: "shut_out", why: string, goal: Goal | null}
 *   | {name: "bad_name" | "removed", why: string}} Step
 */
/**
 * @typedef {object} Joining
 * @property {Step} step
 * @property {Join | null} invitation The room of a link that gave no name, for the first screen.
 */
/**
 * @typedef {{type: "invited", entry: Join}
 *   | {type: "chose", goal: Goal}
 *   | {type: "heard", news: string}
 *   | {type: "refused" | "disconnected", code: string | null, why: string}
 *   | {type: "sent" | "gave_up" | "renamed" | "welcomed" | "changed_room" | "told"}} JoiningEvent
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
  if (event.type === "invited") return { step, invitation: event.entry };
  const isSpent =
    event.type === "changed_room" ||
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
      if (step.name === "shut_out") return { ...step, goal: event.goal };
      return step.name === "bad_name" ? step : { name: "waiting", goal: event.goal };
    case "sent":
      return step.name === "waiting" ? { ...step, name: "asked" } : step;
    case "heard": {
      const mayBeThere = step.name === "asked" || (step.name === "waiting" && step.goal.resumes);
      const answer = goal?.entry.type === "join" ? "room" : "start";
      return mayBeThere && event.news === answer ? SETTLED : step;
    }
    case "gave_up":
      if (step.name === "shut_out") return { ...step, goal: null };
      return goal ? SETTLED : step;
    case "refused":
      if (event.code === "removed" || event.code === "room_closed") {
        return { name: "removed", why: event.why };
      }
      return goal ? SETTLED : step;
    case "told":
      return step.name === "removed" ? SETTLED : step;
    case "disconnected":
      if (event.code === "door_closed") return { name: "shut_out", why: event.why, goal };
      if (event.code === "bad_name") return { name: "bad_name", why: event.why };
      return step.name === "shut_out" ? afresh : step;
    case "renamed":
      return step.name === "bad_name" ? SETTLED : step;
    case "welcomed":
      return step.name === "removed" ? step : afresh;
    case "invited":
    case "changed_room":
      return step;
  }
}
