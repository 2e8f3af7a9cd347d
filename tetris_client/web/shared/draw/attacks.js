/** An attack, as a comet from one well to the foot of another's meter. */

import { create } from "../dom.js";

const FLIGHT_MS = 420;
const STEPS = 10;
const DOTS = 5;

/**
 * @param {HTMLElement} layer The positioned element that the comet flies in.
 * @param {Element} from
 * @param {Element} to
 * @param {number} rows
 */
export function launchAttack(layer, from, to, rows) {
  const [origin, start, end] = [layer, from, to].map((element) => element.getBoundingClientRect());
  const [x, y] = [start.x + start.width / 2, start.y + start.height / 2];
  const path = Array.from({ length: STEPS + 1 }, (_, step) => {
    const share = step / STEPS;
    const eased = share * share * (3 - 2 * share);
    const rise = 0.5 * origin.height * share * (1 - share);
    const left = x + (end.x - 6 - x) * eased - origin.x;
    return { translate: `${left}px ${y + (end.bottom - 16 - y) * eased - rise - origin.y}px` };
  });
  for (let index = 0; index < DOTS; index++) {
    const dot = layer.appendChild(create("i.comet"));
    dot.style.scale = `${(0.5 + Math.min(rows, 6) / 10) * (1 - index / 7)}`;
    dot.style.opacity = `${0.95 - index * 0.18}`;
    const flight = dot.animate(path, { duration: FLIGHT_MS, delay: index * 14 });
    flight.onfinish = flight.oncancel = () => dot.remove();
  }
}
