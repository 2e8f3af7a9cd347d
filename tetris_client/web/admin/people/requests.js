// All who wait for the organiser, in one dialog that every tab leads to.

import { button, h } from "../../shared/dom.js";
import { tr, trPlural } from "../../shared/translation.js";
import { segments } from "../../shared/ui/controls.js";
import { IS_THAT_YOU } from "../generated/words.js";
import { withCount } from "../rows.js";
import { approvalList } from "./approvals.js";
import { claimList, requestKey } from "./claims.js";
import { doorList } from "./door.js";

/** @typedef {import("../organiser.js").Organiser} Organiser */
/** @typedef {import("../answers.js").Overview} Overview */
/**
 * @typedef {object} Kind
 * @property {string} name
 * @property {(overview: Overview) => string[]} waiting A key for each request.
 * @property {(organiser: Organiser) => () => import("../../shared/dom.js").Child} list
 */

/** @type {Record<"claims" | "door" | "names", Kind>} */
const KINDS = {
  claims: {
    name: IS_THAT_YOU,
    waiting: ({ claims }) =>
      claims.filter((it) => it.state === "waiting").map((it) => `claim ${requestKey(it)}`),
    list: claimList,
  },
  door: {
    name: tr("At the door"),
    waiting: ({ at_door }) => at_door.map((it) => `door ${requestKey(it)}`),
    list: doorList,
  },
  names: {
    name: tr("New names"),
    waiting: ({ unapproved }) => unapproved.map((it) => `name ${it.old}`),
    list: approvalList,
  },
};
const ALL_KINDS = Object.values(KINDS);

/** @type {Set<string>} The requests that the dialog has shown. The organiser may leave one be. */
const seen = new Set();

/** @type {(overview: Overview, kind: Kind) => string[]} */
const unseen = (overview, kind) => kind.waiting(overview).filter((it) => !seen.has(it));

/** @param {Overview} overview */
export function countRequests(overview) {
  return ALL_KINDS.flatMap((kind) => kind.waiting(overview)).length;
}

/**
 * It is always in the header, since a decision can be undone when nobody is waiting.
 * @param {Organiser} organiser
 */
export function requestsButton(organiser) {
  const count = countRequests(organiser.overview);
  const label = withCount(tr("Requests"), count);
  const look = `small requests ${count ? "calling" : ""}`;
  return button(label, () => openRequests(organiser), look);
}

/**
 * This floats over the page, so it is seen however far that has scrolled, and moves nothing.
 * @param {Organiser} organiser
 */
export function newRequestsNotice(organiser) {
  const count = ALL_KINDS.flatMap((kind) => unseen(organiser.overview, kind)).length;
  const text = trPlural("{count} new request for you", "{count} new requests for you", count);
  const notice =
    count > 0 && !organiser.dialogs.count && button(text, () => openRequests(organiser), "calling");
  return h("div.new-requests", { role: "status" }, notice);
}

/**
 * @param {Organiser} organiser
 * @param {keyof typeof KINDS} [wanted]
 */
export function openRequests(organiser, wanted) {
  let chosen =
    (wanted && KINDS[wanted]) ??
    ALL_KINDS.find((kind) => unseen(organiser.overview, kind).length) ??
    ALL_KINDS.find((kind) => kind.waiting(organiser.overview).length) ??
    KINDS.claims;
  const lists = new Map(ALL_KINDS.map((kind) => [kind, kind.list(organiser)]));
  const choose = (/** @type {Kind} */ kind) => {
    chosen = kind;
  };
  const nameOf = (/** @type {Kind} */ kind) =>
    withCount(kind.name, kind.waiting(organiser.overview).length);
  function view() {
    for (const key of chosen.waiting(organiser.overview)) seen.add(key);
    return h(
      "div.stack",
      null,
      segments(tr("Kind of request"), ALL_KINDS, nameOf, chosen, choose, { hidesLegend: true }),
      h("div.stack", { key: chosen.name }, lists.get(chosen)?.()),
    );
  }
  organiser.dialogs.open({ title: tr("Requests"), view, wide: true });
}
