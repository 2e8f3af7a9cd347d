// The lesson's words, the button or key to press next, and its ending.

import { button, h } from "../../shared/dom.js";
import { KEYSTROKE_ACTIONS } from "../../shared/generated/practice.js";
import { say, tr, trContext } from "../../shared/translation.js";
import { confetti } from "../../shared/ui/confetti.js";
import { LESSON_ENDING, LESSON_STEP, PRESS_THE_LIT_KEY, YOU_CAN_PLAY } from "./generated/words.js";
import { keyFace } from "./key-faces.js";
import { toolButton } from "./tool-button.js";

/** @type {[string, string[]][]} */
const KEY_GROUPS = [
  [tr("Move"), ["left", "right"]],
  [trContext("rotating a piece", "Turn"), ["ccw", "cw"]],
  [tr("Drop"), ["drop"]],
];

/** @type {import("./panels.js").MakePanel} */
export function lessonPanel(practice) {
  const { app, remote } = practice;
  const shower = app.settings.reducedMotion ? null : confetti(app.settings.palette);

  /** A piece that can no longer reach the outline is best dropped, which starts another try. */
  function nextKey() {
    const { lesson, phase } = remote.state;
    return remote.isSettled ? (lesson?.next_key ?? (phase === "off" ? null : "drop")) : null;
  }

  function playBot() {
    app.leave();
    app.go("bots");
  }

  function keysView() {
    /** @param {string} key */
    const cap = (key) => h(key === nextKey() ? "kbd.lit" : "kbd", null, keyFace(practice, key));
    const groups = KEY_GROUPS.map(([label, keys]) =>
      h("div", null, h("div", null, keys.map(cap)), label),
    );
    return h("div.lesson-keys", null, groups);
  }

  function remarkView() {
    const { remark, tone, lesson } = remote.state;
    if (remark) return h("p.remark", { className: `tone-${tone}` }, say(remark));
    const advice =
      practice.input() === "keys" ? PRESS_THE_LIT_KEY : tr("Tap the button that glows.");
    return h("p.remark.muted", null, lesson?.next_key ? advice : tr("Drop it, and try again."));
  }

  return {
    corner() {
      const { lesson, finished, tone } = remote.state;
      if (!lesson) return null;
      const done = lesson.step + Number(finished || tone === "good");
      const label = LESSON_STEP({ number: lesson.step + 1, total: lesson.steps });
      const marks = Array.from({ length: lesson.steps }, (_, n) =>
        h("i", { className: n < done ? "done" : n === lesson.step ? "now" : "" }),
      );
      return h("div.lesson-steps", { role: "img", "aria-label": label }, marks);
    },
    task() {
      const { finished, instructions } = remote.state;
      if (!finished) return [h("p", null, say(instructions)), remarkView()];
      return [h("h2.good", null, YOU_CAN_PLAY), h("p", null, LESSON_ENDING), shower?.view()];
    },
    tools: () => !remote.state.finished && toolButton(practice, "hint", tr("Show me")),
    below() {
      if (!remote.state.finished) return practice.input() === "keys" && keysView();
      return h(
        "div.stack",
        null,
        button(tr("Play the level 1 bot"), playBot, "primary"),
        button(tr("Not now"), () => app.leave(), "small"),
      );
    },
    pointsAt: () => KEYSTROKE_ACTIONS[nextKey() ?? ""] ?? null,
    onTool(tool) {
      if (tool === "hint" || tool === "next") practice.requests.use("hint");
    },
    frame(now) {
      if (remote.state.finished) shower?.frame(now);
    },
    onEnter() {
      if (remote.state.finished) playBot();
    },
  };
}
