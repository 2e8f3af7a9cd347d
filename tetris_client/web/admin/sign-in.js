// Getting into the console, with a pairing code or the admin key.

import { deviceName } from "../shared/device-name.js";
import { h, redraw } from "../shared/dom.js";
import { tr } from "../shared/translation.js";
import { form, TextField } from "../shared/ui/controls.js";
import { call, errorMessage } from "./api.js";
import { credential, IS_KEY_SAFE, keepKey, keepSession } from "./credential.js";

const TYPED_CODE = /^[a-z]{9}$/i;
const LINKED_CODE = /#pair=([0-9a-f]{32})$/;

/**
 * Only what has the form of a code is sent as one, since anything else may be the key.
 * @param {string} text A code, the key, or a link that holds either.
 * @returns {Promise<string>} Why that will not do, or nothing.
 */
export async function signIn(text) {
  const typed = text.replace(/[\s\p{P}]/gu, "");
  const code = TYPED_CODE.test(typed) ? typed : LINKED_CODE.exec(text.trim())?.[1];
  if (code) return pair(code);
  if (text.includes("#pair=")) return tr("Part of that link is missing: copy all of it.");
  const key = text.replace(/.*#key=/, "").replace(/[^!-~]/g, "");
  if (!text.includes("#key=") && key.length < 32)
    return tr("A pairing code has nine letters: check it, and type it again.");
  if (!IS_KEY_SAFE)
    return tr(
      "The admin key was not sent, because others on this network could read it. Use a pairing code.",
    );
  keepKey(key);
  return "";
}

/** @param {string} code */
async function pair(code) {
  try {
    keepSession((await call("POST", "pairings", { code, device: deviceName() })).token);
    return "";
  } catch (error) {
    return errorMessage(error);
  }
}

export async function isSignedIn() {
  const answered = () => call("GET", "consoles").then(Boolean, (error) => !errorMessage(error));
  return Boolean(credential()) && answered();
}

/**
 * @param {string} why What went wrong before, or nothing.
 * @param {() => void} done
 * @returns {import("./organiser.js").Page}
 */
export function signInPage(why, done) {
  const field = IS_KEY_SAFE
    ? new TextField(tr("The admin key, or a pairing code"), { type: "password" })
    : new TextField(tr("Pairing code"), { autocapitalize: "characters" });
  let isSending = false;
  async function submit() {
    if (isSending) return;
    isSending = true;
    field.problem = await signIn(field.value);
    isSending = false;
    // A key that was pasted by mistake must not stay on the screen.
    if (field.value.length >= 32) field.value = "";
    if (field.problem) redraw();
    else done();
  }
  const help = [
    IS_KEY_SAFE &&
      tr("Open the link that the server printed, or paste the text of its admin.key file."),
    tr(
      "For a pairing code, choose “Open the console on a phone” in the console on the server's own machine, or run tetris-server --pair there.",
    ),
  ].map((text) => text && h("p", null, text));
  const open = h("button.primary", null, tr("Open the console"));
  field.problem = why;
  field.focus();
  return { view: () => h("div.narrow", null, form(submit, help, field.view(), open)) };
}
