/** The viewer: the boards, with a header above and the controls below. */

import { bdi, button, create, h, isolated, mount, patch, redraw } from "../shared/dom.js";
import { Scene } from "../shared/draw/scene.js";
import { playSound } from "../shared/sound.js";
import { tr, trPlural } from "../shared/translation.js";
import { clockText, commaList, dotted } from "../shared/words.js";
import { BossStrip } from "./boss-strip.js";
import { coachOpener, coachPanel, outlines } from "./coach.js";
import { detailsDialog } from "./details.js";
import { keyHandler } from "./keys.js";
import { climbStrip, seatNotes } from "./party.js";
import { Playhead } from "./playhead.js";
import { dateText, modeText, playersText, resultText, VERIFICATION } from "./replay-words.js";
import { Review } from "./review.js";
import { SeekBar } from "./seek-bar.js";
import { seatChoice, TAKES_NO_FOCUS, transport } from "./transport.js";

/** @typedef {import("./frames.js").Frames} Frames */
/** @typedef {import("../shared/dom.js").Child} Child */

const LOUDEST_SPEED = 2;

/** @param {Frames} frames */
function titleOf(frames) {
  const { label, tone } = VERIFICATION[frames.status];
  const { names, every } = frames;
  const about = h(
    "p.muted",
    null,
    h(`b.${tone}`, null, label),
    names.length === 1 && h("span", null, " · ", bdi(names[0])),
    h("span.date", null, ` · ${dateText(frames)}`),
    every > 1 &&
      h("b.warning.sampled", null, trPlural("Every {count} tick", "Every {count} ticks", every)),
  );
  return h("div", null, h("h1", null, modeText(frames)), about);
}

/** @type {(label: string, defaultChecked: boolean, change: (on: boolean) => void) => Child} */
function checkbox(label, defaultChecked, change) {
  /** @param {Event} event */
  const onchange = ({ target }) => change(/** @type {HTMLInputElement} */ (target).checked);
  return h("label", null, h("input", { type: "checkbox", defaultChecked, onchange }), label);
}

/**
 * What a screen reader says of a board that stands still.
 * @param {string} name
 * @param {import("../shared/engine/well.js").BoardView} view
 */
function describeBoard(name, { status: { pieces, lines, score } }, note = "") {
  return dotted(
    trPlural("{name}: {count} piece", "{name}: {count} pieces", pieces, { name: isolated(name) }),
    commaList([
      trPlural("{count} row", "{count} rows", lines),
      trPlural("{count} point", "{count} points", score),
    ]),
    note,
  );
}

/**
 * @param {Frames} frames
 * @param {import("../shared/settings.js").Settings} settings
 * @param {{seat?: number, speed?: number, links: Child, fixLink: (seat: number | null) => Child,
 *   reviews: import("./review.js").Reviews | null,
 *   takeOver?: (seat: number, tick: number) => void}} start
 */
export function viewerScreen(frames, settings, start) {
  const { seat, speed = 1, links, fixLink, reviews } = start;
  const { setup, rule_data, names, tracks } = frames;
  const playhead = new Playhead(frames);
  playhead.follow = seat ?? (names.length > 2 ? null : 0);
  playhead.speed = speed;
  playhead.playing = !settings.reducedMotion;
  let audible = false;

  const scene = new Scene(setup, rule_data, names, playhead.follow);
  const review = reviews && new Review(reviews, frames.fields, playhead);
  const seekBar = new SeekBar(frames, playhead, review);
  const title = titleOf(frames);
  const extras = [
    checkbox(tr("Sound"), audible, (on) => {
      audible = on;
    }),
    checkbox(tr("Colour-blind palette"), settings.palette.patterns, (on) =>
      settings.change({ palette: on ? "colour-blind" : "standard" }),
    ),
    links,
  ];
  const dialog = detailsDialog(frames, extras, review !== null, Boolean(start.takeOver));
  const details = () => dialog.showModal();
  const everyone = () => {
    if (names.length > 1) playhead.follow = null;
  };
  const takeOver = () => {
    if (playhead.follow !== null) start.takeOver?.(playhead.follow, playhead.tick);
  };
  const onKey = keyHandler(playhead, { details, everyone, takeOver }, review);
  addEventListener("keydown", (event) => {
    onKey(event);
    redraw();
  });
  document.title = dotted(playersText(names), modeText(frames), tr("Tetris replay"));

  const ending = () => playhead.tick === frames.ticks && h("p.ending", null, resultText(frames));
  /** What stands over the followed board, inside which the scene keeps it. */
  const overBoard = create("div");
  mount(overBoard, () => [
    names.length === 1 && ending(),
    review?.current && outlines(review.current),
  ]);
  /** This and the strip are the only parts of the page that change on every tick. */
  const timeline = create("div.seek-bar");
  const timelineView = () => [seekBar.view(), review && coachOpener(review)];
  mount(timeline, timelineView);

  /** @type {{tick?: number, chosen?: unknown, views: import("../shared/engine/well.js").BoardView[]}} */
  let boards = { views: [] };

  function viewsNow() {
    const { tick, follow } = playhead;
    const chosen = review?.chosen;
    if (tick !== boards.tick || chosen !== boards.chosen) {
      boards = { tick, chosen, views: tracks.map((track) => track.at(tick)) };
      if (chosen && follow !== null) boards.views[follow] = review.viewOf(chosen);
    }
    return boards.views;
  }

  const boss = frames.boss.length ? new BossStrip(frames) : null;
  const strip = rule_data.mode.party && create("div.party-strip");
  const stripView = () =>
    boss?.view(playhead.tick) ?? climbStrip(frames, viewsNow(), playhead.follow, playhead.tick);
  if (strip) mount(strip, stripView);

  function notesNow() {
    const { attack, blockers = [] } = boss?.at(playhead.tick) ?? {};
    return strip ? seatNotes(frames, viewsNow(), attack ? blockers : []) : [];
  }

  function describeMoment() {
    const { follow, tick } = playhead;
    return dotted(
      clockText(tick, true),
      follow !== null && describeBoard(names[follow], viewsNow()[follow], notesNow()[follow]),
      tick === frames.ticks && resultText(frames),
    );
  }

  /** @param {Event} event */
  function onclick(event) {
    const pointed = scene.seatAt(event);
    if (pointed >= 0 && pointed !== playhead.follow) playhead.follow = pointed;
    else if (pointed >= 0) playhead.toggle();
  }

  function takeOverButton() {
    return button(tr("Take over"), takeOver, "small take-over", {
      title: tr("Play on from here yourself"),
      disabled: playhead.follow === null,
    });
  }

  function view() {
    const follow = names.length > 1 && seatChoice(playhead, names);
    return h(
      "div.viewer",
      null,
      h("header", null, title, follow, button(tr("Statistics"), details, "small", TAKES_NO_FOCUS)),
      h(
        strip ? "div.stage.party" : "div.stage",
        { onclick },
        strip,
        scene.element,
        names.length > 1 && ending(),
      ),
      review?.open && coachPanel(review, playhead.follow, fixLink(playhead.follow)),
      h("footer", null, timeline, transport(playhead, speed), start.takeOver && takeOverButton()),
      h("p.unseen", { role: "status" }, !playhead.playing && !seekBar.held && describeMoment()),
      dialog,
    );
  }

  /** @type {{tick?: number, jumps?: number, follow?: number | null, now?: number}} */
  let drawn = {};

  /** @param {number} now In seconds. */
  function frame(now) {
    const [wasPlaying, mistakeBefore] = [playhead.playing, review?.current];
    if (!seekBar.held && !dialog.open) playhead.advance(now - (drawn.now ?? now));
    review?.update();
    const { tick, jumps, follow, playing } = playhead;
    const mistake = review?.current;
    if (playing !== wasPlaying || mistake !== mistakeBefore) redraw();
    else if (tick !== drawn.tick) patch(timeline, timelineView());
    if (strip && tick !== drawn.tick) {
      patch(strip, stripView());
      scene.notes = notesNow();
    }
    scene.follow = follow;
    if (follow !== drawn.follow && follow !== null) scene.centre.append(overBoard);
    if (jumps !== drawn.jumps) scene.forgetEffects();
    drawn = { tick, jumps, follow, now };
    const { palette, reducedMotion } = settings;
    const look = {
      palette,
      reducedMotion,
      ghost: settings.ghost(rule_data.rules.style) && !mistake,
    };
    boss?.draw(tick, now, look);
    const sounds = scene.update(viewsNow(), tick, now, look, tick === frames.ticks);
    if (audible && playhead.speed <= LOUDEST_SPEED) {
      for (const sound of sounds) playSound(sound, settings.volume);
    }
  }

  return { view, frame };
}
