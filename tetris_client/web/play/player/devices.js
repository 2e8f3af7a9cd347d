// A player's devices: the list, taking one off it, and the code that adds one.

import { bdi, button, h, isolated, redraw, redrawIn } from "../../shared/dom.js";
import { qrCode } from "../../shared/draw/qr-code.js";
import { tr } from "../../shared/translation.js";
import { section } from "../../shared/ui/controls.js";
import { confirmDialog } from "../../shared/ui/prompts.js";
import { dateAndTime } from "../../shared/words.js";
import { askServer } from "../move.js";
import { rowWords } from "../page.js";
import {
  ADD_DEVICE,
  ADD_DEVICE_HELP,
  CODE_EXPIRED,
  CODE_IS_SECRET,
  DEVICE_LAST_USED,
  NEW_CODE,
  REMOVE_DEVICE,
  REMOVE_DEVICE_WARNING,
  TAKE_ME_OFF,
  TAKE_ME_OFF_WARNING,
  THIS_DEVICE,
  TYPE_THE_CODE,
  UNKNOWN_DEVICE,
  YOUR_DEVICES,
} from "./generated/words.js";

/** @typedef {import("../app.js").App} App */
/** @typedef {import("../../shared/generated/events.js").KnownDevice} KnownDevice */

/** @param {App} app Returns the view. */
export function devicesPanel(app) {
  const { session, dialogs } = app;
  /** @type {unknown} The list is asked for again on each connection. */
  let askedAfter = null;

  /** @param {KnownDevice} device */
  function remove({ id: device, in_use }) {
    const values = { name: isolated(session.name) };
    const act = () => {
      // The server would keep the seat for another device, and the room would wait for it.
      if (in_use) app.leave();
      app.send({ type: "remove_device", device });
    };
    const warning = in_use
      ? `${app.costOfLeaving} ${TAKE_ME_OFF_WARNING(values)}`
      : REMOVE_DEVICE_WARNING(values);
    dialogs.open(confirmDialog(in_use ? TAKE_ME_OFF : REMOVE_DEVICE, warning, tr("Remove"), act));
  }

  /** @param {KnownDevice} device */
  function deviceRow(device) {
    const { id, seen, in_use } = device;
    const name = device.label || UNKNOWN_DEVICE;
    const used = seen ? DEVICE_LAST_USED({ date: dateAndTime(new Date(seen)) }) : "";
    const spoken = { "aria-label": tr("Remove {name}", { name }) };
    return h(
      in_use ? "li.own" : "li",
      { key: id },
      rowWords(bdi(name), in_use ? THIS_DEVICE : used),
      !in_use && button(tr("Remove"), () => remove(device), "small", spoken),
    );
  }

  return () => {
    if (askedAfter !== session.welcome) app.send({ type: "fetch_devices" });
    askedAfter = session.welcome;
    const devices = session.devices ?? [];
    const own = devices.find(({ in_use }) => in_use);
    return section(
      YOUR_DEVICES,
      h("ul.list", null, devices.map(deviceRow)),
      button(ADD_DEVICE, () => dialogs.open(addDeviceDialog(app)), "small accent"),
      own && button(TAKE_ME_OFF, () => remove(own), "small danger"),
    );
  };
}

/**
 * @param {App} app
 * @returns {import("../../shared/ui/dialogs.js").Dialog}
 */
function addDeviceDialog(app) {
  const { session } = app;
  let [code, problem, expiresAt] = ["", "", 0];
  /** @type {{link: string, local: boolean, code: string[]} | null} */
  let picture = null;

  function ask() {
    [code, problem, picture] = ["", "", null];
    app.ask({ type: "add_device" }, (why) => {
      problem = why;
    });
  }

  /** @param {import("../../shared/generated/events.js").DeviceCode} issued */
  async function show(issued) {
    // The page's own clock stops while a phone sleeps.
    [code, expiresAt] = [issued.code, Date.now() + issued.seconds * 1000];
    const answer = await askServer("/device/code-link", { code }).catch(() => null);
    if (code === issued.code && !answer?.local) picture = answer;
    redraw();
  }

  function view() {
    const seconds = (expiresAt - Date.now()) / 1000;
    if (problem || (code && seconds <= 0)) {
      const why = h("p", { role: "alert" }, problem || CODE_EXPIRED);
      return h("div.stack", null, why, button(NEW_CODE, ask, "primary"));
    }
    if (!code) return h("p.muted", null, tr("Connecting…"));
    redrawIn(Math.min(seconds, 5));
    return h(
      "div.stack.centred.new-device",
      null,
      h("p", null, picture ? ADD_DEVICE_HELP : TYPE_THE_CODE),
      picture && qrCode(picture.link, picture.code),
      h("b.secret", { dir: "ltr" }, code),
      picture && h("p.muted", { dir: "ltr" }, new URL(picture.link).host),
      h("small", null, CODE_IS_SECRET),
    );
  }

  const close = session.subscribe((news) => news?.type === "device_code" && show(news));
  ask();
  return { title: ADD_DEVICE, view, close };
}
