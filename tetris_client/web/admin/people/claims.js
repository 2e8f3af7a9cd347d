// Devices that ask to be a player whom the server knows.

import { button, h, isolated } from "../../shared/dom.js";
import { tr } from "../../shared/translation.js";
import { dotted } from "../../shared/words.js";
import { UNKNOWN_DEVICE } from "../generated/words.js";
import { steadyRows } from "../rows.js";
import { SteadyList } from "../steady-list.js";

/** @typedef {import("../organiser.js").Organiser} Organiser */
/** @typedef {import("../answers.js").ClaimRow} ClaimRow */

/** @type {Record<NonNullable<ClaimRow["doubt"]>, string>} */
const DOUBTS = {
  contested: tr("Two devices ask for this name."),
  playing: tr("Already here on another device."),
  banned: tr("A banned player used this device."),
  namesake: tr("Two pupils have this name. Show them their own card, on the Class tab."),
  other_player: tr("Someone else is on this device."),
};
/** @type {Record<ClaimRow["state"], string>} */
const STATES = {
  waiting: tr("Nothing looks wrong."),
  allowed: tr("This device can play as them."),
  refused: tr("This device is kept out."),
};

/** @param {Organiser} organiser */
export function claimList(organiser) {
  /** @type {SteadyList<ClaimRow>} */
  const list = new SteadyList((it) => requestKey(it));
  const help = tr(
    "Each has typed the name of a pupil or of another player, and their screen shows their number. Allow all passes over any with a warning.",
  );
  return () => {
    const { claims } = organiser.overview;
    const waiting = claims.filter((it) => it.state === "waiting");
    const decided = claims.filter((it) => it.state !== "waiting").reverse();
    const rows = list
      .arrange([...waiting, ...decided])
      .map(({ item, isGone }) => claimRow(organiser, item, isGone));
    const allowAll = () => organiser.act("POST", "allowed-claims");
    const disabled = waiting.every((it) => it.doubt);
    return [
      h("p.muted", null, help),
      button(tr("Allow all"), allowAll, "primary small", { disabled }),
      steadyRows(tr("Devices that ask"), rows, tr("Nobody is waiting.")),
    ];
  };
}

/**
 * The numbers begin again when the server does, and a row must not pass to another child.
 * @param {{number: number, name: string}} request
 */
export function requestKey({ number, name }) {
  return `${number} ${name}`;
}

/**
 * What a numbered request's row has, whatever is asked.
 * @param {{number: number, name: string, device: string, address: string}} request
 * @returns {import("../rows.js").Row}
 */
export function numberedRow({ number, name, device, address }) {
  return {
    key: requestKey({ number, name }),
    place: String(number),
    title: name,
    spoken: tr("{name}, number {number}", { name, number: String(number) }),
    note: dotted(isolated(device || UNKNOWN_DEVICE), address),
  };
}

/**
 * A button that has been pressed is disabled, so that a double tap undoes nothing.
 * @param {Organiser} organiser
 * @param {ClaimRow} claim
 * @param {boolean} isGone
 * @returns {import("../rows.js").Row}
 */
function claimRow(organiser, claim, isGone) {
  const { number, state, doubt } = claim;
  const allowing = { waiting: tr("Allow"), allowed: tr("Allowed"), refused: tr("Allow after all") };
  const refusing = { waiting: tr("Refuse"), allowed: tr("Undo"), refused: tr("Refused") };
  const status = doubt ? DOUBTS[doubt] : STATES[state];
  return {
    ...numberedRow(claim),
    status: isGone ? tr("No longer asking.") : status,
    warns: Boolean(doubt) && !isGone,
    faded: isGone || state !== "waiting",
    actions: [
      {
        label: allowing[state],
        disabled: isGone || state === "allowed",
        act: () => organiser.act("POST", "allowed-claims", { numbers: [number] }),
      },
      {
        label: refusing[state],
        disabled: isGone || state === "refused",
        act: () => organiser.act("POST", "refused-claims", { number }),
      },
    ],
  };
}
