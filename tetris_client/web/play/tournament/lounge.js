// Where a tournament's entrants wait between their sets, and others follow the tournament.

import { bdi, button, h, isolated, memo } from "../../shared/dom.js";
import { say, tr, trPlural } from "../../shared/translation.js";
import { section } from "../../shared/ui/controls.js";
import { confirmDialog } from "../../shared/ui/prompts.js";
import { dotted, rulesName } from "../../shared/words.js";
import { rowWords } from "../page.js";
import { chatPanel } from "../room/chat.js";
import { membersPanel } from "../room/members.js";
import { figuresView, offerButton, takeOffer } from "./entry.js";
import { FORMAT_NAMES, GROUP_TITLE, SOMEONE_ELSES_TURN } from "./generated/words.js";
import { describeNextStage, describePlace, describeSituation, offerOf } from "./words.js";

/** @typedef {import("../app.js").App} App */
/** @typedef {import("../../shared/generated/events.js").TournamentState} Tournament */

/** @type {(tournament: Tournament, rules: string) => string} */
function describeDetails({ entrants, format }, rules) {
  return dotted(
    FORMAT_NAMES[format] ?? format,
    rulesName(rules),
    trPlural("{count} entrant", "{count} entrants", entrants),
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
function progressPanel(app, tournament) {
  const { live, standings, group, group_standings } = tournament;
  const own = app.session.name;
  const sets = live.map((set) => memo("li", { key: set.room }, set, () => liveRow(app, set)));
  const places = () =>
    (group ? group_standings : standings).map((row) => {
      const [place, notes] = describePlace(tournament, row);
      return h(
        row.name === own ? "li.own" : "li",
        null,
        h("span.place", null, place || "–"),
        rowWords(bdi(row.name), dotted(...notes)),
      );
    });
  const title = live.length ? tr("Sets and standings") : tr("Standings");
  return section(
    dotted(title, group && GROUP_TITLE({ number: group })),
    h(
      "div.members.stack",
      { tabIndex: 0 },
      live.length > 0 && h("ul.list", { "aria-label": tr("Sets in play") }, sets),
      memo("ol.list", { "aria-label": tr("Standings") }, [own, tournament], places),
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
  const current = () => (app.session.tournament?.name === name ? app.session.tournament : null);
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
    const [{ room }, tournament] = [app.session, current()];
    const started = tournament?.state === "open" ? null : tournament;
    const [headline, advice] = tournament ? describeSituation(tournament) : [];
    const mayWithdraw = tournament?.entered && !tournament.out && tournament.state !== "finished";
    const href = `/watch/${encodeURIComponent(name)}`;
    const offer = tournament && offerButton(app, tournament);
    const alone = button(tr("Play alone"), playAlone, offer ? "small" : "second");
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
          advice && h("p", { role: "status" }, advice),
          tournament && figuresView(app, tournament),
          h("p.muted", null, tournament && describeDetails(tournament, room?.rules ?? "")),
          tournament?.next_stage && h("p.gold", null, describeNextStage(tournament)),
        ),
        h(
          "div.tools",
          null,
          h("a.button.small", { href, target: "_blank" }, tr("Big screen")),
          started && button(tr("People"), showPeople, "small"),
          offer && alone,
          mayWithdraw && button(tr("Withdraw"), withdraw, "small"),
          button(SOMEONE_ELSES_TURN, () => app.endTurn(), "small"),
        ),
      ),
      h("div.actions.row", null, offer || alone),
      !started && membersPanel(app),
      started && progressPanel(app, started),
      chat.view(),
    );
  }

  /** A late key from the game that has just ended must not put the player to rest. */
  function onEnter() {
    const tournament = current();
    if (tournament && offerOf(tournament) !== "rest") takeOffer(app, tournament);
  }
  return { view, close: chat.close, onEnter };
}
