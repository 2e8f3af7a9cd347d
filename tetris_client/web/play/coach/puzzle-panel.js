// The words, the marks and the tools of a puzzle from the player's own game.

import { button, h } from "../../shared/dom.js";
import { playSound } from "../../shared/sound.js";
import { say, tr } from "../../shared/translation.js";
import { confetti } from "../../shared/ui/confetti.js";
import { roomCount } from "../../shared/ui/counts.js";
import { keySteps } from "../practice/key-faces.js";
import { toolButton } from "../practice/tool-button.js";
import { FIND_BETTER, PIECE_WENT_HERE } from "./generated/words.js";
import { sheetFor, sheetView } from "./sheets.js";
import { cellMarks } from "./sketch.js";
import { star } from "./star.js";

/** @typedef {import("./sheets.js").Puzzle} Puzzle */

/**
 * Why a member should get ready now, before they miss the room's next match or hold it up.
 * @param {import("../../shared/net/session.js").Session} session
 */
function callFromRoom(session) {
  const { room, member } = session;
  if (!room || !member || member.ready || member.watching) return "";
  const others = room.members.filter((it) => it !== member && !it.watching && !it.bot);
  const isAwaited = !room.hold_start && others.length > 0 && others.every((it) => it.ready);
  return roomCount(session) || (isAwaited ? tr("Everyone else is ready.") : "");
}

/** @type {import("../practice/panels.js").MakePanel} */
export function puzzlePanel(practice) {
  const { app, remote, requests } = practice;
  const puzzle = () => /** @type {Puzzle} */ (remote.state.puzzle);
  const isUnsolved = () => ["solving", "missed"].includes(puzzle().stage);
  /** @type {ReturnType<typeof confetti> | null} */
  let shower = null;
  let shownStage = puzzle().stage;

  const getReady = () => app.send({ type: "ready" });

  function celebrate() {
    const { stage, results } = puzzle();
    if (stage === shownStage) return;
    shownStage = stage;
    const isEarned = stage === "fixed" || (stage === "done" && !results.includes("skipped"));
    shower = isEarned && !app.settings.reducedMotion ? confetti(app.settings.palette) : null;
    if (stage === "fixed") playSound("win", app.settings.volume);
  }

  return {
    corner() {
      const { total, results } = puzzle();
      const stars = Array.from({ length: total }, (_, n) =>
        star(results[n] ?? (n === results.length ? "now" : "later")),
      );
      const label = tr("Puzzles done: {done} of {total}", { done: results.length, total });
      return total > 0 && h("div.puzzle-stars", { role: "img", "aria-label": label }, stars);
    },
    task() {
      const { instructions, remark, keys, out_of_reach } = remote.state;
      const sheet = sheetFor(practice, puzzle());
      const call = callFromRoom(app.session);
      if (call)
        return h("p.tone-bad.room-call", null, call, button(tr("Ready"), getReady, "small"));
      // A screen reader is told the verdict here, since this part is the screen's status.
      if (sheet) return h("p.unseen", null, sheet.title, " ", remark && say(remark));
      if (out_of_reach) return h("p.tone-bad", null, tr("The piece cannot get there any more."));
      if (keys.length) return keySteps(practice);
      const pastMove = PIECE_WENT_HERE({ fault: say(instructions) });
      return [
        h("p", null, h("i.cell-mark.old.legend"), pastMove),
        h("p.tone-good", null, remark ? say(remark) : FIND_BETTER),
      ];
    },
    tools() {
      const enabled = puzzle().stage === "solving";
      const { columns } = puzzle();
      return [
        toolButton(practice, "hint", columns.length ? tr("Show me") : tr("Hint"), { enabled }),
        toolButton(practice, "again", tr("Try again"), { enabled }),
        toolButton(practice, "next", tr("Skip"), { enabled }),
      ];
    },
    overWell() {
      const { stage, old, columns } = puzzle();
      if (stage !== "solving" || !old) return null;
      const style = { "--column": `${columns[0]}`, "--columns": `${columns.length}` };
      return h(
        "div.puzzle-marks",
        { "aria-hidden": "true" },
        columns.length > 0 && h("i.lit", { style }),
        !remote.state.outlines.length && cellMarks(old.cells, "old"),
      );
    },
    below() {
      celebrate();
      const sheet = sheetFor(practice, puzzle());
      return sheet && sheetView(sheet, puzzle().stage, shower?.view());
    },
    onTool(tool) {
      const isOver = ["fixed", "shown"].includes(puzzle().stage);
      const applies = ["hint", "again", "next"].includes(tool) && isUnsolved();
      if (applies || (tool === "next" && isOver)) requests.use(tool);
      else if (tool === "undo" && isUnsolved()) requests.use("again");
    },
    frame: (now) => shower?.frame(now),
    onEnter: () => sheetFor(practice, puzzle())?.ways[0]?.[1](),
  };
}
