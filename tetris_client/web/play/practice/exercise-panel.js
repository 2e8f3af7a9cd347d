// The words and the tools of free play, the drills and a take-over.

import { button, h } from "../../shared/dom.js";
import { say, tr } from "../../shared/translation.js";
import { keySteps } from "./key-faces.js";
import { Painter } from "./painting.js";
import { toolButton } from "./tool-button.js";
import { queueDialog, toolsDialog } from "./tool-dialogs.js";

/** @type {import("./panels.js").MakePanel} */
export function exercisePanel(practice) {
  const { app, remote, requests } = practice;
  const painter = new Painter(practice);
  const hasKeys = () => practice.input() === "keys";
  const isPainting = () => painter.isOn && !hasKeys();
  const openTools = () => app.dialogs.open(toolsDialog(practice));

  function togglePainting() {
    painter.isOn = !painter.isOn;
    remote.running = false;
  }

  /** The instructions give way to whatever there is to say about this piece. */
  function wordsView() {
    const { remark, tone, out_of_reach, keys, searching, instructions } = remote.state;
    if (out_of_reach) return h("p.tone-bad", null, tr("The piece cannot get there any more."));
    if (remark) return h("p", { className: `tone-${tone}` }, say(remark));
    if (isPainting()) return h("p", null, tr("Drag on the board to paint it."));
    if (searching) return h("p.muted", null, tr("Thinking…"));
    if (keys.length) return null;
    const waits = remote.state.gravity && remote.game.active && !remote.running;
    return [
      h("p", null, say(instructions)),
      waits && h("p.accent", null, tr("The piece waits for your next move.")),
    ];
  }

  /** What a game that is over offers first. */
  function wayOn() {
    const { next_label, status } = remote.state;
    const isDone = next_label && status.outcome === "finished";
    return isDone ? ["next", say(next_label)] : ["again", tr("Try again")];
  }

  return {
    corner() {
      const figures = remote.state.figures.map(({ label, value }) =>
        h("div", null, h("dt", null, say(label)), h("dd", null, value)),
      );
      return h("dl.figures", null, figures);
    },
    task: () => [wordsView(), keySteps(practice)],
    tools() {
      const { can_undo, can_redo, hint_label, next_label, editable } = remote.state;
      const painting = { act: togglePainting, isOn: painter.isOn };
      return [
        toolButton(practice, "undo", tr("Undo"), { enabled: can_undo }),
        toolButton(practice, "redo", tr("Redo"), { enabled: can_redo }),
        hint_label && toolButton(practice, "hint", say(hint_label)),
        toolButton(practice, "again", tr("Try again")),
        next_label && toolButton(practice, "next", say(next_label)),
        editable && !hasKeys() && toolButton(practice, "paint", tr("Paint"), painting),
        toolButton(practice, "more", tr("More"), { act: openTools }),
        editable && hasKeys() && painter.view(),
      ];
    },
    below: () => isPainting() && painter.view(),
    overWell() {
      const { outcome } = remote.state.status;
      if (!outcome || isPainting()) return null;
      const [tool, label] = wayOn();
      const title = outcome === "topped_out" ? tr("Topped out") : tr("Finished");
      const again = button(label, () => requests.use(tool), "primary");
      return h("div.over", null, h("b", null, title), again);
    },
    onTool(tool) {
      const { editable, gravity } = remote.state;
      if (tool === "gravity") requests.use(tool, { number: Number(!gravity) });
      else if (tool === "queue" && editable) app.dialogs.open(queueDialog(practice));
      else if (tool === "clear" && editable) requests.use(tool);
      else if (["undo", "redo", "hint", "again", "next"].includes(tool)) requests.use(tool);
    },
    onEnter() {
      if (remote.state.status.outcome) requests.use(wayOn()[0]);
    },
  };
}
