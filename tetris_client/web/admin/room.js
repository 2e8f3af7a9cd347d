// One room: its match, its score and its members.

import { speedsOf } from "../shared/catalog.js";
import { h, isolated } from "../shared/dom.js";
import { TEAM_NAMES } from "../shared/generated/words.js";
import { tr, trContext, trPlural } from "../shared/translation.js";
import { section, toggle } from "../shared/ui/controls.js";
import { speedText } from "../shared/ui/room-settings.js";
import { describeHandicap, dotted, teamName } from "../shared/words.js";
import { segment } from "./api.js";
import { detailPage } from "./detail-page.js";
import { choiceField, numberField } from "./forms.js";
import { sharingActions } from "./join-code.js";
import { openPlayer } from "./people/player-dialog.js";
import { downloadResults } from "./results.js";
import { describeRoom } from "./rooms.js";
import { buttonBar, pageLink, rowList } from "./rows.js";
import { describeSettings, openSettings } from "./settings.js";

/** @typedef {import("./organiser.js").Organiser} Organiser */
/** @typedef {import("./answers.js").RoomDetails} RoomDetails */
/** @typedef {import("./answers.js").MemberRow} MemberRow */

const isLive = (/** @type {RoomDetails} */ { room }) => ["playing", "paused"].includes(room.state);

/**
 * @param {Organiser} organiser
 * @param {string} name
 * @returns {import("./organiser.js").Page}
 */
export function roomPage(organiser, name) {
  const path = `rooms/${segment(name)}`;

  function changeSettings() {
    const current = () =>
      page.details && { settings: page.details.settings, playing: isLive(page.details) };
    openSettings(organiser, path, current, page.details?.room.tournament ? ["teams", "seats"] : []);
  }

  function offerClosing() {
    organiser.confirm(
      tr("Close {name}?", { name: isolated(name) }),
      tr("Any match there is stopped, and everyone goes to the lobby. Its results stay."),
      tr("Close the room"),
      () => organiser.act("DELETE", path),
    );
  }

  /** @param {RoomDetails} details */
  function describe(details) {
    const { room, settings } = details;
    const hold = toggle(
      tr("Hold the start"),
      settings.hold_start,
      (hold_start) => organiser.change(path, { hold_start }, settings, { hold_start }),
      { help: tr("No match starts until you start it") },
    );
    const members = details.members.map((member) => memberRow(organiser, path, details, member));
    const removed = details.removed.map((player) => {
      const act = () => organiser.act("DELETE", `${path}/removals/${segment(player)}`);
      return { title: player, actions: [{ label: tr("Let back"), act }] };
    });
    const nobody = tr("Nobody is here yet. Show them the link.");
    const body = h(
      "div.stack",
      null,
      section(tr("The match"), buttonBar(matchActions(organiser, path, details)), hold),
      section(tr("Members"), rowList(tr("Members"), members, nobody, true)),
      removed.length > 0 && section(tr("Removed"), rowList(tr("Removed"), removed, "", true)),
    );
    const actions = [
      ...sharingActions(organiser, name, details.settings),
      { label: tr("Settings"), act: changeSettings },
      { label: tr("Download CSV"), act: () => downloadResults("results", { room: name }) },
      room.tournament
        ? { label: tr("Its tournament"), href: pageLink("tournaments", room.tournament) }
        : { label: tr("Close the room"), look: "danger", act: offerClosing },
    ];
    return { about: dotted(describeRoom(room), describeSettings(settings)), actions, body };
  }

  /** @type {ReturnType<typeof detailPage<RoomDetails>>} */
  const page = detailPage(name, () => path, describe);
  return page;
}

/**
 * @param {Organiser} organiser
 * @param {string} path
 * @param {RoomDetails} details
 * @returns {import("./rows.js").Actions}
 */
function matchActions(organiser, path, details) {
  const live = isLive(details);
  /** @type {(action: string, body?: object) => () => void} */
  const post = (action, body) => () => organiser.act("POST", `${path}/${action}`, body);
  /** @type {(label: string, question: string, text: string, action: string) => import("./rows.js").Action} */
  const risky = (label, question, text, action) => ({
    label,
    look: "danger",
    act: () => organiser.confirm(question, text, label, post(action)),
  });
  const pause =
    details.room.state === "paused"
      ? { label: tr("Resume"), act: post("resume") }
      : { label: tr("Pause"), act: post("pause") };
  const replay = live
    ? tr("The round in play stops, and counts for nobody.")
    : tr("The last round is taken off the score, and its result is voided.");
  return [
    {
      ...(live ? pause : { label: tr("Start with everyone"), act: post("start") }),
      look: "primary",
    },
    !live && { label: tr("Start with those ready"), act: post("start", { everyone: false }) },
    live &&
      risky(
        tr("End the match"),
        tr("End the match?"),
        tr("It stops with no winner. A set then waits for you."),
        "end",
      ),
    (live || details.matches.length > 0) &&
      risky(tr("Replay the round"), tr("Replay the round?"), replay, "replay"),
  ];
}

/**
 * @param {Organiser} organiser
 * @param {string} path
 * @param {RoomDetails} details
 * @param {MemberRow} member
 * @returns {import("./rows.js").Row}
 */
function memberRow(organiser, path, details, member) {
  const { name, seated, team } = member;
  const seat = isLive(details) ? tr("seated") : member.ready ? tr("ready") : tr("not ready");
  const canChange = seated && !isLive(details);
  return {
    title: name,
    isPerson: true,
    badge: organiser.badgeOf(name),
    faded: !member.present || !seated,
    note: dotted(
      member.present ? (seated ? seat : tr("watching")) : tr("away"),
      seated && trPlural("{count} win", "{count} wins", member.wins),
      details.champions.includes(name) && tr("took the set"),
      seated && team !== null && teamName(team),
      describeHandicap(member.handicap),
    ),
    actions: [
      canChange && {
        label: trContext("the score of a set", "Score"),
        act: () => askForWins(organiser, path, member),
      },
      canChange && {
        label: details.settings.teams ? tr("Team, handicap") : tr("Handicap"),
        act: () => askForTerms(organiser, path, details.settings.teams, member),
      },
      { label: tr("More"), act: () => openPlayer(organiser, name) },
    ],
    unshown: [member, details.settings.teams],
  };
}

/**
 * @param {Organiser} organiser
 * @param {string} path
 * @param {MemberRow} member
 */
function askForWins(organiser, path, { name, wins }) {
  const field = numberField(tr("Wins"), wins);
  const correct = () => organiser.send("POST", `${path}/score`, { wins: { [name]: field.value } });
  organiser.ask(
    tr("The score of {name}", { name: isolated(name) }),
    tr("Correct the score"),
    correct,
    field.view,
  );
}

/**
 * @param {Organiser} organiser
 * @param {string} path
 * @param {number} teams
 * @param {MemberRow} member
 */
function askForTerms(organiser, path, teams, member) {
  const numbers = Array.from({ length: teams }, (_, number) => number);
  const team = choiceField(tr("Team"), numbers, (number) => TEAM_NAMES[number], member.team ?? 0);
  const sent = numberField(tr("Garbage sent, per cent"), member.handicap.sent);
  const received = numberField(tr("Garbage received, per cent"), member.handicap.received);
  const speed = choiceField(
    tr("Starting speed"),
    [null, ...speedsOf(organiser.catalog)],
    speedText,
    member.handicap.speed,
  );
  const assign = () =>
    organiser.send("POST", `${path}/assign`, {
      player: member.name,
      team: teams ? team.value : null,
      handicap: { sent: sent.value, received: received.value, speed: speed.value },
    });
  const fields = () => [teams > 0 && team.view(), sent.view(), received.view(), speed.view()];
  organiser.ask(member.name, tr("Set"), assign, fields);
}
