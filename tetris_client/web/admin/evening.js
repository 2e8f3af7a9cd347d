// The first tab: the class, how to join, consoles, announcements, names, the door, chat, the log.

import { bdi, button, h, memo } from "../shared/dom.js";
import { say, tr, trContext } from "../shared/translation.js";
import { section, TextField, toggle } from "../shared/ui/controls.js";
import { toast } from "../shared/ui/messages.js";
import { DATE_LOCALE } from "../shared/words.js";
import { classCard } from "./class/class-card.js";
import { pairedConsoles } from "./consoles.js";
import { textForm } from "./forms.js";
import { addressChoice, joinCode } from "./join-code.js";
import { doorCard } from "./people/door.js";
import { namesCard } from "./people/name-choice.js";
import { openRequests } from "./people/requests.js";
import { fetchAll } from "./polled.js";

/** @typedef {import("./organiser.js").Organiser} Organiser */

/**
 * @param {Organiser} organiser
 * @returns {import("./organiser.js").Page}
 */
export function eveningPage(organiser) {
  const { catalog } = organiser;
  const code = joinCode();
  const lesson = classCard(organiser);
  const consoles = pairedConsoles(organiser);
  const announcement = new TextField(tr("Everyone sees this"), { maxLength: catalog.limits.chat });
  const announcing = textForm(tr("Announce"), announcement, async (text) => {
    await organiser.send("POST", "announcements", { text });
    toast(tr("Announced."));
  });
  const help = tr("If players cannot reach one, try another");
  const panels = () =>
    h(
      "div.panels",
      null,
      h(
        "div.stack",
        null,
        section(tr("To join"), code(organiser.link), addressChoice(organiser, help)),
        consoles.view(),
      ),
      h(
        "div.stack",
        null,
        section(tr("Announcement"), announcing()),
        namesCard(organiser),
        doorCard(organiser, () => openRequests(organiser, "door")),
      ),
      h(
        "div.stack",
        null,
        projectorCard(organiser),
        chatCard(organiser),
        logCard(organiser.overview.log),
      ),
    );
  const view = () => h("div.stack", null, lesson.view(), panels());
  return { view, fetch: () => fetchAll(lesson.fetch, consoles.fetch) };
}

/** @param {Organiser} organiser */
function projectorCard(organiser) {
  const { overview } = organiser;
  return section(
    tr("Projector"),
    toggle(
      tr("Lower places on the projector"),
      overview.lower_places,
      (lower_places) => organiser.change("projector", { lower_places }, overview, { lower_places }),
      { help: tr("With this off, nobody is shown coming last") },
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
