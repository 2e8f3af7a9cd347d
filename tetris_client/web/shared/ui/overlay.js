/** What stands over the well while it is not in play: the countdown, or a pause. */

import { button, h, setText } from "../old/dom.js";
import { describePause, mayResume } from "./pause.js";

/** @typedef {import("../net/client-match.js").ClientMatch} ClientMatch */

/**
 * 3, 2 or 1, or 0 when there is no count to show.
 * @param {ClientMatch} match
 */
export function countOf({ phase, serverClock, timeline, time }) {
  if (phase !== "countdown" || !serverClock?.countdown || !timeline) return 0;
  return Math.max(1, Math.min(3, Math.ceil((3 * (timeline.at - time)) / serverClock.countdown)));
}

/**
 * @param {import("../net/session.js").Session} session
 * @param {ClientMatch} match
 * @param {() => void} onResume
 */
export function overlay(session, match, onResume) {
  const title = h("b");
  const detail = h("p");
  const resume = button("Resume", onResume, "primary");
  const element = h("div.overlay", { hidden: true }, title, detail, resume);

  return {
    /** @param {HTMLElement} parent What it is centred on. */
    update(parent) {
      const [paused, count] = [match.phase === "paused", countOf(match)];
      const hidden = !paused && !count;
      if (element.hidden !== hidden) element.hidden = hidden;
      if (hidden) return;
      if (element.parentNode !== parent) parent.append(element);
      element.className = `overlay ${paused ? "paused" : "count"}`;
      setText(title, paused ? "Paused" : `${count}`);
      setText(detail, paused ? describePause(session, match) : "");
      resume.hidden = !paused || !mayResume(session, match);
    },
  };
}
