// Entering players and classes, before the start or after it, and taking them out again.

import { h, isolated } from "../../shared/dom.js";
import { say, tr, trContext, trPlural } from "../../shared/translation.js";
import { section } from "../../shared/ui/controls.js";
import { toast } from "../../shared/ui/messages.js";
import { dotted, firstAndOthers, listed } from "../../shared/words.js";
import { segment } from "../api.js";
import { actAfterAsking } from "../losses.js";
import { showRefusal } from "../organiser.js";
import { describeFound } from "../people/descriptions.js";
import { PlayerSearch } from "../people/search.js";
import { fetchAll, Polled } from "../polled.js";
import { buttonBar, rowList } from "../rows.js";
import { SteadyList } from "../steady-list.js";

/** @typedef {import("../organiser.js").Organiser} Organiser */
/** @typedef {import("./report.js").Report} Report */

const MOST_NAMED = 12;

/** @param {string[]} names */
export function someNames(names) {
  const shown = names.map(isolated);
  return shown.length > MOST_NAMED ? firstAndOthers(shown, MOST_NAMED) : listed(shown);
}

/**
 * @param {Organiser} organiser
 * @param {string} path
 * @param {string} player
 * @returns {import("../rows.js").Action}
 */
export function entry(organiser, path, player, hasEntered = false) {
  return {
    label: hasEntered ? tr("Entered") : trContext("someone else in a tournament", "Enter"),
    disabled: hasEntered,
    act: () => organiser.act("POST", `${path}/entrants`, { player }),
  };
}

/**
 * @param {Organiser} organiser
 * @param {string} path
 * @param {string} player
 * @param {string} text What withdrawing means at this stage of the tournament.
 */
export function withdrawal(organiser, path, player, text) {
  const [title, verb] = [tr("Withdraw {name}?", { name: isolated(player) }), tr("Withdraw")];
  const act = () =>
    actAfterAsking(organiser, { title, text, verb }, "POST", `${path}/withdrawals`, { player });
  return { label: verb, act };
}

/**
 * @param {Organiser} organiser
 * @param {string} path
 * @param {string} player
 */
export function reinstatement(organiser, path, player) {
  const question = {
    title: tr("Reinstate {name}?", { name: isolated(player) }),
    text: tr("They play the sets that they forfeited by withdrawing, from the score they had."),
    verb: tr("Reinstate"),
  };
  const act = () =>
    actAfterAsking(organiser, question, "DELETE", `${path}/withdrawals/${segment(player)}`);
  return { label: question.verb, act };
}

/**
 * The button that opens the list of everyone who can be entered.
 * @param {Organiser} organiser
 * @param {string} path
 * @param {() => Report | null} current
 */
export function enterPlayersAction(organiser, path, current) {
  return { label: tr("Enter players"), act: () => choosePlayers(organiser, path, current) };
}

/** @type {(organiser: Organiser, path: string, current: () => Report | null) => void} */
function choosePlayers(organiser, path, current) {
  const search = new PlayerSearch(organiser, tr("Find a player"));
  /** @type {Polled<{classes: import("../answers.js").SchoolClass[]}>} */
  const roster = new Polled(organiser, () => "roster", 60);

  /** @param {string} name */
  async function enterClass(name) {
    /** @type {{entered: string[], left_out: string[]}} */
    const { entered, left_out } = await organiser.send("POST", `${path}/entrants`, { class: name });
    if (left_out.length) {
      toast(tr("These could not be entered: {names}.", { names: someNames(left_out) }), 8);
    } else {
      toast(trPlural("{count} pupil was entered.", "{count} pupils were entered.", entered.length));
    }
  }

  function view() {
    const report = current();
    const entered = new Set(report?.entrants.map(({ name }) => name));
    const classes = (roster.answer?.classes ?? []).map(({ name, pupils }) => {
      const count = pupils.filter((it) => entered.has(it.name)).length;
      const act = () => enterClass(name).catch(showRefusal);
      return {
        title: name || tr("Class with no name"),
        note: tr("{count} of {total} entered", { count, total: pupils.length }),
        actions: [{ label: tr("Enter the class"), disabled: count === pupils.length, act }],
      };
    });
    const players = (search.players ?? []).map((player) => ({
      key: player.id,
      title: player.name,
      isPerson: true,
      badge: player.badge,
      note: describeFound(player),
      actions: [!player.banned && entry(organiser, path, player.name, entered.has(player.name))],
    }));
    const empty = search.players ? tr("Nobody has such a name.") : tr("Loading…");
    return h(
      "div.stack",
      null,
      report?.shut && h("p.warning", null, say(report.shut)),
      classes.length > 0 && rowList(tr("Classes"), classes),
      search.field.view(),
      rowList(tr("Players"), players, empty),
      search.pager(),
    );
  }
  const fetch = () => fetchAll(search.fetch, roster.fetch);
  organiser.openLive({ title: tr("Enter players"), view, isOver: () => !current() }, fetch);
}

/**
 * The view of those who ask to play after the start. Make it outside any view.
 * @param {Organiser} organiser
 * @param {string} path
 * @param {() => Report | null} current
 */
export function latecomersCard(organiser, path, current) {
  /** @type {SteadyList<string>} */
  const asking = new SteadyList((name) => name);
  return (/** @type {Report} */ { latecomers, entrants, shut }) => {
    // The rows keep their places while anyone still waits, so that a tap enters the one meant.
    if (!latecomers.length) asking.clear();
    const entered = new Set(entrants.map(({ name }) => name));
    const rows = asking.arrange(latecomers).map(({ item: name, isGone }) => ({
      title: name,
      isPerson: true,
      badge: organiser.badgeOf(name),
      note: dotted(!isGone && tr("asks to play")),
      faded: isGone,
      actions: [!shut && { ...entry(organiser, path, name, entered.has(name)), look: "calling" }],
    }));
    return section(
      tr("Latecomers"),
      shut ? h("p", null, say(shut)) : buttonBar([enterPlayersAction(organiser, path, current)]),
      rowList(tr("Latecomers"), rows, shut ? "" : tr("Nobody is asking to play.")),
    );
  };
}
