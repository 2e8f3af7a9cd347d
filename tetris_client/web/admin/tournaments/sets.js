// A tournament's sets, in play and decided, and its byes. Correcting a set, and undoing that.

import { h, isolated } from "../../shared/dom.js";
import { say, tr, trContext } from "../../shared/translation.js";
import { choice, section } from "../../shared/ui/controls.js";
import { dotted } from "../../shared/words.js";
import { segment } from "../api.js";
import { numberField } from "../forms.js";
import { actAfterAsking, sendAfterAsking } from "../losses.js";
import { pageLink, rowList } from "../rows.js";
import { someNames } from "./entering.js";
import { groupName } from "./standings.js";

/** @typedef {import("./report.js").SetRow} SetRow */
/** @typedef {import("./report.js").Report} Report */

const MOST_SHOWN = 40;

/** @param {SetRow} set */
function sidesOf({ players }) {
  return { first: isolated(players[0]), second: isolated(players[1]) };
}

/**
 * @param {Report} report
 * @returns {(set: SetRow, ...notes: (string | false)[]) => import("../rows.js").Row}
 */
function rowMaker({ standings }) {
  const groups = new Map(standings.map(({ name, group }) => [name, group]));
  return (set, ...notes) => {
    const group = groups.get(set.players[0]);
    return {
      key: set.key,
      title: tr("{first} v {second}", sidesOf(set)),
      figure: set.wins.join("–"),
      note: dotted(group && groupName(group), say(set.stage_phrase), ...notes),
    };
  };
}

/** @param {Report} report */
export function byesCard({ byes }) {
  /** @type {Map<string, string[]>} */
  const stages = new Map();
  for (const { stage_phrase, player } of byes) {
    stages.set(say(stage_phrase), [...(stages.get(say(stage_phrase)) ?? []), player]);
  }
  const rows = [...stages].map(([title, names]) => ({ title, note: someNames(names) }));
  return rows.length > 0 && section(tr("Byes"), rowList(tr("Byes"), rows.reverse()));
}

/**
 * @param {import("../organiser.js").Organiser} organiser
 * @param {string} path
 * @param {() => Report | null} current
 */
export function setCards(organiser, path, current) {
  /** Whose decided sets are shown, or nothing for everyone's. */
  let player = "";
  const pathOf = (/** @type {SetRow} */ { key }) => `${path}/sets/${segment(key)}`;

  /** @param {SetRow} set */
  function askForScore(set) {
    const fields = set.players.map((name, side) => numberField(isolated(name), set.wins[side]));
    const question = { title: tr("Change this result?"), verb: tr("Change it") };
    const correct = () =>
      sendAfterAsking(organiser, question, "POST", `${pathOf(set)}/score`, {
        wins: fields.map(({ value }) => value),
      });
    function view() {
      // The set goes on while the form is open.
      const { playing = [], sets = [] } = current() ?? {};
      const now = [...playing, ...sets].find(({ key }) => key === set.key) ?? set;
      const effect = tr(
        "This replaces {first} {score} {second}. Whoever has more wins takes the set. You can undo it.",
        { ...sidesOf(now), score: now.wins.join("–") },
      );
      const boxes = fields.map((field) => field.view());
      return [h("div.row", null, boxes), h("p.muted", null, effect)];
    }
    organiser.ask(say(set.stage_phrase), tr("Set the result"), correct, view);
  }

  /** @param {SetRow} set */
  function replay(set) {
    const question = {
      title: tr("Play the set again?"),
      text: tr(
        "{first} v {second} starts again from 0–0, and its matches are voided.",
        sidesOf(set),
      ),
      verb: tr("Play again"),
    };
    const act = () => actAfterAsking(organiser, question, "POST", `${pathOf(set)}/replay`);
    return { label: question.verb, act };
  }

  /** @param {SetRow} set */
  function undo(set) {
    const question = { title: tr("Undo your change to this set?"), verb: tr("Undo") };
    const act = () => actAfterAsking(organiser, question, "DELETE", `${pathOf(set)}/correction`);
    return { label: question.verb, act };
  }

  /** @param {Report} report */
  function inPlayCard(report) {
    const rooms = new Map(organiser.overview.rooms.map(({ name, state }) => [name, state]));
    const rowOf = rowMaker(report);
    const rows = report.playing.map((set) => {
      const state = rooms.get(set.room ?? "");
      const hasBegun = state === "playing" || state === "paused" || set.wins.some(Boolean);
      return {
        ...rowOf(
          set,
          set.replayed && tr("played again"),
          !set.room && (report.held ? tr("waits while it is held") : tr("not seated yet")),
          state === "paused" && tr("paused"),
          state === "held" && tr("waits for you to start it"),
          set.forfeit_seconds !== null &&
            tr("a no-show forfeits in {seconds} s", { seconds: set.forfeit_seconds }),
        ),
        actions: [
          set.replayed && !hasBegun && undo(set),
          set.room !== null && { label: tr("Room"), href: pageLink("rooms", set.room) },
          { label: tr("Decide"), act: () => askForScore(set) },
        ],
      };
    });
    return section(tr("Sets in play"), rowList(tr("Sets in play"), rows, tr("None.")));
  }

  /** @param {Report} report */
  function decidedCard(report) {
    const rowOf = rowMaker(report);
    const rows = report.sets.map((set) => ({
      ...rowOf(
        set,
        set.winner ? tr("{name} won", { name: isolated(set.winner) }) : tr("neither came"),
        set.forfeit && tr("by forfeit"),
        set.corrected && tr("set by you"),
      ),
      actions: [
        set.corrected && undo(set),
        { label: trContext("a verb", "Correct"), act: () => askForScore(set) },
        replay(set),
      ],
    }));
    const names = report.entrants.map(({ name }) => name).sort((a, b) => a.localeCompare(b));
    const show = (/** @type {string} */ name) => {
      player = name;
      organiser.refresh();
    };
    const help =
      rows.length >= MOST_SHOWN ? tr("The last {count} are shown", { count: MOST_SHOWN }) : "";
    return section(
      tr("Decided sets"),
      choice(tr("Whose"), ["", ...names], (it) => it || tr("Everyone's"), player, show, { help }),
      rowList(tr("Decided sets"), rows.reverse(), tr("None.")),
    );
  }

  const query = () => ({ last: String(MOST_SHOWN), ...(player && { player }) });
  return { inPlayCard, decidedCard, query };
}
