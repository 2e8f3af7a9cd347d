// A tournament's sets, in play and decided, and correcting them.

import { section, textField } from "../shared/old/controls.js";
import { h, isolated } from "../shared/old/dom.js";
import { dotted } from "../shared/words.js";
import { segment } from "./api.js";
import { numberField } from "./fields.js";
import { rowList, viewLink } from "./rows.js";

/** @typedef {import("./answers.js").SetRow} SetRow */

const MOST_SHOWN = 40;
const REWORKED = "Any later set whose players change is voided, and played again.";

/**
 * @param {import("./organiser.js").Organiser} organiser
 * @param {string} path
 */
export function setCards(organiser, path) {
  const inPlay = rowList("Sets in play");
  const done = rowList("Decided sets", "None.");
  const search = textField(
    `These are the latest ${MOST_SHOWN}. For one player's, type their whole name`,
    {
      type: "search",
      oninput: () => organiser.refresh(),
    },
  );
  const playing = section("Sets in play", inPlay.element);
  const decided = section("Decided sets", search.element, done.element);

  /** @param {SetRow} set */
  const titleOf = ({ players }) => players.map(isolated).join(" v ");
  /** @param {SetRow} set */
  const rowOf = (set) => ({ key: set.key, title: titleOf(set), figure: set.wins.join("–") });

  /** @param {SetRow} set */
  function askForScore(set) {
    const fields = set.players.map((name, side) => numberField(isolated(name), set.wins[side]));
    const correct = () =>
      organiser.send("POST", `${path}/sets/${segment(set.key)}/score`, {
        wins: fields.map(({ value }) => value),
      });
    const row = h("div.row", null, ...fields.map(({ element }) => element));
    const effect = h("p.muted", null, `Whoever has more wins takes the set. ${REWORKED}`);
    organiser.ask(set.stage, "Set the result", correct, row, effect);
  }

  /** @param {SetRow} set */
  function offerReplay(set) {
    const text = `${titleOf(set)} starts again from 0–0, and its matches are voided. ${REWORKED}`;
    organiser.confirm("Play the set again?", text, "Play again", () =>
      organiser.act("POST", `${path}/sets/${segment(set.key)}/replay`),
    );
  }

  return {
    playing,
    decided,
    query() {
      return new URLSearchParams({ last: String(MOST_SHOWN), player: search.input.value.trim() });
    },
    /** @param {import("./answers.js").TournamentReport} report */
    show(report) {
      playing.hidden = report.state !== "running";
      decided.hidden = report.state === "open";
      search.element.hidden = report.sets.length < MOST_SHOWN && !search.input.value;
      const rooms = new Map(organiser.overview.rooms.map(({ name, state }) => [name, state]));
      inPlay.show(
        report.playing.map((set) => ({
          ...rowOf(set),
          note: dotted(
            set.stage,
            !set.room && "not seated yet",
            rooms.get(set.room ?? "") === "paused" && "paused",
            rooms.get(set.room ?? "") === "held" && "waits for you to start it",
            set.forfeit_seconds !== null && `a no-show forfeits in ${set.forfeit_seconds} s`,
          ),
          actions: [
            set.room !== null && { label: "Room", href: viewLink("rooms", set.room) },
            { label: "Decide", act: () => askForScore(set) },
          ],
        })),
      );
      done.show(
        [...report.sets].reverse().map((set) => ({
          ...rowOf(set),
          note: dotted(
            set.stage,
            set.winner ? `${isolated(set.winner)} won` : "neither came",
            set.forfeit && "by forfeit",
          ),
          actions: [
            { label: "Correct", act: () => askForScore(set) },
            { label: "Play again", act: () => offerReplay(set) },
          ],
        })),
      );
    },
  };
}
