/** Gamepads as more keys, where the browser offers them. */

/** The buttons of the standard mapping, in its order. */
const BUTTONS = "A B X Y LB RB LT RT Back Start LS RS Up Down Left Right"
  .split(" ")
  .map((button) => `Pad ${button}`);
const DIRECTIONS = BUTTONS.slice(-4);
const PRESS = 0.55;
/** Lower than `PRESS`, so that a stick resting near the edge does not chatter. */
const RELEASE = 0.35;
const SETTLE_SECONDS = 0.02;

export function connectedPads() {
  try {
    return navigator.getGamepads().filter((pad) => pad !== null);
  } catch {
    return []; // Some browsers offer gamepads only in a secure context.
  }
}

/** How far each button or direction is pushed, from 0 to 1, on whichever pad pushes it most. */
function readPushes() {
  /** @type {Map<string, number>} */
  const pushes = new Map();
  for (const pad of connectedPads()) {
    const [x = 0, y = 0] = pad.axes;
    const stick = [-y, y, -x, x];
    BUTTONS.forEach((name, index) => {
      const tilt = stick[DIRECTIONS.indexOf(name)] ?? 0;
      pushes.set(name, Math.max(pushes.get(name) ?? 0, pad.buttons[index]?.value ?? 0, tilt));
    });
  }
  return pushes;
}

/** The names of the buttons that are down now. */
export function pressedButtons() {
  return [...readPushes()].filter(([, push]) => push > PRESS).map(([name]) => name);
}

/**
 * A direction that hard-drops is guarded. It counts only when it is pressed alone, from the centre,
 * and it is held back for a moment, because a thumb reaches a diagonal by one axis and then the other.
 */
export class Gamepads {
  /** A button that was down before, such as the one that started the game, is no press. */
  #pushed = pressedButtons();
  /** @type {{key: string, until: number} | null} */
  #settling = null;
  #listener;

  /** @param {import("./keyboard.js").KeyListener} listener */
  constructor(listener) {
    this.#listener = listener;
  }

  /** @param {number} now */
  poll(now) {
    const pushes = readPushes();
    const before = this.#pushed;
    this.#pushed = [...pushes]
      .filter(([key, push]) => push > (before.includes(key) ? RELEASE : PRESS))
      .map(([key]) => key);
    const leaning = DIRECTIONS.filter((key) => (pushes.get(key) ?? 0) > RELEASE);
    const settling = this.#settling;
    if (settling && leaning.some((key) => key !== settling.key)) {
      this.#settling = null;
    } else if (settling && (now >= settling.until || !this.#pushed.includes(settling.key))) {
      this.#settling = null;
      this.#listener.down(settling.key, "hard_drop", now);
    }
    for (const key of before) if (!this.#pushed.includes(key)) this.#listener.up(key, now);
    for (const key of this.#pushed) {
      const action = !before.includes(key) && this.#listener.actionOf(key);
      if (!action) continue;
      if (action !== "hard_drop" || !DIRECTIONS.includes(key)) {
        this.#listener.down(key, action, now);
      } else if (leaning.length === 1 && !before.some((other) => DIRECTIONS.includes(other))) {
        this.#settling = { key, until: now + SETTLE_SECONDS };
      }
    }
  }
}
