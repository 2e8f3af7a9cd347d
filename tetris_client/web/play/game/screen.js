/**
 * A live match, played or watched. Its view is drawn only when the room or the settings change. What
 * can change at any frame has an element of its own, which is patched only when a value differs.
 */

import { create, h, memo, patchOnChange, redraw } from "../../shared/dom.js";
import { isTimed } from "../../shared/engine/rule-data.js";
import { now } from "../../shared/net/link.js";
import { playSound } from "../../shared/sound.js";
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
import { AMBIENCE, RESULTS, WAITING } from "../on-demand.js";
import { announcer } from "./announcer.js";
import { Controls } from "./controls.js";
import { gestureHints, keyHints } from "./hints.js";
import { gameMenu, numbersSwitch, pressInMenu } from "./menu.js";
import { timeSplits } from "./splits.js";
import { wellTips } from "./tips.js";

/** The least drag, in CSS pixels, that moves a piece by a cell. */
const LEAST_STEP = 20;
/** A second restart in this time is taken for the same one, which the server has yet to answer. */
const RESTART_SECONDS = 0.3;
const MUSIC_VOLUME = 40;
const CALLED_BACK = tr("Your match is starting!");

/** Whether the player's last input came from a finger. A laptop with a touch screen can be either. */
let touching = matchMedia("(pointer: coarse)").matches;
addEventListener("pointerdown", (event) => (touching ||= event.pointerType === "touch"), true);
/** @type {ReturnType<typeof AMBIENCE.get>} It is fetched once the first game is under way. */
let ambience = null;

/**
 * @param {import("../app.js").App} app
 * @param {import("../../shared/net/client-match.js").ClientMatch} match
 * @param {import("./stage.js").MakeStage} makeStage
 * @returns {import("../app.js").Screen}
 */
export function gameScreen(app, match, makeStage) {
  const { session, settings } = app;
  const { ruleData, isAlone: alone } = match;
  const stage = makeStage(app, match, openMenu);
  const { scene } = stage;
  const isCalledBack = app.calledBackTo === match.id && match.seat !== null;
  const controls = new Controls(match, settings, command, () => timeSplits(match));
  const tips = wellTips(match);
  const announce = announcer(app, match);
  const pads = touchButtons((action) => controls.allows(action), controls);
  const overWell = create("div", { style: { display: "contents" } });
  const showOverWell = patchOnChange(overWell, overWellView);
  let isMenuOpen = false;
  let playing = stage.isPlaying();
  let restartedAt = -Infinity;
  let pausedForMenu = false;
  let shownInput = "";

  const gestures = new Gestures({
    act: onGesture,
    step: () => Math.max(LEAST_STEP, scene.cell),
    middle: () => innerWidth / 2,
    piece: () => match.game?.pieces ?? 0,
  });
  document.addEventListener("visibilitychange", onHidden);
  if (isCalledBack && match.phase === "countdown") playSound("big_clear", settings.volume);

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
    if (!isMenuOpen && game instanceof HTMLElement) game.focus({ preventScroll: true });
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
    else return stage.command(action) || !playing;
    return true;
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
    isMenuOpen = true;
    redraw();
  }

  /**
   * It is described afresh at each redraw, since the very pause that opens it can unrank the game.
   * @returns {import("./menu.js").Menu}
   */
  function describeMenu() {
    const paused = match.phase === "paused";
    const input = inputKind();
    const playWith = (/** @type {string} */ touch) => () => settings.change({ touch });
    const { music } = settings.values;
    const switchMusic = () => settings.change({ music: music ? 0 : MUSIC_VOLUME });
    const pause = paused ? RESUME_MATCH : PAUSE_MATCH;
    let leave = playing && !alone && !ruleData.mode.party ? GIVE_UP : tr("Leave");
    if (match.start.in_room) leave = tr("Leave the room");
    return {
      title: alone || paused ? tr("Paused") : MATCH_GOES_ON,
      about: stage.about(),
      choices: [
        { label: alone ? tr("Resume") : tr("Back") },
        alone && { label: tr("New game"), act: restart },
        match.start.in_room && { label: tr("Back to the room"), act: () => session.endSolo() },
        Boolean(session.search) && { label: STOP_LOOKING, act: () => app.findMatch(false) },
        !alone && mayPause(session, match) && { label: pause, act: togglePause },
        Boolean(session.room) && { label: ROOM_AND_CHAT, act: () => app.openRoom(), stays: true },
        input === "buttons" && { label: tr("Play by dragging"), act: playWith("gestures") },
        input === "gestures" && { label: tr("Play with buttons"), act: playWith("buttons") },
        playing && { label: music ? tr("Turn music off") : tr("Turn music on"), act: switchMusic },
        numbersSwitch(settings),
        { label: tr("Settings"), act: () => app.openSettings(), stays: true },
        { label: tr("How to play"), act: () => app.openHelp(), stays: true },
        Boolean(app.name) && { label: SOMEONE_ELSES_TURN, act: () => app.endTurn(), stays: true },
        { label: leave, act: () => app.leave(), stays: true },
      ],
    };
  }

  /** @param {Event} event */
  function onMenuClosed(event) {
    isMenuOpen = false;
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
      aim: playing && stage.aims,
      pause: mayPause(session, match),
      new_game: alone,
      menu: true,
    };
    /** @param {string} action */
    const offered = (action) => offers[action] ?? (playing && controls.allows(action));
    return [
      !playing && stage.hint?.(),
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
      count > 0 && isCalledBack && h("b.called-back", { role: "status" }, CALLED_BACK),
      tip && h("p.tip", null, tip),
    ];
  }

  return {
    update() {
      shownInput = inputKind();
      stage.update();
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
        stage.top(),
        scene.element,
        stage.bottom(memo("div.hints", null, hinted, hintsView)),
        pads,
        !playing && session.room && WAITING.get()?.waitingBar(app, match),
        isMenuOpen && gameMenu(describeMenu(), onMenuClosed),
      );
    },
    frame(time) {
      controls.poll(time);
      // The results come once play is under way, so they neither delay its start nor are waited for.
      if (match.game?.pieces) RESULTS.get();
      if (playing !== stage.isPlaying()) {
        playing = !playing;
        controls.releaseAll();
      }
      if (shownInput !== inputKind()) redraw();
      const { palette, reducedMotion, statistics } = settings;
      const ghost = settings.ghost(ruleData.rules.style);
      const look = {
        palette,
        ghost,
        reducedMotion,
        hidden: hidesBoards(match),
        plain: !statistics,
      };
      const sounds = stage.frame(time, look);
      announce(sounds);
      if (match.phase === "running") ambience ??= AMBIENCE.get();
      ambience?.frame(settings, match, sounds, playing);
      if (overWell.parentNode !== scene.centre) scene.centre.append(overWell);
      const pause = match.phase === "paused" ? describePause(session, match) : null;
      const resumable = pause !== null && mayResume(session, match);
      showOverWell(tips.tipFor(inputKind(), time), countOf(match), pause, resumable);
    },
    close() {
      controls.close();
      scene.close();
      ambience?.close();
      document.removeEventListener("visibilitychange", onHidden);
    },
  };
}
