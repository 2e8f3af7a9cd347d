/** A live match, played or watched. */

import { Scene } from "../../shared/draw/scene.js";
import { isTimed } from "../../shared/engine/rule-data.js";
import { now } from "../../shared/net/link.js";
import { fill, h } from "../../shared/old/dom.js";
import { overlay } from "../../shared/ui/overlay.js";
import { hidesBoards, mayPause } from "../../shared/ui/pause.js";
import { Gestures } from "../input/gestures.js";
import { touchButtons } from "../input/touch-buttons.js";
import { listenToTouches } from "../input/touch-surface.js";
import { announcer } from "./announcer.js";
import { Controls } from "./controls.js";
import { header } from "./header.js";
import { gestureHints, keyHints } from "./hints.js";
import { gameMenu } from "./menu.js";
import { sideControls } from "./side-controls.js";
import { splitsOf } from "./splits.js";
import { seatNotes } from "./standing.js";
import { wellTips } from "./tips.js";

/** How long a player who is out of a crowd still sees their own board large. */
const OUT_SECONDS = 1.2;
/** The least drag, in CSS pixels, that moves a piece by a cell. */
const LEAST_STEP = 20;
/** A second restart in this time is taken for the same one, which the server has yet to answer. */
const RESTART_SECONDS = 0.3;

/** Whether the player's last input came from a finger. A laptop with a touch screen can be either. */
let touching = matchMedia("(pointer: coarse)").matches;
addEventListener("pointerdown", (event) => (touching ||= event.pointerType === "touch"), true);

/**
 * @param {import("../app.js").App} app
 * @param {import("../../shared/net/client-match.js").ClientMatch} match
 */
export function gameScreen(app, match) {
  const { session, settings } = app;
  const { setup, ruleData } = match;
  const alone = setup.seats === 1;
  const scene = new Scene(setup, ruleData, match.names, match.seat);
  scene.live = true;
  const controls = new Controls(match, settings, command);
  const lines = header(app, match, openMenu);
  const side = sideControls(app, match);
  const cover = overlay(session, match, togglePause);
  const tips = wellTips(match);
  const menu = gameMenu(onMenuClosed);
  const announce = announcer(app, match);
  const hints = h("div.hints");
  const element = h(
    "div.game",
    { tabIndex: -1, role: "application", "aria-label": "Game" },
    lines.top,
    scene.element,
    h("footer", null, lines.ranked, hints, lines.connection),
    ...touchButtons((action) => controls.allows(action), controls),
    menu.element,
  );
  let playing = match.seat !== null;
  let outAt = Infinity;
  let restartedAt = -Infinity;
  let pausedForMenu = false;
  let hinted = "";

  scene.own = match.seat;
  scene.record = match.start.record;
  fill(scene.controls, ...side.elements);
  const gestures = new Gestures({
    act: onGesture,
    step: () => Math.max(LEAST_STEP, scene.cell),
    middle: () => innerWidth / 2,
    piece: () => match.game?.pieces ?? 0,
  });
  listenToTouches(element, gestures);
  element.onclick = onClick;
  // A phone sends no click for a touch whose default is prevented.
  scene.element.onpointerup = (event) => {
    const seat = scene.seatAt(event);
    if (!playing && seat >= 0) scene.follow = seat === scene.follow ? null : seat;
  };
  document.addEventListener("visibilitychange", onHidden);
  const unsubscribe = settings.subscribe(showInput);

  /** @type {(action: string, time: number) => void} */
  function onGesture(action, time) {
    if (inputKind() === "gestures") controls.tap(action, time);
    // A turn is a tap, which may be a thumb that has missed its button.
    else if (!action.includes("turn")) tips.onDrag(time);
  }

  /** A control that kept the focus after a click would take the next Space for itself. */
  function onClick() {
    if (!menu.element.open) element.focus({ preventScroll: true });
  }

  function onHidden() {
    if (!document.hidden) return;
    controls.releaseAll();
    const { mode } = ruleData;
    // A pause would spoil the ranking of a game against the clock.
    if (alone && !mode.ticks && !isTimed(mode)) match.pause(now());
  }

  /** @type {(action: string, id: string) => boolean} */
  function command(action, id) {
    if (document.querySelector("dialog[open]")) {
      menu.press(id);
      return true;
    }
    if (touching && !id.startsWith("touch")) touching = false;
    if (action === "pause") togglePause();
    else if (action === "menu") openMenu();
    else if (action === "new_game") restart();
    else if (action === "aim") side.nextAim();
    else if (action === "slower") side.changeSpeed(-1);
    else if (action === "faster") side.changeSpeed(1);
    else if (!playing && (action === "left" || action === "right")) followNext(action);
    else return !playing;
    return true;
  }

  /**
   * Step through the seats, and the view of them all.
   * @param {string} way
   */
  function followNext(way) {
    const { seats } = setup;
    const next = ((scene.follow ?? seats) + (way === "left" ? seats : 1)) % (seats + 1);
    scene.follow = next === seats ? null : next;
  }

  function togglePause() {
    match.update(now());
    if (match.phase === "paused") match.resume(now());
    else if (mayPause(session, match)) match.pause(now());
    else
      app.toast(session.room?.pauses ? "Only the host can pause." : "Pauses are off in this room.");
  }

  function restart() {
    if (!alone || now() - restartedAt < RESTART_SECONDS) return;
    restartedAt = now();
    pausedForMenu = false;
    app.playAgain();
  }

  function openMenu() {
    if (match.end) return;
    controls.releaseAll();
    pausedForMenu = alone;
    if (alone) match.pause(now());
    const paused = match.phase === "paused";
    /** @type {(then?: () => void) => () => void} */
    const closing = (then) => () => {
      menu.element.close();
      then?.();
    };
    const pause = paused ? "Resume the match" : "Pause the match";
    const input = inputKind();
    const playWith = (/** @type {string} */ touch) => closing(() => settings.change({ touch }));
    menu.open(alone || paused ? "Paused" : "The match goes on", lines.about(), [
      [alone ? "Resume" : "Back", closing()],
      alone && ["New game", closing(restart)],
      !alone && mayPause(session, match) && [pause, closing(togglePause)],
      !alone && ["Room and chat", () => app.openRoom()],
      input === "buttons" && ["Play by dragging", playWith("gestures")],
      input === "gestures" && ["Play with buttons", playWith("buttons")],
      ["Settings", () => app.openSettings()],
      ["How to play", () => app.openHelp()],
      [playing && !alone ? "Give up and leave" : "Leave", () => app.leave()],
    ]);
  }

  function onMenuClosed() {
    if (pausedForMenu && session.match === match) match.resume(now());
    onClick();
  }

  function inputKind() {
    const { touch } = settings.values;
    if (!playing) return "none";
    return touching && touch !== "off" ? touch : "keys";
  }

  function showInput() {
    const kind = inputKind();
    const wanted = JSON.stringify([kind, touching, controls.keymap, mayPause(session, match)]);
    if (wanted === hinted) return;
    hinted = wanted;
    element.dataset.input = kind;
    /** @type {Record<string, boolean>} */
    const offers = {
      aim: playing && side.aims,
      pause: mayPause(session, match),
      new_game: alone,
      menu: true,
    };
    /** @param {string} action */
    const offered = (action) => offers[action] ?? (playing && controls.allows(action));
    if (kind === "gestures") fill(hints, ...gestureHints(ruleData.rules.hold));
    else fill(hints, ...(touching ? [] : keyHints(controls.keymap, offered)));
    if (!playing) hints.prepend(h("span", null, "Pick a board to follow it"));
  }

  /**
   * The match goes on without a player who is out, so after a moment the others fill the screen.
   * @param {number} time
   */
  function watchOnceOut(time) {
    if (!playing || setup.seats <= 2 || match.end) return;
    if (match.confirmed(match.seat ?? 0)?.status.outcome) outAt = Math.min(outAt, time);
    if (time - outAt < OUT_SECONDS) return;
    playing = false;
    controls.releaseAll();
    scene.follow = null;
    fill(scene.controls);
  }

  function update() {
    lines.update();
    scene.names = match.names;
    if (session.room) scene.notes = seatNotes(match, session.room);
    showInput();
  }

  update();
  return {
    element,
    update,
    /** @param {number} time */
    frame(time) {
      controls.poll(time);
      watchOnceOut(time);
      if (element.dataset.input !== inputKind()) showInput();
      scene.target = playing ? match.nextTarget : null;
      scene.split = splitsOf(match).at(-1) ?? null;
      const { palette, reducedMotion } = settings;
      const ghost = settings.ghost(ruleData.rules.style);
      const look = { palette, ghost, reducedMotion, hidden: hidesBoards(match) };
      announce(scene.update(match.views(), match.tick, time, look, match.end !== null));
      lines.frame(time, scene.wide);
      side.frame();
      cover.update(scene.centre);
      tips.update(scene.centre, inputKind(), time);
    },
    close() {
      pausedForMenu = false;
      menu.element.close();
      controls.close();
      scene.close();
      unsubscribe();
      document.removeEventListener("visibilitychange", onHidden);
    },
  };
}
