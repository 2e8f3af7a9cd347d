/** The controls that stand beside the player's well: the aim, and the classic rules' speed. */

import { button, h, isolated, patchOnChange } from "../../shared/dom.js";
import { rowsPerSecond } from "../../shared/engine/gravity.js";
import { now } from "../../shared/net/link.js";
import { tr } from "../../shared/translation.js";
import { inputOf } from "../../shared/ui/controls.js";
import { announce } from "../../shared/ui/messages.js";
import { fixed } from "../../shared/words.js";
import { AIM_NAMES } from "../generated/words.js";

/** @typedef {import("../../shared/net/client-match.js").ClientMatch} ClientMatch */

const AIMS = /** @type {ClientMatch["aim"][]} */ (Object.keys(AIM_NAMES));

/**
 * @param {import("../app.js").App} app
 * @param {ClientMatch} match
 * @param {HTMLElement} parent
 */
export function sideControls(app, match, parent) {
  const { setup, ruleData } = match;
  const aims = ruleData.versus && setup.seats > 2 && match.seat !== null;
  const slides = setup.seats === 1 && ruleData.rules.style !== "modern" && ruleData.mode.gravity;
  const [least, most] = app.catalog.limits.speeds;

  function nextAim() {
    if (!aims) return;
    match.setAim(AIMS[(AIMS.indexOf(match.aim) + 1) % AIMS.length], now());
    announce(tr("Aim: {aim}", { aim: AIM_NAMES[match.aim] }));
  }

  /** @param {number} wanted */
  function setSpeed(wanted) {
    if (!slides) return;
    const allowed = Math.max(least, Math.min(most, wanted));
    match.setSpeed(allowed, now());
    app.settings.change({ speed: allowed });
  }

  /**
   * @param {ClientMatch["aim"] | null} aim Null once the player is out.
   * @param {string | undefined} target
   */
  const aimView = (aim, target) =>
    aim && [
      button(AIM_NAMES[aim], nextAim, "aim", { "data-label": tr("AIM") }),
      h("span.target-name", null, target && `→ ${isolated(target)}`),
    ];

  /** @type {(rate: number, speed: number) => import("../../shared/dom.js").Child} */
  function speedView(rate, speed) {
    const slider = h("input", {
      type: "range",
      min: String(least),
      max: String(most),
      value: String(speed),
      "aria-label": tr("Least speed, in rows a second"),
      oninput: (event) => setSpeed(inputOf(event).valueAsNumber),
    });
    const text = tr("{speed} rows/s", { speed: fixed(rate, 1) });
    return h("div.speed", null, h("span", null, text), slider);
  }
  const [showAim, showSpeed] = [patchOnChange(parent, aimView), patchOnChange(parent, speedView)];

  return {
    aims,
    nextAim,
    /** @param {number} step */
    changeSpeed: (step) => match.game && setSpeed(match.game.speed + step),
    /** @param {boolean} playing */
    frame(playing) {
      const { game, nextTarget } = match;
      if (aims) showAim(playing ? match.aim : null, match.names[nextTarget ?? -1]);
      else if (slides && game) showSpeed(rowsPerSecond(ruleData, game), game.speed);
    },
  };
}
