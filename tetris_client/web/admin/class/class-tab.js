// The tab of class lists: one class at a time, with who has come and who has not.

import { button, h, isolated, memo } from "../../shared/dom.js";
import { tr, trPlural } from "../../shared/translation.js";
import { choice, section, segments } from "../../shared/ui/controls.js";
import { dotted } from "../../shared/words.js";
import { zoneQuery } from "../api.js";
import { timeOrDay } from "../people/descriptions.js";
import { offerToForgetClass } from "../people/forgetting.js";
import { fetchAll, Polled } from "../polled.js";
import { buttonGrid, steadyRows, withCount } from "../rows.js";
import { SteadyList } from "../steady-list.js";
import { openCard, openCards } from "./card-dialogs.js";
import { improvementView } from "./improvement.js";
import { openListDialog } from "./list-dialog.js";
import { ListLoader } from "./list-loader.js";

/** @typedef {import("../organiser.js").Organiser} Organiser */
/** @typedef {import("../answers.js").Pupil} Pupil */
/** @typedef {import("../answers.js").SchoolClass} SchoolClass */

const GOOD_FOR_SECONDS = 5;
const IMPROVEMENT_SECONDS = 30;
const titleOf = (/** @type {string} */ name) => name || tr("Class with no name");

/**
 * @param {Organiser} organiser
 * @returns {import("../organiser.js").Page}
 */
export function classPage(organiser) {
  const path = () => `roster?${zoneQuery()}`;
  /** @type {Polled<{classes: SchoolClass[]}>} */
  const roster = new Polled(organiser, path, GOOD_FOR_SECONDS);
  /** @type {SteadyList<Pupil>} */
  const pupils = new SteadyList((it) => it.id);
  let chosen = "";
  let onlyAbsent = false;
  /** It is off whenever the tab is opened, since the teacher's screen may be on the wall. */
  let showsImprovement = false;

  function chosenClass() {
    const classes = roster.answer?.classes ?? [];
    return classes.find((it) => it.name.toLowerCase() === chosen.toLowerCase()) ?? classes.at(0);
  }

  function improvementPath() {
    const group = chosenClass();
    const query = new URLSearchParams(group ? { class: group.name } : {});
    return showsImprovement && roster.answer ? `improvement?${query}` : "";
  }
  /** @type {Polled<import("./improvement.js").Improvements>} */
  const improvement = new Polled(organiser, improvementPath, IMPROVEMENT_SECONDS);

  /** @param {boolean} isOn */
  function showImprovement(isOn) {
    showsImprovement = isOn;
    improvement.expire();
  }

  /** @param {string} name */
  function show(name, absent = false) {
    [chosen, onlyAbsent] = [name, absent];
    pupils.clear();
  }
  const loader = new ListLoader(organiser, show);

  /** @param {string} className */
  function add(className) {
    loader.begin(className);
    openListDialog(organiser, loader);
  }

  acceptDroppedFiles((file) => {
    if (!document.querySelector(".list-dialog")) {
      organiser.dialogs.closeAll();
      add("");
    }
    void loader.takeFile(file);
  });

  /** @type {string | undefined} The class whose pupils are in `pupils`. */
  let listed;

  /** @param {SchoolClass} group */
  function register(group) {
    if (listed !== group.name) pupils.clear();
    listed = group.name;
    const live = new Map(organiser.overview.players.map((it) => [it.id, it]));
    const isHere = (/** @type {Pupil} */ { id }) => live.get(id)?.away === false;
    const absent = group.pupils.filter((it) => !isHere(it));
    const onList = new Map(group.pupils.map((it) => [it.id, it]));
    const rows = pupils.arrange(onlyAbsent ? absent : group.pupils).map(({ item }) => {
      const pupil = onList.get(item.id);
      return pupilRow(organiser, pupil ?? item, pupil ? isHere(pupil) : null);
    });
    const total = group.pupils.length;
    const came = group.pupils.filter((it) => it.came_today || live.has(it.id)).length;
    const counts = dotted(
      tr("{count} of {total} here now", { count: total - absent.length, total }),
      trPlural("{count} came today", "{count} came today", came),
    );
    const partName = (/** @type {boolean} */ isAbsent) =>
      isAbsent ? withCount(tr("Not here"), absent.length) : tr("The whole class");
    const choose = (/** @type {boolean} */ isAbsent) => show(group.name, isAbsent);
    return [
      h("p.attendance", null, counts),
      segments(tr("Which pupils"), [false, true], partName, onlyAbsent, choose, {
        hidesLegend: true,
      }),
      memo("div", null, rows, () => steadyRows(tr("Pupils"), rows, tr("Everyone is here."))),
    ];
  }

  function body() {
    if (!roster.answer) return h("p.muted", null, tr("Loading…"));
    const group = chosenClass();
    const names = roster.answer.classes.map((it) => it.name);
    const viewName = (/** @type {boolean} */ isOn) =>
      isOn ? tr("Who is improving") : tr("Class list");
    return [
      group && names.length > 1 && choice(tr("Class"), names, titleOf, group.name, show),
      segments(tr("What to show"), [false, true], viewName, showsImprovement, showImprovement, {
        hidesLegend: true,
      }),
      showsImprovement ? improvementView(organiser, improvement.answer) : classList(group),
    ];
  }

  /** @param {SchoolClass | undefined} group */
  function classList(group) {
    if (!group) return introduction(() => add(""));
    const forget = () => offerToForgetClass(organiser, group, titleOf(group.name));
    return [
      buttonGrid([
        {
          label: tr("Print the cards"),
          look: "primary",
          act: () => openCards(organiser, group.name),
        },
        { label: tr("Add pupils"), act: () => add(group.name) },
        { label: tr("Add another class"), act: () => add("") },
        { label: tr("Forget the class"), look: "danger", act: forget },
      ]),
      section(titleOf(group.name), register(group)),
    ];
  }
  const view = () => h("div.stack.class-tab", null, body());
  function open() {
    pupils.clear();
    roster.expire();
    showsImprovement = false;
  }
  return { view, open, fetch: () => fetchAll(roster.fetch, improvement.fetch) };
}

/**
 * A file may be dropped anywhere on the tab, since a near miss would make the browser leave the page.
 * @param {(file: File) => void} take
 */
function acceptDroppedFiles(take) {
  const isWanted = (/** @type {DragEvent} */ event) =>
    event.dataTransfer?.types.includes("Files") && document.querySelector(".class-tab");
  addEventListener("dragover", (event) => isWanted(event) && event.preventDefault());
  addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!isWanted(event)) return;
    event.preventDefault();
    if (file) take(file);
  });
}

/** @param {() => void} add */
function introduction(add) {
  const why = tr(
    "Give the server your pupils' names, and it makes a card for each of them. With their card a pupil is themselves on any device, and you see here who has come.",
  );
  const start = button(tr("Add a class list"), add, "primary small");
  return h("div.medium", null, section(tr("No class list yet"), h("p", null, why), start));
}

/**
 * @param {Pupil} pupil
 * @param {boolean} isHere
 */
function describeComing({ has_come, came_today, seen }, isHere) {
  if (isHere) return tr("here now");
  if (came_today) return tr("came today, and has left");
  if (seen) return tr("last came {when}", { when: timeOrDay(seen) });
  return has_come ? tr("not here") : tr("has not come yet");
}

/**
 * @param {Organiser} organiser
 * @param {Pupil} pupil
 * @param {boolean | null} isHere Null once they are off the list.
 * @returns {import("../rows.js").Row}
 */
function pupilRow(organiser, pupil, isHere) {
  const { id, name, card_name: title } = pupil;
  const shownAs = name !== title && tr("shown as {name}", { name: isolated(name) });
  return {
    key: id,
    title,
    place: isHere ? "✓" : "–",
    note: isHere === null ? tr("off the list") : dotted(shownAs, describeComing(pupil, isHere)),
    faded: !isHere,
    actions: [
      { label: tr("Card"), act: () => openCard(organiser, pupil), disabled: isHere === null },
    ],
    unshown: name,
  };
}
