// Where a tournament's entrants wait between their sets, and others follow it.

import { section } from "../../shared/old/controls.js";
import { bdi, button, fill, h, isolated, keyedList, setText } from "../../shared/old/dom.js";
import { confirmDialog } from "../../shared/old/prompts.js";
import { capitalised, counted, dotted, FORMAT_NAMES, ordinal } from "../../shared/words.js";
import { rowWords } from "../page.js";
import { chatPanel } from "./chat.js";
import { membersPanel } from "./members.js";
import { describeEntry } from "./tournament-line.js";

/** @typedef {import("../app.js").App} App */
/** @typedef {NonNullable<App["session"]["tournament"]>} Tournament */

/** @param {Tournament} tournament */
function describeState({ state, held, standings }) {
  if (state === "open") return "Open for entries";
  if (state === "running") return held ? "Held by the organiser" : "Under way";
  const winners = standings.filter(({ place }) => place === 1);
  return winners.length === 1 ? `${isolated(winners[0].name)} has won` : "Finished";
}

/**
 * @param {App} app
 * @param {string} room
 */
function liveRow(app, room) {
  const words = h("div.words");
  const watch = button(
    "Watch",
    () => app.enter({ type: "join", room, watch: true, create: false }),
    "small",
  );
  return {
    element: h("li", null, words, watch),
    /** @param {Tournament["live"][number]} set */
    show({ players, wins, stage }) {
      const [one, other] = players.map(isolated);
      fill(words, rowWords(`${one} ${wins.join("–")} ${other}`, capitalised(stage)));
      watch.setAttribute("aria-label", `Watch ${players.join(" against ")}`);
    },
  };
}

/**
 * @param {App} app
 * @param {string} name
 * @returns {import("../app.js").Screen}
 */
export function loungeScreen(app, name) {
  const [headline, state] = [h("p.situation", { role: "status" }), h("p.muted")];
  const [members, chat] = [membersPanel(app), chatPanel(app)];
  const live = h("ul.list", { "aria-label": "Sets in play" });
  const places = h("ol.list", { "aria-label": "Standings" });
  const progress = section(
    "Sets and standings",
    h("div.members.stack", { tabIndex: 0 }, live, places),
  );
  const showLive = keyedList(
    live,
    (/** @type {Tournament["live"][number]} */ set) => set.room,
    ({ room }) => liveRow(app, room),
  );

  const enter = () => app.enter({ type: "join", room: name });
  const playAlone = () => {
    app.leave();
    app.go("solo");
  };
  const mayEnter = () =>
    app.session.tournament?.state === "open" && !app.session.tournament.entered;
  const main = button("", () => (mayEnter() ? enter() : playAlone()), "primary");
  const withdraw = button(
    "Withdraw",
    () => {
      const act = () => app.send({ type: "withdraw", tournament: name });
      app.dialogs.open(
        confirmDialog("Withdraw?", "You give up your place in this tournament.", "Withdraw", act),
      );
    },
    "small",
  );
  const people = button(
    "People",
    () => app.dialogs.open({ ...membersPanel(app), title: "People" }),
    "small",
  );
  const page = h(
    "a.button.small",
    { href: `/watch/${encodeURIComponent(name)}`, target: "_blank" },
    "Big screen",
  );

  const element = h(
    "div.page.room",
    null,
    h(
      "header.bar",
      null,
      button("Back", () => app.leave(), "small"),
      h("h1", null, bdi(name)),
      button("Invite", () => app.openInvitation(), "small"),
    ),
    h(
      "div.summary",
      null,
      h("div.stack", null, headline, state),
      h("div.tools", null, page, people, withdraw),
    ),
    h("div.actions.row", null, main),
    members.element,
    progress,
    chat.element,
  );
  /** @type {unknown} */
  let shown;
  return {
    element,
    close: chat.close,
    onEnter: () => mayEnter() && enter(),
    update() {
      const { room, tournament: latest } = app.session;
      const tournament = latest?.name === name ? latest : null;
      const hasStarted = Boolean(tournament && tournament.state !== "open");
      chat.update();
      members.update();
      members.element.hidden = hasStarted;
      progress.hidden = people.hidden = !hasStarted;
      withdraw.hidden = !tournament?.entered || tournament.out || tournament.state === "finished";
      setText(main, mayEnter() ? "Enter" : "Play alone");
      main.className = mayEnter() ? "primary" : "second";
      if (!tournament || tournament === shown) return;
      shown = tournament;
      const { entered, entrants, format, standings } = tournament;
      setText(headline, entered ? describeEntry(tournament) : describeState(tournament));
      setText(
        state,
        dotted(
          entered && describeState(tournament),
          FORMAT_NAMES[format] ?? capitalised(format),
          capitalised(room?.rules ?? ""),
          counted(entrants, "entrant"),
          tournament.state === "running" &&
            !tournament.out &&
            tournament.place &&
            `you are ${ordinal(tournament.place)}`,
        ),
      );
      showLive(tournament.live);
      const rows = standings.map((it) =>
        h(
          it.name === app.session.name ? "li.own" : "li",
          null,
          h("span.place", null, ordinal(it.place)),
          rowWords(bdi(it.name), ""),
        ),
      );
      fill(places, ...rows);
    },
  };
}
