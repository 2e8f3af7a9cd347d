// The screen of the lesson and of every exercise: a board between its task and its tools.

import { button, h, memo, patch, redraw } from "../../shared/dom.js";
import { TOOL_KEYS } from "../../shared/generated/practice.js";
import { keyName } from "../../shared/key-names.js";
import { playSound } from "../../shared/sound.js";
import { say, tr } from "../../shared/translation.js";
import { pathIcon } from "../../shared/ui/icons.js";
import { toast } from "../../shared/ui/messages.js";
import { Controls } from "../game/controls.js";
import { gestureHints, keyHints } from "../game/hints.js";
import { Gestures } from "../input/gestures.js";
import { BUTTON_ACTIONS, touchButtons } from "../input/touch-buttons.js";
import { listenToTouches } from "../input/touch-surface.js";
import { panelFor } from "./panels.js";
import { RemoteGame } from "./remote-game.js";
import { Stage } from "./stage.js";
import { keysOf } from "./tool-button.js";
import { ToolRequests } from "./tool-requests.js";

/** The least drag, in CSS pixels, that moves a piece by a cell. */
const LEAST_STEP = 20;
/** @type {Record<string, string>} */
const TONE_SOUNDS = { bad: "garbage" };

/**
 * @param {import("../app.js").App} app
 * @returns {import("../app.js").Screen}
 */
export function practiceScreen(app) {
  const { session, settings } = app;
  const remote = new RemoteGame(session);
  const stage = new Stage(remote);
  const requests = new ToolRequests((request) => session.send(request));
  const controls = new Controls(remote, settings, command);
  const practice = { app, remote, requests, stage, controls, input };
  const panel = panelFor(remote.state.asked.exercise)(practice);
  const listening = new AbortController();
  const unsubscribe = session.subscribe(onNews);
  const { player } = session.welcome ?? {};
  const isLesson = Boolean(remote.state.lesson);
  /** @param {string} action */
  const offers = (action) => controls.allows(action) && !(isLesson && /hold|half/.test(action));
  /** They are made afresh if the rules change, as they can from one puzzle to the next. */
  const pads = () =>
    memo("div.pads", null, BUTTON_ACTIONS.filter(offers), () => touchButtons(offers, controls));
  const gestures = new Gestures({
    act: (action, time) => input() === "gestures" && controls.tap(action, time),
    step: () => Math.max(LEAST_STEP, stage.cell),
    middle: () => innerWidth / 2,
    piece: () => remote.game.pieces,
  });
  let touching = matchMedia("(pointer: coarse)").matches;
  let heard = remote.state;
  let shownFor = "";

  addEventListener("keydown", onKey, { signal: listening.signal });
  addEventListener("blur", pause, { signal: listening.signal });

  /** The lesson can point at a button, and not at a gesture. */
  function input() {
    const { touch } = settings.values;
    if (!touching || touch === "off") return "keys";
    return touch === "gestures" && !isLesson ? "gestures" : "buttons";
  }

  function pause() {
    remote.running = false;
    controls.releaseAll();
  }

  /** @type {(action: string, id: string) => boolean} */
  function command(action, id) {
    if (app.dialogs.count) return true;
    touching = id.startsWith("touch");
    if (action === "pause") pause();
    else if (action === "menu") app.back();
    else if (action === "new_game") panel.onTool?.("next");
    else return false;
    return true;
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const key = keyName(event) ?? "";
    const tool = Object.keys(TOOL_KEYS).find((it) => keysOf(practice, it).includes(key));
    if (!tool || app.dialogs.count || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (!event.repeat || tool === "undo" || tool === "redo") panel.onTool?.(tool);
  }

  /**
   * A server that has restarted has lost the board, but the same exercise can begin again.
   * @param {import("../../shared/net/protocol.js").News | null} news
   */
  function onNews(news) {
    if (news?.type !== "welcome" || news.resumed || news.player !== player) return;
    if (remote.state.finished) return;
    toast(tr("The server lost your board, so this starts again."));
    app.enter(remote.state.asked);
  }

  /**
   * A button that kept the focus after a click would take the next Space for itself.
   * @param {MouseEvent} event
   */
  function takeFocus({ currentTarget, detail }) {
    if (detail && !app.dialogs.count && currentTarget instanceof HTMLElement) {
      currentTarget.focus({ preventScroll: true });
    }
  }

  function newsSounds() {
    const [before, { remark, tone, finished, status }] = [heard, remote.state];
    heard = remote.state;
    if (finished && !before.finished) return ["win"];
    if (status.outcome && !before.status.outcome) {
      return [status.outcome === "topped_out" ? "lose" : "win"];
    }
    const isNew = remark && (remark.code !== before.remark?.code || heard.board !== before.board);
    return isNew && TONE_SOUNDS[tone] ? [TONE_SOUNDS[tone]] : [];
  }

  function hintsView() {
    if (input() === "gestures") return gestureHints(remote.ruleData.rules.hold);
    return keyHints(controls.keymap, (action) => offers(action) && !/aim|menu|new/.test(action));
  }

  return {
    update() {
      remote.catchUp();
      patch(stage.cover, panel.overWell?.());
    },
    view() {
      const below = panel.below?.() || (input() !== "buttons" && h("div.help", null, hintsView()));
      const back = button(pathIcon("M15 5l-7 7 7 7"), () => app.back(), "small", {
        "aria-label": tr("Back"),
      });
      return h(
        "div.game.practice",
        {
          tabIndex: -1,
          role: "application",
          className: isLesson ? "lesson" : "",
          "aria-label": say(remote.state.title),
          "data-input": input(),
          "data-points-at": panel.pointsAt?.() ?? undefined,
          onclick: takeFocus,
          created(element) {
            listenToTouches(element, gestures);
            const noteTouch = (/** @type {PointerEvent} */ event) => {
              touching ||= event.pointerType === "touch";
            };
            element.addEventListener("pointerdown", noteTouch, true);
          },
        },
        h("div.top", null, back, h("h1", null, say(remote.state.title)), panel.corner?.()),
        h("div.task", { role: "status" }, panel.task()),
        h("div.tools", null, panel.tools()),
        stage.element,
        below ? h("div.below", null, below) : pads(),
      );
    },
    frame(time) {
      if (document.querySelector("dialog[open]")) pause();
      controls.poll(time);
      const { palette, reducedMotion } = settings;
      const ghost = isLesson || settings.ghost(remote.ruleData.rules.style);
      const sounds = stage.draw(time, { palette, ghost, reducedMotion });
      for (const sound of [...sounds, ...newsSounds()]) playSound(sound, settings.volume);
      panel.frame?.(time);
      const shown = `${input()} ${remote.running} ${isLesson && remote.isSettled}`;
      if (shown !== shownFor) redraw();
      shownFor = shown;
    },
    onEnter: () => panel.onEnter?.(),
    close() {
      for (const part of [controls, stage, requests]) part.close();
      listening.abort();
      unsubscribe();
    },
  };
}
