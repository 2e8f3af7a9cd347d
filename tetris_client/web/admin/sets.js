// A tournament's sets, in play and decided, and correcting them.

import { h, isolated } from "../shared/dom.js";
import { say, tr, trContext } from "../shared/translation.js";
import { section, TextField } from "../shared/ui/controls.js";
import { dotted } from "../shared/words.js";
import { segment } from "./api.js";
import { numberField } from "./forms.js";
import { pageLink, rowList } from "./rows.js";

/** @typedef {import("./answers.js").SetRow} SetRow */
/** @typedef {import("./answers.js").TournamentReport} TournamentReport */

const MOST_SHOWN = 40;

/** @param {SetRow} set */
function sidesOf({ players }) {
  return { first: isolated(players[0]), second: isolated(players[1]) };
}

/** @param {SetRow} set */
function rowOf(set) {
  return {
    key: set.key,
    title: tr("{first} v {second}", sidesOf(set)),
    figure: set.wins.join("–"),
  };
}

/**
 * @param {import("./organiser.js").Organiser} organiser
 * @param {string} path
 */
export function setCards(organiser, path) {
  const search = new TextField(
    tr("These are the latest {count}. For one player's, type their whole name", {
      count: MOST_SHOWN,
    }),
    { type: "search" },
  );
  search.onInput = () => organiser.refresh();

  /** @param {SetRow} set */
  function askForScore(set) {
    const fields = set.players.map((name, side) => numberField(isolated(name), set.wins[side]));
    const correct = () =>
      organiser.send("POST", `${path}/sets/${segment(set.key)}/score`, {
        wins: fields.map(({ value }) => value),
      });
    const effect = tr(
      "Whoever has more wins takes the set. Any later set whose players change is voided, and played again.",
    );
    organiser.ask(say(set.stage_phrase), tr("Set the result"), correct, () => [
      h(
        "div.row",
        null,
        fields.map((field) => field.view()),
      ),
      h("p.muted", null, effect),
    ]);
  }

  /** @param {SetRow} set */
  function offerReplay(set) {
    const text = tr(
      "{first} v {second} starts again from 0–0, and its matches are voided. Any later set whose players change is voided, and played again.",
      sidesOf(set),
    );
    organiser.confirm(tr("Play the set again?"), text, tr("Play again"), () =>
      organiser.act("POST", `${path}/sets/${segment(set.key)}/replay`),
    );
  }

  /** @param {TournamentReport["playing"]} sets */
  function inPlayCard(sets) {
    const rooms = new Map(organiser.overview.rooms.map(({ name, state }) => [name, state]));
    const rows = sets.map((set) => ({
      ...rowOf(set),
      note: dotted(
        say(set.stage_phrase),
        !set.room && tr("not seated yet"),
        rooms.get(set.room ?? "") === "paused" && tr("paused"),
        rooms.get(set.room ?? "") === "held" && tr("waits for you to start it"),
        set.forfeit_seconds !== null &&
          tr("a no-show forfeits in {seconds} s", { seconds: set.forfeit_seconds }),
      ),
      actions: [
        set.room !== null && { label: tr("Room"), href: pageLink("rooms", set.room) },
        { label: tr("Decide"), act: () => askForScore(set) },
      ],
    }));
    return section(tr("Sets in play"), rowList(tr("Sets in play"), rows));
  }

  /** @param {TournamentReport["sets"]} sets */
  function decidedCard(sets) {
    const rows = sets.map((set) => ({
      ...rowOf(set),
      note: dotted(
        say(set.stage_phrase),
        set.winner ? tr("{name} won", { name: isolated(set.winner) }) : tr("neither came"),
        set.forfeit && tr("by forfeit"),
      ),
      actions: [
        { label: trContext("a verb", "Correct"), act: () => askForScore(set) },
        { label: tr("Play again"), act: () => offerReplay(set) },
      ],
    }));
    return section(
      tr("Decided sets"),
      h("div", null, (sets.length >= MOST_SHOWN || search.value) && search.view()),
      rowList(tr("Decided sets"), rows.reverse(), tr("None.")),
    );
  }

  return {
    query: () => new URLSearchParams({ last: String(MOST_SHOWN), player: search.value.trim() }),
    /** @param {TournamentReport} report */
    view: ({ state, playing, sets }) => [
      state === "running" && inPlayCard(playing),
      decidedCard(sets),
    ],
  };
}
