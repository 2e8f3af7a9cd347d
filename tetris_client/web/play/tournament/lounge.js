// Where a tournament's entrants wait between their sets, and others follow the tournament.

import { bdi, button, h, isolated, memo } from "../../shared/dom.js";
import { say, tr, trContext, trPlural } from "../../shared/translation.js";
import { section } from "../../shared/ui/controls.js";
import { confirmDialog } from "../../shared/ui/prompts.js";
import { dotted, ordinal, rulesName } from "../../shared/words.js";
import { rowWords } from "../page.js";
import { chatPanel } from "../room/chat.js";
import { membersPanel } from "../room/members.js";
import { describeEntry } from "./entry.js";
import { FORMAT_NAMES, SOMEONE_ELSES_TURN } from "./generated/words.js";

/** @typedef {import("../app.js").App} App */
/** @typedef {import("../../shared/generated/events.js").TournamentState} Tournament */

/** @param {Tournament} tournament */
function describeState({ state, held, standings }) {
  if (state === "open") return tr("Open for entries");
  if (state === "running") return held ? tr("Held by the organiser") : tr("Under way");
  const winners = standings.filter(({ place }) => place === 1);
  if (winners.length !== 1) return trContext("of a tournament", "Finished");
  return tr("{name} has won", { name: isolated(winners[0].name) });
}

/** @type {(tournament: Tournament, rules: string) => string} */
function describeDetails(tournament, rules) {
  const { entered, entrants, format, state, out, place } = tournament;
  return dotted(
    entered && describeState(tournament),
    FORMAT_NAMES[format] ?? format,
    rulesName(rules),
    trPlural("{count} entrant", "{count} entrants", entrants),
    state === "running" && !out && place && tr("you are {place}", { place: ordinal(place) }),
  );
}

/**
 * @param {App} app
 * @param {Tournament["live"][number]} set
 */
function liveRow(app, { room, players, wins, stage_phrase }) {
  const [one, other] = players;
  const score = `${isolated(one)} ${wins.join("–")} ${isolated(other)}`;
  const watch = () => app.enter({ type: "join", room, watch: true, create: false });
  const label = tr("Watch {one} against {other}", { one, other });
  return [
    rowWords(score, say(stage_phrase)),
    button(tr("Watch"), watch, "small", { "aria-label": label }),
  ];
}

/**
 * @param {App} app
 * @param {Tournament} tournament
 */
function progressPanel(app, { live, standings }) {
  const own = app.session.name;
  const sets = live.map((set) => memo("li", { key: set.room }, set, () => liveRow(app, set)));
  const places = () =>
    standings.map(({ name, place }) =>
      h(
        name === own ? "li.own" : "li",
        null,
        h("span.place", null, ordinal(place)),
        rowWords(bdi(name), ""),
      ),
    );
  return section(
    tr("Sets and standings"),
    h(
      "div.members.stack",
      { tabIndex: 0 },
      h("ul.list", { "aria-label": tr("Sets in play") }, sets),
      memo("ol.list", { "aria-label": tr("Standings") }, [own, standings], places),
    ),
  );
}

/**
 * @param {App} app
 * @returns {import("../app.js").Screen}
 */
export function loungeScreen(app) {
  const name = app.session.room?.name ?? "";
  const chat = chatPanel(app);
  const enter = () => app.enter({ type: "join", room: name });
  const mayEnter = () =>
    app.session.tournament?.state === "open" && !app.session.tournament.entered;
  const showPeople = () => app.dialogs.open({ title: tr("People"), view: () => membersPanel(app) });

  function playAlone() {
    app.leave();
    app.go("solo");
  }

  function withdraw() {
    const act = () => app.send({ type: "withdraw", tournament: name });
    const warning = tr("You give up your place in this tournament.");
    app.dialogs.open(confirmDialog(tr("Withdraw?"), warning, tr("Withdraw"), act));
  }

  function view() {
    const { room, tournament: latest } = app.session;
    const tournament = latest?.name === name ? latest : null;
    const started = tournament?.state === "open" ? null : tournament;
    const headline =
      tournament && (tournament.entered ? describeEntry(tournament) : describeState(tournament));
    const mayWithdraw = tournament?.entered && !tournament.out && tournament.state !== "finished";
    const href = `/watch/${encodeURIComponent(name)}`;
    const main = mayEnter()
      ? button(trContext("a tournament", "Enter"), enter, "primary")
      : button(tr("Play alone"), playAlone, "second");
    return h(
      "div.page.room",
      null,
      h(
        "header.bar",
        null,
        button(tr("Back"), () => app.leave(), "small"),
        h("h1", null, bdi(name)),
        button(tr("Invite"), () => app.openInvitation(), "small"),
      ),
      h(
        "div.summary",
        null,
        h(
          "div.stack",
          null,
          h("p.situation", { role: "status" }, headline),
          h("p.muted", null, tournament && describeDetails(tournament, room?.rules ?? "")),
        ),
        h(
          "div.tools",
          null,
          h("a.button.small", { href, target: "_blank" }, tr("Big screen")),
          started && button(tr("People"), showPeople, "small"),
          mayWithdraw && button(tr("Withdraw"), withdraw, "small"),
          button(SOMEONE_ELSES_TURN, () => app.endTurn(), "small"),
        ),
      ),
      h("div.actions.row", null, main),
      !started && membersPanel(app),
      started && progressPanel(app, started),
      chat.view(),
    );
  }
  return { view, close: chat.close, onEnter: () => mayEnter() && enter() };
}
