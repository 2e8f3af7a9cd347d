// Making one player of two: the likely pairs, choosing any other, and saying what will happen.

import { h, isolated } from "../../shared/dom.js";
import { tr } from "../../shared/translation.js";
import { segments } from "../../shared/ui/controls.js";
import { toast } from "../../shared/ui/messages.js";
import { listed } from "../../shared/words.js";
import { segment } from "../api.js";
import { fetchAll, Polled } from "../polled.js";
import { rowList } from "../rows.js";
import { SteadyList } from "../steady-list.js";
import { describeFound, describeIdentity } from "./descriptions.js";
import { PlayerSearch } from "./search.js";

/** @typedef {import("../organiser.js").Organiser} Organiser */
/** @typedef {import("../answers.js").LikelyPair} LikelyPair */
/** @typedef {import("../answers.js").PlayerReport} PlayerReport */

/** @type {Record<LikelyPair["reason"], string>} */
const REASONS = {
  numbered: tr("One name, with a number added"),
  same_device: tr("Both played on one device"),
  class_list: tr("Like a name on the class list"),
};

/**
 * @param {Organiser} organiser
 * @param {string} player
 */
export function undoMergeAction(organiser, player) {
  return {
    label: tr("Undo merge"),
    act: () => organiser.act("DELETE", `merges/${segment(player)}`),
  };
}

/**
 * @param {Organiser} organiser
 * @param {Polled<import("../answers.js").Merges>} merges
 */
export function doubleList(organiser, merges) {
  /** @type {SteadyList<LikelyPair>} */
  const pairs = new SteadyList((it) => it.player);

  function view() {
    const done = merges.answer?.merges ?? [];
    const rows = pairs.arrange(merges.answer?.likely ?? []).map(({ item, isGone }) => {
      const { player, into, reason } = item;
      // The organiser may have chosen to keep the other name.
      const merged = done.find(
        (it) => listed([it.player, it.into].sort()) === listed([player, into].sort()),
      );
      const merge = () => offerMerge(organiser, player, into);
      return {
        key: player,
        title: listed([player, into].map(isolated)),
        note: merged ? tr("merged into {name}", { name: isolated(merged.into) }) : REASONS[reason],
        faded: isGone,
        actions: [
          merged
            ? undoMergeAction(organiser, merged.player)
            : { label: tr("Merge"), act: merge, disabled: isGone },
        ],
      };
    });
    const help = tr(
      "Each of these pairs may be one person. To merge any other two, choose More beside one of them.",
    );
    const empty = merges.answer ? tr("No two players look like one person.") : tr("Loading…");
    return [h("p.muted", null, help), rowList(tr("Doubles"), rows, empty)];
  }
  return { view, clear: () => pairs.clear() };
}

/**
 * @param {Organiser} organiser
 * @param {PlayerReport} player
 */
export function chooseDouble(organiser, { id, name }) {
  const search = new PlayerSearch(organiser, tr("Their other name"));
  /** @type {SteadyList<import("../answers.js").FoundPlayer>} */
  const others = new SteadyList((it) => it.id);
  search.onChange = () => others.clear();
  /** @param {string} other */
  const choose = (other) => {
    organiser.dialogs.closeTop();
    offerMerge(organiser, name, other);
  };
  function view() {
    const found = search.players?.filter((it) => it.id !== id);
    const rows = others.arrange(found ?? []).map(({ item, isGone }) => ({
      ...foundRow(item),
      // Long names wrap here, so the note leaves out what a poll could change.
      note: describeIdentity(item),
      actions: [{ label: tr("Choose"), disabled: isGone, act: () => choose(item.name) }],
    }));
    const empty = found ? tr("Nobody has such a name.") : tr("Loading…");
    const list = rowList(tr("Players"), rows, empty);
    return h("div.stack", null, search.field.view({ autofocus: true }), list, search.pager());
  }
  const title = tr("Who else is {name}?", { name: isolated(name) });
  organiser.openLive({ title, view }, search.fetch);
}

/** @param {import("../answers.js").FoundPlayer} player */
function foundRow(player) {
  const { id, name, badge } = player;
  return { key: id, title: name, note: describeFound(player), isPerson: true, badge };
}

/**
 * @param {Organiser} organiser
 * @param {string} first
 * @param {string} second The name that is kept, unless the organiser chooses the other.
 */
function offerMerge(organiser, first, second) {
  const names = [second, first];
  /** @type {Polled<PlayerReport>[]} */
  const reports = names.map((it) => new Polled(organiser, () => `players/${segment(it)}`, 60));
  let into = second;
  const lost = () => (into === second ? first : second);
  const values = () => ({ name: isolated(lost()), into: isolated(into) });
  const keep = (/** @type {string} */ name) => {
    into = name;
  };
  function fields() {
    const rows = names.map((title, at) => {
      const report = reports[at].answer;
      return report ? foundRow(report) : { title, isPerson: true };
    });
    const outcome = tr(
      "{name} becomes {into}. Their results and ratings count together, and the devices of both play as {into}.",
      values(),
    );
    return [
      rowList(tr("Players"), rows),
      segments(tr("The name to keep"), names, (it) => it, into, keep),
      h("p", null, outcome),
      h(
        "p.muted",
        null,
        tr(
          "Merge them only if they are one person. You can undo it on the Players tab, under Changes.",
        ),
      ),
    ];
  }
  async function merge() {
    await organiser.send("POST", "merges", { player: lost(), into });
    toast(tr("{name} is now {into}.", values()));
  }
  const fetch = () => fetchAll(...reports.map((it) => it.fetch));
  organiser.ask(tr("Merge two players?"), tr("Merge"), merge, fields, { fetch });
}
