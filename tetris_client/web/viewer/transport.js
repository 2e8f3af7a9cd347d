/** The buttons that play and step, and the choices of speed and seat. */

import { h, isolated } from "../shared/old/dom.js";
import { pathIcon } from "../shared/ui/icons.js";
import { SPEEDS } from "./playhead.js";

const PATHS = {
  "Previous piece": "M19 5v14L8 12zM5 5v14",
  "Previous tick": "M15 6l-6 6 6 6",
  Play: "M8 5v14l11-7z",
  Pause: "M8 5v14M16 5v14",
  "Play again": "M9 7h3a7 7 0 1 1-7 7M12.5 2.5 8 7l4.5 4.5",
  "Next tick": "M9 6l6 6-6 6",
  "Next piece": "M5 5v14l11-7zM19 5v14",
};

/** @type {(button: HTMLElement, label: keyof PATHS) => void} */
function setLabel(button, label) {
  if (button.title === label) return;
  button.title = label;
  button.setAttribute("aria-label", label);
  button.replaceChildren(pathIcon(PATHS[label]));
}

/** @type {(label: keyof PATHS, act: () => void) => HTMLButtonElement} */
function iconButton(label, act) {
  // A click leaves the focus where it was, so that Space still means play or pause.
  const button = h("button", { onclick: act, onmousedown: (event) => event.preventDefault() });
  setLabel(button, label);
  return button;
}

/** @type {(label: string, choices: string[][], choose: (value: string) => void) => HTMLSelectElement} */
function choice(label, choices, choose) {
  const options = choices.map(([value, text]) => h("option", { value }, text));
  const select = h("select", { "aria-label": label, title: label }, ...options);
  let pointed = false;
  select.onpointerdown = () => {
    pointed = true;
  };
  select.onblur = () => {
    pointed = false;
  };
  select.onchange = () => {
    choose(select.value);
    if (pointed) select.blur();
  };
  return select;
}

/**
 * @param {import("./playhead.js").Playhead} playhead
 * @param {readonly string[]} names
 */
export function transport(playhead, names) {
  const play = iconButton("Pause", () => playhead.toggle());
  play.className = "play";
  const speeds = [...new Set([...SPEEDS, playhead.speed])].sort((a, b) => a - b);
  const speed = choice(
    "Speed",
    speeds.map((it) => [`${it}`, `${it}×`]),
    (value) => {
      playhead.speed = Number(value);
    },
  );
  const seat = choice(
    "Follow",
    [["", "All"], ...names.map((name, number) => [`${number}`, isolated(name)])],
    (value) => {
      playhead.follow = value ? Number(value) : null;
    },
  );
  const buttons = h(
    "div.transport",
    null,
    iconButton("Previous piece", () => playhead.stepPiece(-1)),
    iconButton("Previous tick", () => playhead.stepTick(-1)),
    play,
    iconButton("Next tick", () => playhead.stepTick(1)),
    iconButton("Next piece", () => playhead.stepPiece(1)),
    speed,
  );
  /** @type {(select: HTMLSelectElement, value: string) => void} */
  const show = (select, value) => {
    if (select.value !== value) select.value = value;
  };
  return {
    buttons,
    seat,
    update() {
      setLabel(play, playhead.playing ? "Pause" : playhead.atEnd ? "Play again" : "Play");
      show(speed, `${playhead.speed}`);
      show(seat, `${playhead.follow ?? ""}`);
    },
  };
}
