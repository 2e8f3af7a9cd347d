/**
 * Fingers into actions: drag sideways to move and down to soft drop, tap either half of the screen
 * to turn that way or with two fingers for a half turn, flick down to drop, and swipe up to hold.
 * It touches no element.
 */

/** How far a tap may wander, in CSS pixels, and how long it may last. */
const TAP_SLOP = 10;
const TAP_SECONDS = 0.35;
/** Two fingers that come down this close together are one tap, and not two quick turns. */
const TOGETHER_SECONDS = 0.06;
/** A flick covers this many CSS pixels in its last `FLICK_SECONDS`. */
const FLICK_PIXELS = 50;
const FLICK_SECONDS = 0.1;
const HOLD_PIXELS = 50;

/** @typedef {{x: number, y: number, time: number}} TouchPoint */
/**
 * @typedef {object} Finger
 * @property {TouchPoint} start
 * @property {TouchPoint[]} trail Its latest points.
 * @property {number} x Where the last step sideways was taken.
 * @property {number} y Where the last step down was taken.
 * @property {number} piece The count of pieces when it came down.
 * @property {boolean} moved
 */

export class Gestures {
  /** @type {Map<number, Finger>} */
  #fingers = new Map();
  #surface;

  /**
   * @param {object} surface
   * @param {(action: string, now: number) => void} surface.act
   * @param {() => number} surface.step The drag that is worth one cell.
   * @param {() => number} surface.middle What divides a turn to the left from one to the right.
   * @param {() => number} surface.piece How many pieces have locked.
   */
  constructor(surface) {
    this.#surface = surface;
  }

  /** @type {(id: number, point: TouchPoint) => void} */
  down(id, point) {
    const piece = this.#surface.piece();
    this.#fingers.set(id, { ...point, start: point, trail: [point], piece, moved: false });
  }

  /** @type {(id: number, point: TouchPoint) => void} */
  move(id, point) {
    const finger = this.#fingers.get(id);
    if (!finger) return;
    const { act, piece } = this.#surface;
    const { trail, start } = finger;
    trail.push(point);
    while (trail.length > 2 && point.time - trail[0].time > FLICK_SECONDS) trail.shift();
    finger.moved ||= Math.hypot(point.x - start.x, point.y - start.y) > TAP_SLOP;
    const step = this.#surface.step();
    // A thumb moves in an arc, so only the axis along which it is mostly going counts.
    const last = trail
      .filter((old) => Math.hypot(point.x - old.x, point.y - old.y) > TAP_SLOP)
      .pop();
    const { x, y } = last ?? trail[0];
    if (Math.abs(point.x - x) >= Math.abs(point.y - y)) {
      finger.y += point.y - trail[trail.length - 2].y;
      while (Math.abs(point.x - finger.x) >= step) {
        const way = Math.sign(point.x - finger.x);
        finger.x += way * step;
        act(way < 0 ? "left" : "right", point.time);
      }
      return;
    }
    finger.x += point.x - trail[trail.length - 2].x;
    if (finger.y - point.y >= HOLD_PIXELS) {
      this.cancel(id);
      act("hold", point.time);
    }
    // A drag that has locked its piece must not carry on with the next.
    for (; point.y - finger.y >= step && piece() === finger.piece; finger.y += step) {
      act("soft_drop", point.time);
    }
  }

  /** @type {(id: number, point: TouchPoint) => void} */
  up(id, point) {
    const finger = this.#fingers.get(id);
    if (!finger) return;
    this.cancel(id);
    const { act, piece, middle } = this.#surface;
    const from = finger.trail.find((old) => point.time - old.time <= FLICK_SECONDS) ?? point;
    const down = point.y - from.y;
    if (down >= FLICK_PIXELS && down > Math.abs(point.x - from.x)) {
      if (piece() === finger.piece) act("hard_drop", point.time);
    } else if (!finger.moved && point.time - finger.start.time <= TAP_SECONDS) {
      const partner = this.#partnerOf(finger);
      if (partner !== undefined) this.cancel(partner);
      const turn = point.x < middle() ? "turn_left" : "turn_right";
      act(partner === undefined ? turn : "half_turn", point.time);
    }
  }

  /**
   * The id of a finger that came down with this one, and has kept still.
   * @param {Finger} finger
   */
  #partnerOf({ start }) {
    return [...this.#fingers].find(
      ([, other]) => !other.moved && Math.abs(other.start.time - start.time) <= TOGETHER_SECONDS,
    )?.[0];
  }

  /** @param {number} id */
  cancel(id) {
    this.#fingers.delete(id);
  }
}
