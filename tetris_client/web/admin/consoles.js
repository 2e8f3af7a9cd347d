// The consoles that are paired, and the code that pairs another.

import { button, h, isolated } from "../shared/dom.js";
import { tr, trPlural } from "../shared/translation.js";
import { section } from "../shared/ui/controls.js";
import { toast } from "../shared/ui/messages.js";
import { DATE_LOCALE, dotted, firstAndOthers, listed } from "../shared/words.js";
import { call } from "./api.js";
import { forgetSession } from "./credential.js";
import { joinCode } from "./join-code.js";
import { showRefusal } from "./organiser.js";
import { rowList } from "./rows.js";

/** @typedef {import("./organiser.js").Organiser} Organiser */
/** @typedef {import("./answers.js").ConsoleRow} ConsoleRow */

/**
 * A part of a page, which has the form of one.
 * @param {Organiser} organiser
 * @returns {import("./organiser.js").Page}
 */
export function pairedConsoles(organiser) {
  /** @type {import("./answers.js").Consoles | null} */
  let answer = null;

  async function fetch() {
    const fetched = await call("GET", "consoles");
    return () => {
      answer = fetched;
    };
  }

  function view() {
    if (!answer) return null;
    const { consoles, you } = answer;
    const rows = consoles.map((it) => consoleRow(organiser, it, it.id === you));
    const elsewhere = tr(
      "To pair another device, use the console on the server's own machine, or run tetris-server --pair there.",
    );
    return section(
      tr("Paired consoles"),
      rowList(tr("Paired consoles"), rows, tr("No other device is paired.")),
      you
        ? h("p.muted", null, elsewhere)
        : button(tr("Open the console on a phone"), () => offerCode(organiser, latest), "small"),
    );
  }

  const latest = () => answer?.consoles ?? [];
  return { view, fetch };
}

/**
 * @param {Organiser} organiser
 * @param {ConsoleRow} paired
 * @param {boolean} isOwn
 * @returns {import("./rows.js").Row}
 */
function consoleRow(organiser, paired, isOwn) {
  const [from, until] = [paired.paired, paired.expires].map((date) =>
    new Date(date).toLocaleTimeString(DATE_LOCALE, { timeStyle: "short" }),
  );
  // A pupil's name beside a console is how a teacher sees that the wrong phone scanned the code.
  const players = organiser.overview.players
    .filter((it) => it.address === paired.address)
    .map((it) => isolated(it.name));
  const names = players.length > 2 ? firstAndOthers(players, 2) : listed(players);
  const note = dotted(
    isOwn && tr("this device"),
    paired.address,
    players.length > 0 && tr("same address as {names}", { names }),
    tr("paired at {from}, until {until}", { from, until }),
  );
  const act = () => signOut(organiser, paired, isOwn);
  return { key: paired.id, title: paired.device, note, actions: [{ label: tr("Sign out"), act }] };
}

/**
 * @param {Organiser} organiser
 * @param {ConsoleRow} paired
 * @param {boolean} isOwn
 */
function signOut(organiser, { id, device }, isOwn) {
  const title = isOwn
    ? tr("Sign out this device?")
    : tr("Sign out {device}?", { device: isolated(device) });
  organiser.confirm(title, tr("It will need a new code to come back."), tr("Sign out"), () => {
    organiser.send("DELETE", `consoles/${id}`).then(() => isOwn && forgetSession(), showRefusal);
  });
}

/**
 * @param {Organiser} organiser
 * @param {() => ConsoleRow[]} consoles
 */
function offerCode(organiser, consoles) {
  const risk = tr(
    "Whoever uses the next code first can run the evening, as you do. Show it only where nobody else sees this screen.",
  );
  organiser.confirm(tr("Open the console on a phone"), risk, tr("Show the code"), () => {
    organiser
      .send("POST", "pairing-code")
      .then((code) => showCode(organiser, code, consoles), showRefusal);
  });
}

/**
 * @param {Organiser} organiser
 * @param {import("./answers.js").PairingCode} code
 * @param {() => ConsoleRow[]} consoles
 */
function showCode(organiser, { code, path, seconds }, consoles) {
  const before = new Set(consoles().map((it) => it.id));
  const newcomer = () => consoles().find((it) => !before.has(it.id));
  const deadline = Date.now() + seconds * 1000;
  const qr = joinCode(true);
  const terms = trPlural(
    "It works once, within {count} minute, and only while this stays open.",
    "It works once, within {count} minutes, and only while this stays open.",
    seconds / 60,
  );
  const view = () =>
    Date.now() > deadline
      ? h("p", { role: "alert" }, tr("The code is too old now. Close this, and ask for another."))
      : h(
          "div.stack",
          null,
          qr(organiser.link + path),
          h("p", null, tr("Or open {link} and type:", { link: `${organiser.link}/admin` })),
          h("p.pairing-code", { dir: "ltr" }, code),
          h("p.muted", null, terms),
        );
  function close() {
    const device = newcomer()?.device;
    if (device) toast(tr("{device} is paired.", { device: isolated(device) }));
    organiser.act("DELETE", "pairing-code");
  }
  const isOver = () => Boolean(newcomer());
  organiser.dialogs.open({ title: tr("Scan this with your phone"), view, isOver, close });
}
