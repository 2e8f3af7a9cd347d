// Passing messages: toasts, and announcements that only a screen reader gives.

import { create } from "../dom.js";
import { tr } from "../translation.js";

export const LOAD_FAILED = tr("That could not be fetched from the server: reload the page.");

const MOST_AT_ONCE = 3;

const toasts = create("div", { id: "toasts", role: "status", "aria-atomic": "false" });
const announcements = create("div.unseen", { role: "status", "aria-atomic": "false" });

/** A modal dialog covers and silences all that is outside it, so the messages follow the top one. */
export function raiseMessages() {
  const parent = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  if (toasts.parentNode !== parent) parent.append(toasts, announcements);
}

/**
 * @param {HTMLElement} region
 * @param {string} text
 * @param {number} seconds
 */
function post(region, text, seconds) {
  raiseMessages();
  for (const old of [...region.children]) if (old.textContent === text) old.remove();
  const line = region.appendChild(create("p", null, text));
  if (region.children.length > MOST_AT_ONCE) region.firstChild?.remove();
  setTimeout(() => line.remove(), seconds * 1000);
}

/** @param {string} text */
export function toast(text, seconds = 5) {
  post(toasts, text, seconds);
}

export function clearToasts() {
  toasts.replaceChildren();
}

/** @param {string} text */
export function announce(text) {
  post(announcements, text, 5);
}

raiseMessages();
