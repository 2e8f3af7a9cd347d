/** The keyboard as named keys, each with the time at which it moved. */

import { keyName } from "../../shared/key-names.js";
import { toast } from "../../shared/ui/messages.js";
import { KEYS_IGNORED } from "../generated/words.js";
import { interruptedTyping } from "./interrupted-typing.js";

/**
 * @typedef {object} KeyListener
 * @property {(key: string) => string | null} actionOf Null leaves the key to the browser.
 * @property {(id: string, action: string, now: number) => void} down
 * @property {(id: string, now: number) => void} up
 * @property {() => void} releaseAll
 */

const SCROLLING = /^(Arrow|Space|Page|Home|End)/;

/**
 * @param {KeyListener} listener
 * @param {AbortSignal} signal Stops the listening.
 */
export function listenToKeyboard(listener, signal) {
  const isTyping = interruptedTyping(performance.now() / 1000);
  /** @param {KeyboardEvent} event */
  const onDown = (event) => {
    if (document.querySelector("dialog[open]")) return;
    const key = keyName(event) ?? "";
    const action = key && listener.actionOf(key);
    // A control that was reached with Tab keeps the keys that work it.
    const onControl = event.target instanceof HTMLElement && event.target.matches("button, input");
    if (onControl && (key === "Enter" || key === "Space")) return;
    if ((event.metaKey || event.altKey) && !/^(Meta|Alt)/.test(event.code)) return;
    if (isTyping(key, event.timeStamp / 1000)) {
      event.preventDefault();
      toast(KEYS_IGNORED);
      return;
    }
    if (action || SCROLLING.test(event.code)) event.preventDefault();
    if (action && !event.repeat) listener.down(event.code, action, event.timeStamp / 1000);
  };
  /** @param {KeyboardEvent} event */
  const onUp = (event) => {
    // On a Mac, a key that is let go while Command is down sends no event of its own.
    if (event.code.startsWith("Meta")) listener.releaseAll();
    listener.up(event.code, event.timeStamp / 1000);
  };
  window.addEventListener("keydown", onDown, { signal });
  window.addEventListener("keyup", onUp, { signal });
  window.addEventListener("blur", () => listener.releaseAll(), { signal });
}
