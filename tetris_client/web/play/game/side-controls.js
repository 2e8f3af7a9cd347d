/** The controls that stand beside the player's well: the aim, and the classic rules' speed. */

import { rowsPerSecond } from "../../shared/engine/gravity.js";
import { now } from "../../shared/net/link.js";
import { button, h, isolated, setText } from "../../shared/old/dom.js";

/** @typedef {import("../../shared/net/client-match.js").ClientMatch} ClientMatch */

/** @type {Record<ClientMatch["aim"], string>} */
const AIM_NAMES = {
  random: "Random",
  in_turn: "In turn",
  attacker: "Attacker",
  weakest: "Weakest",
};
const AIMS = /** @type {ClientMatch["aim"][]} */ (Object.keys(AIM_NAMES));

/**
 * @param {import("../app.js").App} app
 * @param {ClientMatch} match
 */
export function sideControls(app, match) {
  const { setup, ruleData } = match;
  const aims = ruleData.versus && setup.seats > 2 && match.seat !== null;
  const slides = setup.seats === 1 && ruleData.rules.style !== "modern" && ruleData.mode.gravity;
  const [least, most] = app.catalog.limits.speeds;
  const aim = button("", nextAim, "aim");
  const target = h("span.target-name");
  const speed = h("span");
  const slider = h("input", { type: "range", min: `${least}`, max: `${most}` });
  slider.setAttribute("aria-label", "Least speed, in rows a second");
  slider.oninput = () => setSpeed(slider.valueAsNumber);

  function nextAim() {
    if (!aims) return;
    match.setAim(AIMS[(AIMS.indexOf(match.aim) + 1) % AIMS.length], now());
    app.announce(`Aim: ${AIM_NAMES[match.aim]}`);
  }

  /** @param {number} wanted */
  function setSpeed(wanted) {
    if (!slides) return;
    const allowed = Math.max(least, Math.min(most, wanted));
    match.setSpeed(allowed, now());
    app.settings.change({ speed: allowed });
  }

  return {
    elements: aims ? [aim, target] : slides ? [h("div.speed", null, speed, slider)] : [],
    aims,
    nextAim,
    /** @param {number} step */
    changeSpeed: (step) => match.game && setSpeed(match.game.speed + step),
    frame() {
      const { game, nextTarget } = match;
      if (aims) {
        setText(aim, AIM_NAMES[match.aim]);
        const name = match.names[nextTarget ?? -1];
        setText(target, name ? `→ ${isolated(name)}` : "");
      } else if (slides && game) {
        setText(speed, `${rowsPerSecond(ruleData, game).toFixed(1)} rows/s`);
        if (slider.valueAsNumber !== game.speed) slider.valueAsNumber = game.speed;
      }
    },
  };
}
