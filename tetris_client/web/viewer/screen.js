/** The viewer: the boards, with a header above and the controls below. */

import { Scene } from "../shared/draw/scene.js";
import { bdi, button, h, isolated, setText } from "../shared/old/dom.js";
import { playSound } from "../shared/sound.js";
import { clockText, counted, dotted } from "../shared/words.js";
import { coachPanel } from "./coach.js";
import { detailsDialog } from "./details.js";
import { keyHandler } from "./keys.js";
import { Playhead } from "./playhead.js";
import { dateText, modeText, resultText, VERIFICATION } from "./replay-words.js";
import { Review } from "./review.js";
import { marksOf, SeekBar } from "./seek-bar.js";
import { transport } from "./transport.js";

/** @typedef {import("./frames.js").Frames} Frames */

const LOUDEST_SPEED = 2;

/** @type {(frames: Frames, ...controls: (HTMLElement | false)[]) => HTMLElement} */
function header(frames, ...controls) {
  const [verification, tone] = VERIFICATION[frames.status];
  const { names, every } = frames;
  const about = h(
    "p.muted",
    null,
    h(`b.${tone}`, null, verification),
    names.length === 1 && h("span", null, " · ", bdi(names[0])),
    h("span.date", null, ` · ${dateText(frames)}`),
    every > 1 && h("b.warning.sampled", null, `Every ${every} ticks`),
  );
  return h("header", null, h("div", null, h("h1", null, modeText(frames)), about), ...controls);
}

/** @type {(label: string, checked: boolean, change: (on: boolean) => void) => HTMLElement} */
function checkbox(label, checked, change) {
  const box = h("input", { type: "checkbox", checked, onchange: () => change(box.checked) });
  return h("label", null, box, label);
}

/**
 * @param {Frames} frames
 * @param {import("../shared/settings.js").Settings} settings
 * @param {{seat?: number, speed?: number, links: HTMLElement[],
 *   reviews: import("./review.js").SeatReview[] | null}} start
 */
export function viewerScreen(frames, settings, { seat, speed = 1, links, reviews }) {
  const { setup, rule_data, names, tracks } = frames;
  const playhead = new Playhead(frames);
  playhead.follow = seat ?? (names.length > 2 ? null : 0);
  playhead.speed = speed;
  playhead.playing = !settings.reducedMotion;
  let audible = false;

  const scene = new Scene(setup, rule_data, names, playhead.follow);
  const seekBar = new SeekBar(frames, playhead);
  const controls = transport(playhead, names);
  const review = reviews && new Review(reviews, frames.fields, playhead);
  const coach = review && coachPanel(review);
  const extras = [
    checkbox("Sound", audible, (on) => {
      audible = on;
    }),
    checkbox("Colour-blind palette", settings.palette.patterns, (on) =>
      settings.change({ palette: on ? "colour-blind" : "standard" }),
    ),
    ...links,
  ];
  const dialog = detailsDialog(frames, extras, review !== null);
  const details = () => dialog.showModal();
  const everyone = () => {
    if (names.length > 1) playhead.follow = null;
  };
  const ending = h("p.ending", { hidden: true }, resultText(frames));
  const status = h("p.unseen", { role: "status" });
  const element = h(
    "div.viewer",
    null,
    header(frames, names.length > 1 && controls.seat, button("Statistics", details, "small")),
    h("div.stage", null, scene.element, ending),
    coach?.element,
    h("footer", null, seekBar.element, controls.buttons),
    status,
    dialog,
  );
  if (coach) seekBar.element.append(coach.opener);
  if (names.length === 1) scene.centre.append(ending);
  scene.element.onclick = (event) => {
    const pointed = scene.seatAt(event);
    if (pointed >= 0 && pointed !== playhead.follow) playhead.follow = pointed;
    else if (pointed >= 0) playhead.toggle();
  };
  addEventListener("keydown", keyHandler(playhead, { details, everyone }, review));
  const who = names.length > 2 ? counted(names.length, "player") : names.map(isolated).join(" vs ");
  document.title = dotted(who, modeText(frames), "Tetris replay");

  /** @type {{tick?: number, jumps?: number, follow?: number | null, playing?: boolean, now?: number,
   *   chosen?: unknown}} */
  let shown = {};
  /** @type {import("../shared/engine/state.js").BoardView[]} */
  let views = [];

  /** What a screen reader says when the boards stand still. */
  function describeMoment() {
    const { follow, tick } = playhead;
    const board = follow === null ? null : views[follow].status;
    return dotted(
      clockText(tick, true),
      board && `${isolated(names[follow ?? 0])}: ${counted(board.pieces, "piece")}`,
      board && `${counted(board.lines, "row")}, ${counted(board.score, "point")}`,
      tick === frames.ticks && resultText(frames),
    );
  }

  let wasHeld = false;

  /** @param {number} now In seconds. */
  function frame(now) {
    if (!seekBar.held && !dialog.open) playhead.advance(now - (shown.now ?? now));
    const { tick, jumps, follow, playing } = playhead;
    if (follow !== shown.follow) {
      scene.follow = follow;
      seekBar.chart(follow);
      const mistakes = (review?.mistakes ?? []).map(({ tick, grade }) => ({ tick, kind: grade }));
      seekBar.mark([...marksOf(frames, follow), ...mistakes]);
    }
    if (jumps !== shown.jumps) scene.forgetEffects();
    const chosen = review?.chosen;
    const moved = tick !== shown.tick || chosen !== shown.chosen;
    if (moved) views = tracks.map((track) => track.at(tick));
    if (moved && chosen && follow !== null) views[follow] = review.viewOf(chosen);
    const letGo = wasHeld && !seekBar.held;
    wasHeld = seekBar.held;
    if (moved || letGo || playing !== shown.playing || follow !== shown.follow) {
      seekBar.show(tick, playing);
      setText(status, playing || seekBar.held ? "" : describeMoment());
    }
    shown = { tick, jumps, follow, playing, now, chosen };
    const { palette, reducedMotion } = settings;
    const ghost = settings.ghost(rule_data.rules.style) && !review?.current;
    const look = { palette, reducedMotion, ghost };
    const final = tick === frames.ticks;
    const sounds = scene.update(views, tick, now, look, final);
    if (audible && playhead.speed <= LOUDEST_SPEED) {
      for (const sound of sounds) playSound(sound, settings.volume);
    }
    if (ending.hidden === final) ending.hidden = !final;
    controls.update();
    coach?.update(scene.centre);
  }

  return { element, frame };
}
