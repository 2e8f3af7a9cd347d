/** What stands over the well while it is not in play: the countdown, a pause or a lost connection. */

import { button, h, setText } from "../dom.js";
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

  /** @returns {[kind: string, title: string, detail: string]} */
  function words() {
    if (match.end) return ["", "", ""];
    if (session.interrupted || session.match !== match) return ["card", "Reconnecting…", ""];
    if (match.phase === "paused") return ["card", "Paused", describePause(session, match)];
    const count = countOf(match);
    return count ? ["count", `${count}`, ""] : ["", "", ""];
  }

  return {
    /** @param {HTMLElement} parent What it is centred on. */
    update(parent) {
      const [kind, text, more] = words();
      if (element.hidden !== !kind) element.hidden = !kind;
      if (!kind) return;
      if (element.parentNode !== parent) parent.append(element);
      if (text !== title.textContent) element.className = `overlay ${kind}`;
      setText(title, text);
      setText(detail, more);
      resume.hidden = text !== "Paused" || !mayResume(session, match);
    },
  };
}
