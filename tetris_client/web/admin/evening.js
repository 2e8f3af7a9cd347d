// The first tab: how to join, paired consoles, announcements, the door, chat and the log.

import { bdi, button, h, memo } from "../shared/dom.js";
import { say, tr, trContext } from "../shared/translation.js";
import { choice, section, TextField, toggle } from "../shared/ui/controls.js";
import { toast } from "../shared/ui/messages.js";
import { DATE_LOCALE } from "../shared/words.js";
import { pairedConsoles } from "./consoles.js";
import { nameField, textForm } from "./forms.js";
import { joinCode } from "./join-code.js";
import { rowList } from "./rows.js";

/** @typedef {import("./organiser.js").Organiser} Organiser */
/** @typedef {import("../shared/dom.js").Child} Child */

/**
 * @param {Organiser} organiser
 * @returns {import("./organiser.js").Page}
 */
export function eveningPage(organiser) {
  const { catalog } = organiser;
  const code = joinCode();
  const consoles = pairedConsoles(organiser);
  const announcement = new TextField(tr("Everyone sees this"), { maxLength: catalog.limits.chat });
  const announcing = textForm(tr("Announce"), announcement, async (text) => {
    await organiser.send("POST", "announcements", { text });
    toast(tr("Announced."));
  });
  const admitting = textForm(
    tr("Admit"),
    nameField(catalog, tr("Or admit someone by name")),
    (player) => organiser.send("POST", "admissions", { player }),
  );
  const view = () =>
    h(
      "div.panels",
      null,
      h("div.stack", null, joinCard(organiser, code(organiser.link)), consoles.view()),
      h(
        "div.stack",
        null,
        section(tr("Announcement"), announcing()),
        doorCard(organiser, admitting()),
      ),
      h("div.stack", null, chatCard(organiser), logCard(organiser.overview.log)),
    );
  return { view, fetch: consoles.fetch };
}

/**
 * @param {Organiser} organiser
 * @param {Child} code
 */
function joinCard(organiser, code) {
  const { links, link } = organiser;
  const choose = (/** @type {string} */ chosen) => {
    organiser.chosenLink = chosen;
  };
  const help = tr("If players cannot reach one, try another");
  return section(
    tr("To join"),
    code,
    links.length > 1 &&
      choice(tr("Address"), links, (it) => new URL(it).host, link, choose, { help }),
  );
}

/**
 * @param {Organiser} organiser
 * @param {Child} admissionForm
 */
function doorCard(organiser, admissionForm) {
  const { overview } = organiser;
  const rows = [
    ...overview.waiting.map((player) => ({
      title: player,
      note: tr("is waiting"),
      isPerson: true,
      actions: [{ label: tr("Admit"), act: () => organiser.act("POST", "admissions", { player }) }],
    })),
    ...overview.invited.map((name) => ({
      key: ` ${name}`,
      title: name,
      note: tr("may come in"),
      faded: true,
    })),
  ];
  return section(
    tr("The door"),
    toggle(
      tr("Close the door"),
      overview.door_closed,
      (closed) => organiser.change("door", { closed }, overview, { door_closed: closed }),
      { help: tr("Those who are here can come back. Newcomers wait for you.") },
    ),
    overview.door_closed &&
      h(
        "div.stack",
        null,
        rowList(tr("At the door"), rows, tr("Nobody is waiting.")),
        admissionForm,
      ),
  );
}

/** @param {Organiser} organiser */
function chatCard(organiser) {
  const { overview } = organiser;
  const clear = () =>
    organiser.confirm(
      tr("Clear the chat?"),
      tr("It goes from every screen, and stays in the log."),
      trContext("the chat", "Clear"),
      () => organiser.act("DELETE", "chat", undefined, tr("The chat is cleared.")),
    );
  return section(
    tr("Chat"),
    toggle(tr("Players can chat"), overview.chat, (on) =>
      organiser.change("chat", { on }, overview, { chat: on }),
    ),
    toggle(tr("Chat on the projector"), overview.projector_chat, (projector) =>
      organiser.change("chat", { projector }, overview, { projector_chat: projector }),
    ),
    button(tr("Clear the chat"), clear, "small"),
  );
}

/** @param {import("./answers.js").LogRow} line */
function logLine({ date, room, speaker, text, phrase }) {
  const time = new Date(date).toLocaleTimeString(DATE_LOCALE, { timeStyle: "short" });
  const where = h("span.muted", null, `${time} `, room && bdi(room), " ");
  if (!phrase) return [where, h("b", null, bdi(speaker ?? ""), ": "), bdi(text)];
  // The first word of an action is coloured, in the place where a line of chat has its speaker.
  const [first, rest = ""] = say(phrase).split(/\s(.*)/s);
  return [where, h("b.accent", null, first, " "), bdi(rest)];
}

/** @param {import("./answers.js").LogRow[]} log */
function logCard(log) {
  /** @type {Map<string, number>} The same line can come twice in a second. */
  const seen = new Map();
  const lines = log.map((line) => {
    const text = JSON.stringify(line);
    seen.set(text, (seen.get(text) ?? 0) + 1);
    return memo("li", { key: text + seen.get(text) }, text, () => logLine(line));
  });
  const list = h(
    "ol.log",
    { tabIndex: 0, "aria-label": trContext("a noun", "Log") },
    lines.reverse(),
  );
  return section(tr("Chat and your actions, newest first"), list);
}
