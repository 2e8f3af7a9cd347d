// The first tab: how to join, announcements, the door, chat and the log.

import { choice, section, textField, toggle } from "../shared/old/controls.js";
import { bdi, button, fill, h, keyedList } from "../shared/old/dom.js";
import { toast } from "../shared/ui/messages.js";
import { nameField } from "./fields.js";
import { joinCode, offerConsoleCode } from "./join-code.js";
import { rowList } from "./rows.js";

/** @typedef {import("./organiser.js").Organiser} Organiser */
/** @typedef {import("./organiser.js").View} View */

/**
 * @param {Organiser} organiser
 * @returns {View}
 */
export function eveningView(organiser) {
  const [join, door, chat, log] = [joinCard, doorCard, chatCard, logCard].map((it) =>
    it(organiser),
  );
  const element = h(
    "div.panels",
    null,
    h("div.stack", null, join.element),
    h("div.stack", null, announcementCard(organiser), door.element),
    h("div.stack", null, chat.element, log.element),
  );
  return {
    element,
    update() {
      for (const card of [join, door, chat, log]) card.update();
    },
  };
}

/** @param {Organiser} organiser */
function joinCard(organiser) {
  const code = joinCode();
  const { links } = organiser;
  const choose = (/** @type {string} */ link) => {
    organiser.chosenLink = link;
    void code.show(link);
  };
  const address = choice(
    "Address",
    links,
    (link) => new URL(link).host,
    choose,
    "If players cannot reach one, try another",
  );
  return {
    element: section(
      "To join",
      code.element,
      links.length > 1 && address.element,
      button("Open the console on a phone", () => offerConsoleCode(organiser), "small"),
    ),
    update() {
      address.set(organiser.link);
      void code.show(organiser.link);
    },
  };
}

/** @param {Organiser} organiser */
function announcementCard(organiser) {
  const field = textField("Everyone sees this", { maxLength: organiser.catalog.limits.chat });
  /** @param {string} text */
  async function announce(text) {
    await organiser.send("POST", "announcements", { text });
    toast("Announced.");
  }
  return section("Announcement", organiser.textForm("Announce", field, announce));
}

/** @param {Organiser} organiser */
function doorCard(organiser) {
  const closed = toggle(
    "Close the door",
    (closed) => organiser.act("PATCH", "door", { closed }),
    "Those who are here can come back. Newcomers wait for you.",
  );
  const list = rowList("At the door", "Nobody is waiting.");
  const field = nameField(organiser.catalog, "Or admit someone by name");
  const admit = organiser.textForm("Admit", field, (player) =>
    organiser.send("POST", "admissions", { player }),
  );
  const queue = h("div.stack", null, list.element, admit);
  return {
    element: section("The door", closed.element, queue),
    update() {
      const { door_closed, waiting, invited } = organiser.overview;
      closed.set(door_closed);
      queue.hidden = !door_closed;
      list.show([
        ...waiting.map((player) => ({
          title: player,
          note: "is waiting",
          isPerson: true,
          actions: [{ label: "Admit", act: () => organiser.act("POST", "admissions", { player }) }],
        })),
        ...invited.map((name) => ({
          key: ` ${name}`,
          title: name,
          note: "may come in",
          faded: true,
        })),
      ]);
    },
  };
}

/** @param {Organiser} organiser */
function chatCard(organiser) {
  const chat = toggle("Players can chat", (on) => organiser.act("PATCH", "chat", { on }));
  const shown = toggle("Chat on the projector", (projector) =>
    organiser.act("PATCH", "chat", { projector }),
  );
  const clear = () =>
    organiser.confirm(
      "Clear the chat?",
      "It goes from every screen, and stays in the log.",
      "Clear",
      () => organiser.act("DELETE", "chat", undefined, "The chat is cleared."),
    );
  return {
    element: section("Chat", chat.element, shown.element, button("Clear the chat", clear, "small")),
    update() {
      chat.set(organiser.overview.chat);
      shown.set(organiser.overview.projector_chat);
    },
  };
}

/** @param {Organiser} organiser */
function logCard(organiser) {
  const list = h("ol.log", { tabIndex: 0, "aria-label": "Log" });
  const show = keyedList(
    list,
    (/** @type {import("./answers.js").LogRow & {key: string}} */ line) => line.key,
    () => {
      const element = h("li");
      return {
        element,
        show({ date, room, speaker, text }) {
          const time = new Date(date).toLocaleTimeString([], { timeStyle: "short" });
          const where = h("span.muted", null, `${time} `, room && bdi(room), " ");
          const who = speaker ? h("b", null, bdi(speaker), ": ") : h("b.accent", null, "You ");
          fill(element, where, who, bdi(text));
        },
      };
    },
  );
  return {
    element: section("Chat and your actions, newest first", list),
    update() {
      /** @type {Map<string, number>} The same line can come twice in a second. */
      const seen = new Map();
      const lines = organiser.overview.log.map((line) => {
        const text = JSON.stringify(line);
        seen.set(text, (seen.get(text) ?? 0) + 1);
        return { ...line, key: text + seen.get(text) };
      });
      show(lines.reverse());
    },
  };
}
