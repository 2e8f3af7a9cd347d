/**
 * A live match, played or watched. Its view is drawn only when the room or the settings change. What
 * can change at any frame has an element of its own, which is patched only when a value differs.
 */

import { create, h, memo, patchOnChange, redraw } from "../../shared/dom.js";
import { Scene } from "../../shared/draw/scene.js";
import { isTimed } from "../../shared/engine/rule-data.js";
import { now } from "../../shared/net/link.js";
import { tr } from "../../shared/translation.js";
import { toast } from "../../shared/ui/messages.js";
import { countOf, countOverlay, pauseOverlay } from "../../shared/ui/overlay.js";
import { describePause, hidesBoards, mayPause, mayResume } from "../../shared/ui/pause.js";
import {
  GIVE_UP,
  MATCH_GOES_ON,
  ONLY_HOST_PAUSES,
  PAUSE_MATCH,
  PAUSES_ARE_OFF,
  RESUME_MATCH,
  ROOM_AND_CHAT,
  SOMEONE_ELSES_TURN,
  STOP_LOOKING,
} from "../generated/words.js";
import { Gestures } from "../input/gestures.js";
import { touchButtons } from "../input/touch-buttons.js";
import { listenToTouches } from "../input/touch-surface.js";
import { announcer } from "./announcer.js";
import { Controls } from "./controls.js";
import { header } from "./header.js";
import { gestureHints, keyHints } from "./hints.js";
import { gameMenu, pressInMenu } from "./menu.js";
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
 * @returns {import("../app.js").Screen}
 */
export function gameScreen(app, match) {
  const { session, settings } = app;
  const { setup, ruleData } = match;
  const alone = setup.seats === 1;
  const scene = new Scene(setup, ruleData, match.names, match.seat);
  scene.live = true;
  const controls = new Controls(match, settings, command);
  const lines = header(app, match, openMenu);
  const side = sideControls(app, match, scene.controls);
  const tips = wellTips(match);
  const announce = announcer(app, match);
  const pads = touchButtons((action) => controls.allows(action), controls);
  const overWell = create("div", { style: { display: "contents" } });
  const showOverWell = patchOnChange(overWell, overWellView);
  /** @type {import("./menu.js").Menu | null} */
  let menu = null;
  let playing = match.seat !== null;
  let outAt = Infinity;
  let restartedAt = -Infinity;
  let pausedForMenu = false;
  let shownInput = "";

  scene.own = match.seat;
  scene.record = match.start.record;
  const gestures = new Gestures({
    act: onGesture,
    step: () => Math.max(LEAST_STEP, scene.cell),
    middle: () => innerWidth / 2,
    piece: () => match.game?.pieces ?? 0,
  });
  // A phone sends no click for a touch whose default is prevented.
  scene.element.onpointerup = (event) => {
    const seat = scene.seatAt(event);
    if (!playing && seat >= 0) scene.follow = seat === scene.follow ? null : seat;
  };
  document.addEventListener("visibilitychange", onHidden);

  /** @type {(action: string, time: number) => void} */
  function onGesture(action, time) {
    if (inputKind() === "gestures") controls.tap(action, time);
    // A turn is a tap, which may be a thumb that has missed its button.
    else if (!action.includes("turn")) tips.onDrag(time);
  }

  /**
   * A control that kept the focus after a click would take the next Space for itself.
   * @param {Event} event
   */
  function takeFocus({ currentTarget }) {
    const game = currentTarget instanceof Element && currentTarget.closest(".game");
    if (!menu && game instanceof HTMLElement) game.focus({ preventScroll: true });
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
      pressInMenu(id);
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
    else if (session.room?.pauses) toast(ONLY_HOST_PAUSES);
    else toast(PAUSES_ARE_OFF);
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
    const input = inputKind();
    const playWith = (/** @type {string} */ touch) => () => settings.change({ touch });
    const pause = paused ? RESUME_MATCH : PAUSE_MATCH;
    const leave = playing && !alone ? GIVE_UP : tr("Leave");
    menu = {
      title: alone || paused ? tr("Paused") : MATCH_GOES_ON,
      about: lines.about(),
      choices: [
        { label: alone ? tr("Resume") : tr("Back") },
        alone && { label: tr("New game"), act: restart },
        Boolean(session.search) && { label: STOP_LOOKING, act: () => app.findMatch(false) },
        !alone && mayPause(session, match) && { label: pause, act: togglePause },
        Boolean(session.room) && { label: ROOM_AND_CHAT, act: () => app.openRoom(), stays: true },
        input === "buttons" && { label: tr("Play by dragging"), act: playWith("gestures") },
        input === "gestures" && { label: tr("Play with buttons"), act: playWith("buttons") },
        { label: tr("Settings"), act: () => app.openSettings(), stays: true },
        { label: tr("How to play"), act: () => app.openHelp(), stays: true },
        Boolean(app.name) && { label: SOMEONE_ELSES_TURN, act: () => app.endTurn(), stays: true },
        { label: leave, act: () => app.leave(), stays: true },
      ],
    };
    redraw();
  }

  /** @param {Event} event */
  function onMenuClosed(event) {
    menu = null;
    if (pausedForMenu && session.match === match) match.resume(now());
    takeFocus(event);
  }

  function inputKind() {
    const { touch } = settings.values;
    if (!playing) return "none";
    return touching && touch !== "off" ? touch : "keys";
  }

  function hintsView() {
    /** @type {Record<string, boolean>} */
    const offers = {
      aim: playing && side.aims,
      pause: mayPause(session, match),
      new_game: alone,
      menu: true,
    };
    /** @param {string} action */
    const offered = (action) => offers[action] ?? (playing && controls.allows(action));
    return [
      !playing && h("span", null, tr("Pick a board to follow it")),
      shownInput === "gestures"
        ? gestureHints(ruleData.rules.hold)
        : !touching && keyHints(controls.keymap, offered),
    ];
  }

  /**
   * @param {string} tip
   * @param {number} count
   * @param {string | null} pause What is said about the pause, or null if there is none.
   * @param {boolean} resumable
   */
  function overWellView(tip, count, pause, resumable) {
    return [
      pause === null ? countOverlay(count) : pauseOverlay(pause, resumable ? togglePause : null),
      tip && h("p.tip", null, tip),
    ];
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
  }

  return {
    update() {
      shownInput = inputKind();
      scene.names = match.names;
      if (session.room) scene.notes = seatNotes(match, session.room);
      lines.update();
    },
    view() {
      const hinted = [shownInput, touching, controls.keymap, mayPause(session, match)];
      return h(
        "div.game",
        {
          tabIndex: -1,
          role: "application",
          "aria-label": tr("Game"),
          "data-input": shownInput,
          onclick: takeFocus,
          created: (element) => listenToTouches(element, gestures),
        },
        lines.top(),
        scene.element,
        lines.bottom(memo("div.hints", null, hinted, hintsView)),
        pads,
        menu && gameMenu(menu, onMenuClosed),
      );
    },
    frame(time) {
      controls.poll(time);
      watchOnceOut(time);
      if (shownInput !== inputKind()) redraw();
      scene.target = playing ? match.nextTarget : null;
      scene.split = splitsOf(match).at(-1) ?? null;
      const { palette, reducedMotion } = settings;
      const ghost = settings.ghost(ruleData.rules.style);
      const look = { palette, ghost, reducedMotion, hidden: hidesBoards(match) };
      announce(scene.update(match.views(), match.tick, time, look, match.end !== null));
      lines.frame(time, scene.wide);
      side.frame(playing);
      if (overWell.parentNode !== scene.centre) scene.centre.append(overWell);
      const pause = match.phase === "paused" ? describePause(session, match) : null;
      const resumable = pause !== null && mayResume(session, match);
      showOverWell(tips.tipFor(inputKind(), time), countOf(match), pause, resumable);
    },
    close() {
      controls.close();
      scene.close();
      document.removeEventListener("visibilitychange", onHidden);
    },
  };
}
