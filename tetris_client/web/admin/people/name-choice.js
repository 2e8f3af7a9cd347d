// Which names are shown, and the words that are blocked.

import { button, h } from "../../shared/dom.js";
import { tr } from "../../shared/translation.js";
import { section } from "../../shared/ui/controls.js";
import { linesField, radioList } from "../forms.js";
import { withCount } from "../rows.js";

/** @typedef {import("../organiser.js").Organiser} Organiser */

/** @type {[import("../answers.js").NamePolicy, string, string][]} */
const CHOICES = [
  ["any", tr("Any name"), tr("Players choose their own, and it shows at once.")],
  ["approved", tr("Each one approved"), tr("They play under a nickname until you approve theirs.")],
  [
    "class_list",
    tr("Class list only"),
    tr("Only pupils on the Class tab can join, under the names there."),
  ],
  ["nicknames", tr("Nicknames"), tr("Everyone gets a made-up name. Only you see who is who.")],
];

/** @param {Organiser} organiser */
export function namesCard(organiser) {
  const { overview } = organiser;
  const options = CHOICES.map(([value, label, help]) => ({ value, label, help }));
  const choose = (/** @type {typeof overview.name_policy} */ policy) =>
    organiser.change("names", { policy }, overview, { name_policy: policy });
  const blocked = withCount(tr("Blocked words"), overview.blocked_words.length);
  return section(
    tr("Names on screens"),
    radioList(tr("Names on screens"), options, overview.name_policy, choose),
    button(blocked, () => askForWords(organiser), "small"),
  );
}

/**
 * The words are in a dialog, since they are not fit to be left on a screen either.
 * @param {Organiser} organiser
 */
function askForWords(organiser) {
  const field = linesField(tr("One on each line"), organiser.overview.blocked_words.join("\n"));
  const help = tr(
    "Nobody can use these in a name or in chat, even with digits for letters. A name that has one already becomes a nickname. A word of up to three letters counts only by itself.",
  );
  function save() {
    const words = field.value.split(/[\n\t,;、，،]/).map((it) => it.trim());
    return organiser.send("PATCH", "names", { blocked_words: words.filter(Boolean) });
  }
  organiser.ask(tr("Blocked words"), tr("Save"), save, () => [
    h("p.muted", null, help),
    field.view(),
  ]);
}
