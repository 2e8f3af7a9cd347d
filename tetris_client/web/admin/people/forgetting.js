// Forgetting a player or a class, which cannot be undone.

import { h, isolated } from "../../shared/dom.js";
import { say, tr, trPlural } from "../../shared/translation.js";
import { toggle } from "../../shared/ui/controls.js";
import { listed } from "../../shared/words.js";
import { segment } from "../api.js";
import { Polled } from "../polled.js";

/** @typedef {import("../organiser.js").Organiser} Organiser */
/** @typedef {import("../answers.js").Forgetting} Forgetting */

const WHAT_GOES = [
  tr("Their name, everywhere: in results, replays, tournaments and logs."),
  tr("Their ratings and their places in the rankings."),
  tr("Their devices, card, badge and chat, and any ban or mute."),
];
const WHAT_STAYS = tr(
  "Their games stay with no name, so nobody else's results change. Backups, downloaded files and printed cards are not touched.",
);

/**
 * @param {Organiser} organiser
 * @param {string} title
 * @param {string} who A sentence that leads to the list of what goes.
 * @param {string} path
 */
function offerToForget(organiser, title, who, path) {
  let isSure = false;
  const agree = (/** @type {boolean} */ isOn) => {
    isSure = isOn;
  };
  const fields = () => [
    h("p", null, who),
    h(
      "ul",
      null,
      WHAT_GOES.map((it) => h("li", null, it)),
    ),
    h("p.muted", null, WHAT_STAYS),
    toggle(tr("I know that this cannot be undone"), isSure, agree),
  ];
  async function forget() {
    const progress = await organiser.send("DELETE", path);
    organiser.wantsFreshPage = true;
    showProgress(organiser, progress);
  }
  organiser.ask(title, tr("Forget for good"), forget, fields, { isReady: () => isSure });
}

/**
 * @param {Organiser} organiser
 * @param {Forgetting} first
 */
function showProgress(organiser, first) {
  /** @type {Polled<Forgetting>} */
  const later = new Polled(organiser, () => (first.finished ? "" : "forgetting"), 0);
  function view() {
    const { finished, replays_left, problem, notes } = later.answer ?? first;
    const lines = finished
      ? [tr("Done. The server no longer has their names.")]
      : [
          tr("The server is still removing their names. It goes on if you close this."),
          replays_left > 0 &&
            trPlural("{count} replay is left.", "{count} replays are left.", replays_left),
        ];
    const warnings = [...(problem ? [problem] : []), ...notes].map(say);
    return h(
      "div.stack",
      { role: "status" },
      lines.map((it) => h("p", null, it)),
      warnings.map((it) => h("p.warning", null, it)),
    );
  }
  organiser.openLive({ title: tr("Forgetting"), view }, later.fetch);
}

/**
 * @param {Organiser} organiser
 * @param {import("../answers.js").PlayerReport} player
 */
export function offerToForgetPlayer(organiser, { name, own_name, merged }) {
  const names = listed([...new Set([name, own_name, ...merged])].map(isolated));
  const who = tr("This goes from the server, for {names}:", { names });
  const title = tr("Forget {name}?", { name: isolated(name) });
  offerToForget(organiser, title, who, `players/${segment(name)}`);
}

/**
 * @param {Organiser} organiser
 * @param {import("../answers.js").SchoolClass} group
 * @param {string} shownName
 */
export function offerToForgetClass(organiser, { name, pupils }, shownName) {
  const values = { class: isolated(shownName) };
  const who = trPlural(
    "This goes from the server, for the {count} pupil of {class}:",
    "This goes from the server, for all {count} pupils of {class}:",
    pupils.length,
    values,
  );
  const path = name ? `classes/${segment(name)}` : "unnamed-class";
  offerToForget(organiser, tr("Forget {class}?", values), who, path);
}
