// The door: closing it, and admitting those who wait there.

import { button, isolated } from "../../shared/dom.js";
import { tr } from "../../shared/translation.js";
import { section, toggle } from "../../shared/ui/controls.js";
import { segment } from "../api.js";
import { nameField } from "../forms.js";
import { actAfterAsking } from "../losses.js";
import { rowList, steadyRows, withCount } from "../rows.js";
import { SteadyList } from "../steady-list.js";
import { numberedRow, requestKey } from "./claims.js";

/** @typedef {import("../organiser.js").Organiser} Organiser */
/** @typedef {import("../answers.js").DoorRow} DoorRow */

/** @param {Organiser} organiser */
function doorSwitch(organiser) {
  const { overview } = organiser;
  return toggle(
    tr("Close the door"),
    overview.door_closed,
    (closed) => organiser.change("door", { closed }, overview, { door_closed: closed }),
    { help: tr("Those who are here can come back. Newcomers wait for you.") },
  );
}

/**
 * @param {Organiser} organiser
 * @param {() => void} showWaiting
 */
export function doorCard(organiser, showWaiting) {
  const { door_closed, at_door } = organiser.overview;
  const label = withCount(tr("See who is waiting"), at_door.length);
  return section(
    tr("The door"),
    doorSwitch(organiser),
    door_closed && button(label, showWaiting, "small"),
  );
}

/** @param {Organiser} organiser */
export function doorList(organiser) {
  /** @type {SteadyList<DoorRow>} */
  const list = new SteadyList((it) => requestKey(it));
  function admitByName() {
    const field = nameField(organiser.catalog, tr("Their name"));
    const admit = () => organiser.send("POST", "admissions", { player: field.value });
    organiser.ask(tr("Admit someone by name"), tr("Admit"), admit, () => field.view());
  }
  return () => {
    const { at_door, door_closed, admitted, invited } = organiser.overview;
    const rows = list.arrange(at_door).map(({ item, isGone }) => {
      const hasNamesake = at_door.some((it) => it.name === item.name && it.number !== item.number);
      const admit = () =>
        organiser.act("POST", "admissions", { player: item.name, number: item.number });
      return {
        ...numberedRow(item),
        status: isGone ? tr("No longer waiting.") : describeStanding(item, hasNamesake),
        warns: hasNamesake && !item.known && !isGone,
        faded: isGone,
        actions: [{ label: tr("Admit"), act: admit, disabled: isGone }],
      };
    });
    const admissions = [
      ...admitted.map((name) => admissionRow(organiser, name, tr("Admitted."))),
      ...invited.map((name) => admissionRow(organiser, name, tr("May come in."))),
    ];
    return [
      doorSwitch(organiser),
      button(tr("Admit someone by name"), admitByName, "small", { disabled: !door_closed }),
      steadyRows(tr("At the door"), rows, tr("Nobody is waiting.")),
      admissions.length > 0 && rowList(tr("Admitted"), admissions),
    ];
  };
}

/**
 * @param {Organiser} organiser
 * @param {string} name
 * @param {string} status
 * @returns {import("../rows.js").Row}
 */
function admissionRow(organiser, name, status) {
  const verb = tr("Take back");
  const title = tr("Send {name} back to the door?", { name: isolated(name) });
  const act = () =>
    actAfterAsking(organiser, { title, verb }, "DELETE", `admissions/${segment(name)}`);
  return { key: `${status} ${name}`, title: name, status, actions: [{ label: verb, act }] };
}

/**
 * @param {DoorRow} waiting
 * @param {boolean} hasNamesake
 */
function describeStanding({ known }, hasNamesake) {
  if (known) return tr("Known, on their own device.");
  return hasNamesake ? tr("New. Another gives this name.") : tr("New: anyone can type a name.");
}
